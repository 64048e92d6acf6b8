#include "check/work/identifiers.h"

#include "check/work/source.h"
#include "value/doi.h"
#include "works/values.h"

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
        finding = report_difference(context, best->candidate, at, "the %s is %s, but %s has %.*s",
                                    name, shown(context, at.text), best->candidate->source,
                                    SLICE_PRINTF(right));
    } else if (match_has_fault(best, IDENTIFIERS[index].aspect) &&
               !work_has(best->candidate->work, part)) {
        finding = report_difference(context, best->candidate, at,
                                    "the %s is %s, but %s has none for this work, whose publisher "
                                    "gives none with that prefix",
                                    name, shown(context, at.text), best->candidate->source);
    } else {
        return false;
    }
    fix_written(context, finding, "Use the source's identifier", at, right);
    return true;
}

bool report_identifiers(const Context *context, const Work *cited, const Lookup *lookup,
                        const Survey *survey) {
    bool is_wrong = false;
    for (size_t i = 0; i < COUNT(IDENTIFIERS); i++) {
        if (!is_wrong || !is_within_doi(cited, IDENTIFIERS[i].part)) {
            is_wrong |= report_identifier(context, cited, lookup, survey, i);
        }
    }
    return is_wrong;
}

// An equal title is not enough to suggest a DOI.
void report_missing_doi(const Context *context, const Work *cited, const Match *best) {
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
