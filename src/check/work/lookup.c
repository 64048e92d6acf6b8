#include "check/work/lookup.h"

#include "check/work/differs.h"
#include "check/work/source.h"
#include "value/doi.h"
#include "works/values.h"

static const struct {
    Part part;
    Aspect aspect;
    const char *name;
} IDENTIFIERS[] = {
    {PART_DOI, ASPECT_DOI, "DOI"},
    {PART_ARXIV, ASPECT_ARXIV, "arXiv number"},
    {PART_PMID, ASPECT_PMID, "PMID"},
};

// What the candidates come to.
typedef struct {
    Match best;  // of those that are good enough to accuse by
    Match rough; // of the others
    const Candidate *noticed;
    const Candidate *published;
    // For each identifier: a record that has it and is another work, and whether any bears it out.
    const Candidate *other[COUNT(IDENTIFIERS)];
    bool holds[COUNT(IDENTIFIERS)];
} Survey;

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

static Survey survey_of(const Work *cited, const Lookup *lookup) {
    Survey survey = {0};
    WordPool pool = {0};
    for (size_t i = 0; i < lookup->count; i++) {
        Match match = match_candidate(cited, &lookup->candidates[i], lookup->covered_by, &pool);
        add_to_survey(&survey, &match);
    }
    word_pool_free(&pool);
    return survey;
}

bool lookup_is_settled(const Work *cited, const Lookup *lookup) {
    Match best = survey_of(cited, lookup).best;
    // With no identifier, a record that differs may be a namesake of a better one.
    return best.kind == MATCH_WORK &&
           (share_an_identifier(&best.comparison) ||
            !(best.faults & (BIT(ASPECT_TITLE) | BIT(ASPECT_CONTAINER))));
}

// The identifier alone, without a resolver or a label.
static Written identifier_in(const Work *cited, Part part) {
    Written at = cited->parts[part];
    at.text = part == PART_DOI ? doi_split(slice_trim(at.text)).name : slice_trim(at.text);
    return at;
}

static Slice identifier_of(const Context *context, const Match *match, Part part) {
    if (match->kind != MATCH_WORK) {
        return SLICE("");
    }
    const Work *known = match->candidate->work;
    Slice text = slice_trim(work_text(known, part));
    return part == PART_DOI ? bare_doi(context, text, known->is_tex)
           : part == PART_ARXIV || slice_all(text, is_digit) ? text
                                                             : SLICE("");
}

// An arXiv DOI is one identifier, although it gives a work two parts.
static bool is_within_doi(const Work *cited, Part part) {
    return part == PART_ARXIV && cited->parts[part].field == cited->parts[PART_DOI].field;
}

// ACM's numbers for other publishers' papers never resolve, and a work in press has its DOI before
// that is registered.
static bool may_be_unregistered(const Context *context, const Work *cited, Slice identifier) {
    static const char *const STATES[] = {"in press", "inpress", "forthcoming", "to appear",
                                         "accepted"};
    if (slice_skip(&identifier, "10.5555/") && is_digit(slice_at(identifier, 0))) {
        return true;
    }
    int today = context->batch->settings->year;
    bool is_recent = cited->year == 0 || cited->year >= today - 1;
    EACH_FIELD (field, context->record) {
        bool is_prose = field_role(field) == ROLE_TITLE || field_role(field) == ROLE_ABSTRACT;
        for (size_t i = 0; i < COUNT(STATES) && is_recent && !is_prose; i++) {
            if (slice_find_folded(field->value, STATES[i]) != NOT_FOUND) {
                return true;
            }
        }
    }
    return false;
}

// Returns whether the identifier is wrong.
static bool report_identifier(const Context *context, const Work *cited, const Lookup *lookup,
                              const Survey *survey, size_t index) {
    Part part = IDENTIFIERS[index].part;
    const Candidate *other = survey->other[index];
    const Match *best = &survey->best;
    Written at = identifier_in(cited, part);
    if (at.text.size == 0 || survey->holds[index] || !is_usable(at.field)) {
        return false;
    }
    Slice right = identifier_of(context, best, part);
    const char *advice =
        right.size == 0 ? ""
                        : arena_format(&context->batch->arena, "; %s has %.*s for the cited work",
                                       best->candidate->source, SLICE_PRINTF(right));
    const char *name = IDENTIFIERS[index].name;
    Finding *finding;
    if (other) {
        finding = report_written(
            context, RULE_WORK_OTHER, at, "%s %s is that of another work in %s, %s%s%s", name,
            shown(context, at.text), other->source,
            quoted_from(context, other->work, whole_title(context, other->work)),
            link_to(context, other), advice);
    } else if (lookup->denied_by[part] && !may_be_unregistered(context, cited, at.text)) {
        finding = report_written(context, RULE_WORK_UNREGISTERED, at,
                                 "%s says that %s %s does not exist%s", lookup->denied_by[part],
                                 name, shown(context, at.text), advice);
    } else if (match_has_fault(best, IDENTIFIERS[index].aspect) && right.size > 0) {
        finding = report_written(context, RULE_WORK_DIFFERS, at, "the %s is %s, but %s has %.*s%s",
                                 name, shown(context, at.text), best->candidate->source,
                                 SLICE_PRINTF(right), link_to(context, best->candidate));
    } else {
        return false;
    }
    fix_written(context, finding, "Use the source's identifier", at, right);
    return true;
}

static bool report_identifiers(const Context *context, const Work *cited, const Lookup *lookup,
                               const Survey *survey) {
    bool is_wrong = false;
    for (size_t i = 0; i < COUNT(IDENTIFIERS); i++) {
        if (!is_wrong || !is_within_doi(cited, IDENTIFIERS[i].part)) {
            is_wrong |= report_identifier(context, cited, lookup, survey, i);
        }
    }
    return is_wrong;
}

// What stands for the work as a whole.
static Written name_of(const Work *cited) {
    Written title = cited->parts[PART_TITLE];
    return title.field ? (Written){slice_trim(title.text), title.field} : (Written){0};
}

static void report_notice(const Context *context, const Work *cited, const Candidate *candidate) {
    static const char *const STATES[] = {[NOTICE_CONCERN] = "is under an expression of concern",
                                         [NOTICE_WITHDRAWN] = "has been withdrawn",
                                         [NOTICE_RETRACTED] = "has been retracted"};
    report_written(context, RULE_WORK_RETRACTED, name_of(cited), "%s says that this work %s%s",
                   candidate->notice_source ? candidate->notice_source : candidate->source,
                   STATES[candidate->notice],
                   candidate->notice_link.size > 0 ? bracketed_link(context, candidate->notice_link)
                                                   : link_to(context, candidate));
}

static void report_published(const Context *context, const Work *cited,
                             const Candidate *candidate) {
    const Work *known = candidate->work;
    if (known->kind == KIND_PREPRINT) {
        report_written(context, RULE_WORK_PUBLISHED, name_of(cited),
                       "%s says that this preprint has been published%s", candidate->source,
                       link_to_doi(context, bare_doi(context, candidate->published_doi, false)));
    } else {
        report_written(context, RULE_WORK_PUBLISHED, name_of(cited),
                       "%s has this preprint as published in %s%s", candidate->source,
                       quoted_from(context, known, work_text(known, PART_CONTAINER)),
                       link_to(context, candidate));
    }
}

// An equal title is not enough to suggest a DOI.
static void report_missing_doi(const Context *context, const Work *cited, const Match *best) {
    const Comparison *c = &best->comparison;
    bool is_sure = agree_in(c, ASPECT_PMID) ||
                   (best->faults == 0 && fit_in(c, ASPECT_PEOPLE) && fit_in(c, ASPECT_YEAR));
    Slice doi = identifier_of(context, best, PART_DOI);
    // arXiv's DOI says no more than its number.
    if (is_sure && doi.size > 0 && !work_has(cited, PART_DOI) && !agree_in(c, ASPECT_ARXIV) &&
        !slice_starts(doi, "10.5555/")) {
        Finding *finding = report_written(
            context, RULE_WORK_DOI_MISSING, (Written){0}, "%s has the DOI %.*s for this work%s",
            best->candidate->source, SLICE_PRINTF(doi), link_to(context, best->candidate));
        fix_by_adding(context, finding, FIX_UNSAFE, "Add the DOI", ROLE_DOI, doi);
    }
}

static bool report_absence(const Context *context, const Work *cited, const Lookup *lookup,
                           const Survey *survey) {
    bool is_expected =
        cited->kind == KIND_ARTICLE || cited->kind == KIND_PAPER || cited->kind == KIND_UNKNOWN;
    if (!lookup->covered_by || !is_expected || survey->best.kind == MATCH_WORK ||
        survey->rough.kind == MATCH_WORK || !is_usable(cited->parts[PART_TITLE].field)) {
        return false;
    }
    const Candidate *version = survey->best.candidate;
    report_written(context, RULE_WORK_NOT_FOUND, name_of(cited),
                   "%s covers %s for %d, but has no such work there%s%s", lookup->covered_by,
                   quoted_from(context, cited, work_text(cited, PART_CONTAINER)), cited->year,
                   !version                               ? ""
                   : version->work->kind == KIND_PREPRINT ? "; it is known as a preprint"
                                                          : "; it is known from elsewhere",
                   version ? link_to(context, version) : "");
    return true;
}

// A preprint is as real as the article that it became, but does not show where that appeared.
static bool confirms(const Work *cited, const Match *match) {
    const Comparison *c = &match->comparison;
    bool claims_no_venue = cited->kind == KIND_PREPRINT || !work_has(cited, PART_CONTAINER);
    return match->faults == 0 &&
           (match->kind == MATCH_WORK || (match->kind == MATCH_VERSION && claims_no_venue &&
                                          fit_in(c, ASPECT_TITLE) && fit_in(c, ASPECT_PEOPLE)));
}

CitationStatus report_lookup(const Context *context, const Lookup *lookup) {
    const Work *cited = work_of(context->batch, context->record);
    Survey survey = survey_of(cited, lookup);
    const Match *best = &survey.best;
    bool is_wrong = report_identifiers(context, cited, lookup, &survey) ||
                    report_absence(context, cited, lookup, &survey);
    // A rough record that agrees shows that the other is of another version, or itself wrong.
    bool is_confirmed = confirms(cited, best) ||
                        (confirms(cited, &survey.rough) && !share_an_identifier(&best->comparison));
    if (best->faults && !is_confirmed) {
        report_differences(context, cited, best);
        is_wrong |= (best->faults & ~BIT(ASPECT_DOI)) != 0;
    }
    // The notice may be about the work whose identifier was taken by mistake.
    bool is_noticed = survey.noticed && (work_has(survey.noticed->work, PART_TITLE) ||
                                         !survey.other[0] || survey.holds[0]);
    if (is_noticed) {
        report_notice(context, cited, survey.noticed);
    }
    if (survey.published && cited->kind == KIND_PREPRINT) {
        report_published(context, cited, survey.published);
    }
    report_missing_doi(context, cited, best);
    return is_wrong || is_noticed ? CITATION_DIFFERS
           : is_confirmed         ? CITATION_CONFIRMED
                                  : CITATION_UNCHECKED;
}
