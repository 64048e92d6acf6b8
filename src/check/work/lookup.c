#include "check/work/lookup.h"

#include "check/work/differs.h"
#include "check/work/identifiers.h"
#include "check/work/retracted.h"
#include "check/work/source.h"
#include "value/fold.h"
#include "works/values.h"

bool lookup_is_settled(const Work *cited, const Lookup *lookup) {
    Match best = survey_of(cited, lookup).best;
    // With no identifier, a record that differs may be a namesake of a better one.
    return best.kind == MATCH_WORK &&
           (share_an_identifier(&best.comparison) ||
            !(best.faults & (BIT(ASPECT_TITLE) | BIT(ASPECT_CONTAINER))));
}

static void report_published(const Context *context, const Work *cited,
                             const Candidate *candidate) {
    const Work *known = candidate->work;
    if (known->kind == KIND_PREPRINT) {
        report_written(context, RULE_WORK_PUBLISHED, title_of(cited),
                       "%s says that this preprint has been published%s", candidate->source,
                       link_to_doi(context, bare_doi(context, candidate->published_doi, false)));
    } else {
        report_written(context, RULE_WORK_PUBLISHED, title_of(cited),
                       "%s has this preprint as published in %s%s", candidate->source,
                       quoted_from(context, known, work_text(known, PART_CONTAINER)),
                       link_to(context, candidate));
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
    report_written(context, RULE_WORK_NOT_FOUND, title_of(cited),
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

static bool text_has(const Context *context, const Field *text, const Work *known, Slice part) {
    Buffer *letters = &context->batch->scratch;
    letters->size = 0;
    fold_letters(slice_head(part, LONGEST_COMPARED), known->is_tex, letters);
    size_t size = letters->size;
    buffer_add_byte(letters, 0);
    fold_letters(slice_head(text->value, (size_t)LONGEST_COMPARED * 4),
                 record_is_tex(context->record), letters);
    return size > 0 &&
           slice_find(slice_from(buffer_slice(letters), size + 1), letters->data) != NOT_FOUND;
}

// An identifier that exists does not bear out a free text beside it, which may be of another work.
static bool is_borne_out(const Context *context, const Match *match) {
    const Comparison *c = &match->comparison;
    const Field *text = record_field(context->record, ROLE_CITATION);
    const Work *known = match->candidate->work;
    return !text || fit_in(c, ASPECT_TITLE) || share_people(c) || fit_in(c, ASPECT_FIRST_PAGE) ||
           text_has(context, text, known, work_text(known, PART_TITLE)) ||
           (known->people_count > 0 && text_has(context, text, known, known->people[0].family));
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
        is_wrong |= (best->faults & ~best->unreadable & ~BIT(ASPECT_DOI)) != 0;
    }
    if (survey.noticed) {
        report_notice(context, cited, survey.noticed);
    }
    if (survey.published && cited->kind == KIND_PREPRINT) {
        report_published(context, cited, survey.published);
    }
    report_missing_doi(context, cited, best);
    is_confirmed =
        is_confirmed && is_borne_out(context, confirms(cited, best) ? best : &survey.rough);
    return is_wrong || survey.noticed ? CITATION_DIFFERS
           : is_confirmed             ? CITATION_CONFIRMED
                                      : CITATION_UNCHECKED;
}
