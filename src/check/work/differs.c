#include "check/work/differs.h"

#include "check/work/people.h"
#include "check/work/source.h"
#include "check/work/title.h"

static Written trimmed(Written written) {
    return (Written){slice_trim(written.text), written.field};
}

static Finding *report_part(const Context *context, const Work *cited, const Candidate *candidate,
                            const char *subject, Written at, Slice right) {
    return report_difference(context, candidate, at, "%s %s, but %s has %s", subject,
                             quoted_from(context, cited, at.text), candidate->source,
                             quoted_from(context, candidate->work, right));
}

static const struct {
    Aspect aspect;
    Part part;
    const char *subject;
    const char *order;
} SIMPLE_PARTS[] = {
    {ASPECT_YEAR, PART_YEAR, "the year is", "Use the source's year"},
    {ASPECT_CONTAINER, PART_CONTAINER, "the venue is", "Use the source's venue"},
    {ASPECT_VOLUME, PART_VOLUME, "the volume is", "Use the source's volume"},
};

static Written first_page_of(const Work *work) {
    return trimmed(
        work->parts[work_has(work, PART_FIRST_PAGE) ? PART_FIRST_PAGE : PART_ARTICLE_NUMBER]);
}

static Slice range_of(const Context *context, Slice first, Slice dash, Slice last) {
    return last.size == 0
               ? first
               : slice_of(arena_format(&context->batch->arena, "%.*s%.*s%.*s", SLICE_PRINTF(first),
                                       SLICE_PRINTF(dash), SLICE_PRINTF(last)));
}

static void report_pages(const Context *context, const Work *cited, const Match *match) {
    const Work *known = match->candidate->work;
    Written first = first_page_of(cited);
    Written last = trimmed(cited->parts[PART_LAST_PAGE]);
    bool is_one_field = last.text.size > 0 && last.field == first.field;
    Slice right_first = first_page_of(known).text;
    Slice right_last = slice_trim(work_text(known, PART_LAST_PAGE));
    Written at = !match_has_fault(match, ASPECT_FIRST_PAGE) ? last
                 : is_one_field
                     ? (Written){slice_between(first.text.data, slice_end(last.text)), first.field}
                     : first;
    Finding *finding = report_difference(
        context, match->candidate, at, "the pages are %s, but %s has %s",
        quoted_from(context, cited, range_of(context, first.text, SLICE("-"), last.text)),
        match->candidate->source,
        quoted_from(context, known, range_of(context, right_first, SLICE("-"), right_last)));
    const char *order = "Use the source's pages";
    right_first = retyped_from(context, known, right_first);
    right_last = retyped_from(context, known, right_last);
    if (!match_has_fault(match, ASPECT_FIRST_PAGE)) {
        fix_written(context, finding, order, last, right_last);
    } else if (is_one_field) {
        Slice dash = slice_between(slice_end(first.text), last.text.data);
        fix_written(context, finding, order, at, range_of(context, right_first, dash, right_last));
    } else if (fix_written(context, finding, order, first, right_first) && last.text.size > 0 &&
               !fix_written(context, finding, order, last, right_last)) {
        finding->fix = NULL;
    }
}

void report_differences(const Context *context, const Work *cited, const Match *match) {
    const Work *known = match->candidate->work;
    if (match_has_fault(match, ASPECT_TITLE)) {
        report_title(context, cited, match->candidate);
    }
    if (match_has_fault(match, ASPECT_PEOPLE)) {
        report_people(context, cited, match);
    }
    for (size_t i = 0; i < COUNT(SIMPLE_PARTS); i++) {
        if (match_has_fault(match, SIMPLE_PARTS[i].aspect)) {
            Written at = trimmed(cited->parts[SIMPLE_PARTS[i].part]);
            Slice right = work_text(known, SIMPLE_PARTS[i].part);
            Finding *finding =
                report_part(context, cited, match->candidate, SIMPLE_PARTS[i].subject, at, right);
            fix_written(context, finding, SIMPLE_PARTS[i].order, at,
                        retyped_from(context, known, right));
        }
    }
    if (match_has_fault(match, ASPECT_FIRST_PAGE) || match_has_fault(match, ASPECT_LAST_PAGE)) {
        report_pages(context, cited, match);
    }
}
