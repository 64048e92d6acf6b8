#include "check/work/survey.h"

#include "works/values.h"

const Identifier IDENTIFIERS[IDENTIFIER_COUNT] = {
    {PART_DOI, ASPECT_DOI, "DOI"},
    {PART_ARXIV, ASPECT_ARXIV, "arXiv number"},
    {PART_PMID, ASPECT_PMID, "PMID"},
};

// A notice, a reply and a republication often have the title of the work that was retracted.
static bool is_surely_the_work(const Match *match) {
    const Comparison *c = &match->comparison;
    return match->kind == MATCH_WORK &&
           (share_an_identifier(c) ||
            (fit_in(c, ASPECT_TITLE) && agree_in(c, ASPECT_FIRST_AUTHOR) &&
             !differ_in(c, ASPECT_DOI) && !differ_in(c, ASPECT_PMID) &&
             !differ_in(c, ASPECT_YEAR)));
}

static void add_to_survey(Survey *survey, const Match *match) {
    const Candidate *candidate = match->candidate;
    Notice gravest = survey->noticed ? survey->noticed->notice : NOTICE_NONE;
    // A notice may give no more of its work than an identifier, which bears nothing out.
    bool is_bare = !work_has(candidate->work, PART_TITLE) && candidate->work->people_count == 0;
    if (candidate->notice > gravest &&
        (is_bare ? share_an_identifier(&match->comparison) : is_surely_the_work(match))) {
        survey->noticed = candidate;
    }
    if (is_bare && candidate->only_confirms) {
        return;
    }
    Match *held = candidate->only_confirms ? &survey->rough : &survey->best;
    if (match_is_better(match, held)) {
        *held = *match;
    }
    for (size_t i = 0; i < COUNT(IDENTIFIERS); i++) {
        if (agree_in(&match->comparison, IDENTIFIERS[i].aspect)) {
            survey->holds[i] |= match->kind != MATCH_NONE;
            if (!survey->other[i] && !candidate->only_confirms) {
                survey->other[i] = candidate;
            }
        }
    }
    bool is_journal_version = match->kind == MATCH_VERSION && match->faults == 0 &&
                              is_contribution(candidate->work->kind) &&
                              work_has(candidate->work, PART_CONTAINER) &&
                              agree_in(&match->comparison, ASPECT_TITLE);
    if (!survey->published && !candidate->only_confirms &&
        (is_journal_version || (match->kind == MATCH_WORK && candidate->published_doi.size > 0))) {
        survey->published = candidate;
    }
}

Survey survey_of(const Work *cited, const Lookup *lookup) {
    Survey survey = {0};
    WordPool pool = {0};
    for (size_t i = 0; i < lookup->count; i++) {
        Match match = match_candidate(cited, &lookup->candidates[i], lookup->covered_by, &pool);
        add_to_survey(&survey, &match);
    }
    word_pool_free(&pool);
    // A notice that names only a DOI may be about a work whose DOI was taken by mistake.
    if (survey.noticed && !work_has(survey.noticed->work, PART_TITLE) &&
        survey.other[IDENTIFIER_DOI] && !survey.holds[IDENTIFIER_DOI]) {
        survey.noticed = NULL;
    }
    return survey;
}
