#include "engine/unread.h"

#include "input/locate.h"

#include <inttypes.h>
#include <stdio.h>

static bool is_shown_as_failure(const Finding *finding, Level fail_on) {
    return finding->shown &&
           (finding->level == LEVEL_ERROR || (fail_on != LEVEL_OFF && finding->level >= fail_on));
}

static void describe(const Batch *batch, Unread part, char *out, size_t size) {
    Span span = part.span;
    const char *unit = batch->record_starts.count > 0 ? "record" : "line";
    Locator locator = locator_start(batch);
    uint64_t first = locate(&locator, span.start).line;
    uint64_t last = locate(&locator, span.end - (span.end > span.start)).line;
    if (part.is_other_file) {
        snprintf(out, size, "the file that line %" PRIu64 " names could not be read", first);
    } else if (span.end == UNREAD_TO_END) {
        snprintf(out, size, "nothing from %s %" PRIu64 " on could be read", unit, first);
    } else if (span.end == span.start) {
        snprintf(out, size, "it is cut off at %s %" PRIu64, unit, first);
    } else if (first == last) {
        snprintf(out, size, "%s %" PRIu64 " could not be read in full", unit, first);
    } else {
        snprintf(out, size, "%ss %" PRIu64 " to %" PRIu64 " could not be read in full", unit, first,
                 last);
    }
}

void unread_add(UnreadTally *tally, const Batch *batch, Level fail_on) {
    for (size_t i = 0; i < batch->findings.count; i++) {
        const Finding *finding = batch->findings.items[i];
        tally->showed_error |=
            finding->rule == &RULES[RULE_SYNTAX_ERROR] && is_shown_as_failure(finding, fail_on);
    }
    for (size_t i = 0; i < batch->unread.count; i++) {
        Unread part = batch->unread.items[i];
        bool is_told =
            part.finding ? is_shown_as_failure(part.finding, fail_on) : tally->showed_error;
        tally->parts++;
        if (!is_told && tally->untold++ == 0) {
            describe(batch, part, tally->first_untold, sizeof tally->first_untold);
        }
    }
}

char *unread_message(const UnreadTally *tally) {
    if (tally->untold == 0) {
        return NULL;
    }
    Buffer message = {0};
    buffer_add_string(&message, tally->first_untold);
    if (tally->untold > 1) {
        buffer_format(&message, ", with %zu more unread part%s", tally->untold - 1,
                      tally->untold > 2 ? "s" : "");
    }
    buffer_add_string(&message, "; mend that, since no ignore, level or baseline "
                                "passes what was not read");
    return buffer_string(&message);
}
