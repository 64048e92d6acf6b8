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

static void add_fixes_left(Buffer *line, const Tally *tally, const Options *options) {
    size_t safe = options->fix ? 0 : tally->fixable[FIX_SAFE];
    size_t unsafe = options->fix && options->choices.unsafe ? 0 : tally->fixable[FIX_UNSAFE];
    size_t unmade = tally->fixable[FIX_SAFE] + tally->fixable[FIX_UNSAFE] - safe - unsafe;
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

static void add_fixes(Buffer *line, const Tally *tally, const Options *options) {
    if (tally->fixed > 0) {
        buffer_format(line, options->diff ? "; the patch fixes %zu" : "; fixed %zu", tally->fixed);
    }
    if (!options->diff) {
        add_fixes_left(line, tally, options);
    }
    if ((options->fix || options->diff) && tally->not_rewritten > 0) {
        buffer_add_string(line, "; ");
        add_count(line, tally->not_rewritten, "file");
        buffer_add_string(line, " checked but not rewritten (compressed or ISO 2709)");
    }
}

static void add_baseline(Buffer *line, const Tally *tally, const Options *options) {
    if (options->choices.write_baseline) {
        buffer_format(line, "; %zu accepted in %s", tally->accepted,
                      options->choices.write_baseline);
    } else if (tally->accepted > 0) {
        buffer_format(line, "; %zu in the baseline", tally->accepted);
    }
    if (tally->unneeded > 0) {
        buffer_format(line, "; %zu baseline %s no longer needed", tally->unneeded,
                      tally->unneeded == 1 ? "entry is" : "entries are");
    }
}

static void add_unread(Buffer *line, const Tally *tally, const Options *options) {
    if (tally->totals.partly_read > 0) {
        buffer_add_string(line, "; ");
        add_count(line, tally->totals.partly_read, "file");
        buffer_add_string(line, " read only in part");
    }
    if (tally->totals.passed_over > 0) {
        buffer_add_string(line, "; ");
        add_count(line, tally->totals.passed_over, "other file");
        buffer_add_string(line, options->verbose ? " passed over" : " passed over (see --verbose)");
    }
}

static void add_verified(Buffer *line, const Totals *totals, const Options *options) {
    size_t count = totals->confirmed + totals->differing + totals->unchecked;
    if (count > 0) {
        add_count(line, count, "reference");
        buffer_format(line, ": %zu confirmed, %zu differ%s, %zu could not be checked%s\n",
                      totals->confirmed, totals->differing, totals->differing == 1 ? "s" : "",
                      totals->unchecked,
                      totals->unchecked > 0 && !options->verbose ? " (see --verbose)" : "");
    }
}

static void add_manuscripts(Buffer *line, const Tally *tally) {
    if (tally->left_out > 0) {
        buffer_format(line, "; %zu uncited %s left out", tally->left_out,
                      tally->left_out == 1 ? "entry" : "entries");
    }
    if (tally->unfollowed > 0) {
        buffer_add_string(line, "; ");
        add_count(line, tally->unfollowed, "include");
        buffer_add_string(line, " not read, so no entry is left out");
    }
    if (tally->unseen > 0) {
        buffer_add_string(line, "; no key was checked, for want of ");
        add_count(line, tally->unseen, "file");
        buffer_add_string(line, " that TeX or the document's code supplies");
    }
    if (tally->read_for_keys > 0) {
        buffer_add_string(line, "; ");
        add_count(line, tally->read_for_keys, "other file");
        buffer_add_string(line, " read only for keys");
    }
    if (tally->with_inner_entries > 0) {
        buffer_add_string(line, "; the entries inside ");
        add_count(line, tally->with_inner_entries, "document");
        buffer_add_string(line, " were not checked, only their keys");
    }
}

void summary_mention_manuscript(const Tally *tally) {
    if (tally->manuscript_seen) {
        sink_flush(standard_output());
        complain(tally->manuscript_seen, "this is a manuscript; name it to check what it cites");
    }
}

void summary_write(const Tally *tally, const Options *options) {
    enum { MANY_UNRESOLVED = 10 };
    Buffer line = {0};
    add_findings(&line, &tally->totals);
    add_manuscripts(&line, tally);
    add_fixes(&line, tally, options);
    add_baseline(&line, tally, options);
    add_unread(&line, tally, options);
    const char *idle = tally->totals.hidden.idle_rules;
    if (idle && idle[0]) {
        buffer_format(&line, "; never applied: %s", idle);
    }
    if (tally->unresolved >= MANY_UNRESOLVED) {
        buffer_add_string(&line, "; if macros or parents are in other files, use --together");
    } else if (tally->files_share_works) {
        buffer_add_string(&line, "; some works are in more than one file: --together shows them");
    }
    if (tally->totals.problems > 0) {
        buffer_add_string(&line, "; ");
        add_count(&line, tally->totals.problems, "problem");
        buffer_add_string(&line, " left the job incomplete");
    }
    buffer_add_byte(&line, '\n');
    add_verified(&line, &tally->totals, options);
    sink_flush(standard_output());
    write_visible(stderr, buffer_slice(&line), "\n");
    buffer_free(&line);
}
