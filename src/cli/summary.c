#include "cli/summary.h"

#include "cli/terminal.h"

static void add_count(Buffer *line, size_t count, const char *noun) {
    buffer_format(line, "%zu %s%s", count, noun, count == 1 ? "" : "s");
}

static void add_findings(Buffer *line, const Totals *totals) {
    for (Level level = LEVEL_ERROR; level > LEVEL_OFF; level--) {
        if (totals->findings[level] > 0) {
            buffer_add_string(line, line->size > 0 ? ", " : "");
            add_count(line, totals->findings[level], level_name(level));
        }
    }
    buffer_add_string(line, line->size > 0 ? " in " : "no findings in ");
    add_count(line, totals->records, "record");
    buffer_add_string(line, " of ");
    add_count(line, totals->files, "file");
}

static void add_fixes_left(Buffer *line, const Summary *summary) {
    size_t safe = summary->tried[FIX_SAFE] ? 0 : summary->fixable[FIX_SAFE];
    size_t unsafe = summary->tried[FIX_UNSAFE] ? 0 : summary->fixable[FIX_UNSAFE];
    size_t unmade = summary->fixable[FIX_SAFE] + summary->fixable[FIX_UNSAFE] - safe - unsafe;
    if (unmade > 0) {
        buffer_format(line, "; %zu could not be fixed", unmade);
    }
    if (safe > 0) {
        buffer_format(line, "; --fix mends %zu", safe);
    }
    if (unsafe > 0) {
        buffer_format(
            line, safe > 0 ? ", and %zu more with --unsafe" : "; --fix --unsafe mends %zu", unsafe);
    }
}

static void add_fixes(Buffer *line, const Summary *summary) {
    if (summary->fixed > 0) {
        buffer_format(line, summary->is_patch ? "; the patch fixes %zu" : "; fixed %zu",
                      summary->fixed);
    }
    if (!summary->is_patch) {
        add_fixes_left(line, summary);
    }
    if (summary->not_rewritten > 0) {
        buffer_add_string(line, "; ");
        add_count(line, summary->not_rewritten, "file");
        buffer_add_string(line, " checked but not rewritten (gzip or ISO 2709)");
    }
}

static void add_baseline(Buffer *line, const Summary *summary) {
    if (summary->written_baseline) {
        buffer_format(line, "; %zu accepted in %s", summary->accepted, summary->written_baseline);
    } else if (summary->accepted > 0) {
        buffer_format(line, "; %zu in the baseline", summary->accepted);
    }
    if (summary->unneeded > 0) {
        buffer_format(line, "; %zu baseline %s no longer needed", summary->unneeded,
                      summary->unneeded == 1 ? "entry is" : "entries are");
    }
}

static void add_unread(Buffer *line, const Summary *summary) {
    if (summary->partly_read > 0) {
        buffer_add_string(line, "; ");
        add_count(line, summary->partly_read, "file");
        buffer_add_string(line, " read only in part");
    }
    if (summary->passed_over > 0) {
        buffer_add_string(line, "; ");
        add_count(line, summary->passed_over, "other file");
        buffer_add_string(line,
                          summary->is_verbose ? " passed over" : " passed over (see --verbose)");
    }
}

void summary_write(const Summary *summary) {
    enum { MANY_UNRESOLVED = 10 };
    Buffer line = {0};
    add_findings(&line, &summary->totals);
    add_fixes(&line, summary);
    add_baseline(&line, summary);
    add_unread(&line, summary);
    if (summary->unresolved >= MANY_UNRESOLVED) {
        buffer_add_string(&line, "; if macros or parents are in other files, use --together");
    }
    if (summary->totals.problems > 0) {
        buffer_add_string(&line, "; ");
        add_count(&line, summary->totals.problems, "problem");
        buffer_add_string(&line, " left the job incomplete");
    }
    buffer_add_byte(&line, '\n');
    sink_flush(standard_output());
    write_visible(stderr, buffer_slice(&line), "\n");
    buffer_free(&line);
}
