// The one entry for the command line, the language server and the library. It plans the files,
// fixes and checks them, applies the baseline, and keeps the counts and the status.
// The caller owns a Checker, which owns its project, plan and baseline.
#pragma once

#include "engine/engine.h"
#include "engine/filter/baseline.h"
#include "engine/fix/draft.h"
#include "engine/sources.h"
#include "model/totals.h"

typedef enum { STATUS_CLEAN = 0, STATUS_FINDINGS = 1, STATUS_TROUBLE = 2 } Status;

typedef struct {
    Totals totals;
    bool fails;           // a finding reached its file's level for that
    size_t fixable[2];    // by FixSafety, among the findings shown
    size_t fixed;         // by checker_fix
    size_t not_rewritten; // files that can be checked but not changed
    size_t unresolved;    // macros and links that another file may define
    size_t accepted;      // by the baseline that was read or is to be written
    size_t unneeded;      // entries of the baseline that was read

    bool files_share_works;    // among those checked apart; set by a front end that looks for this
    size_t left_out;           // entries that the manuscripts do not cite
    size_t unfollowed;         // includes of manuscripts that were not read
    size_t unseen;             // their bibliographies that only a build would supply
    size_t read_for_keys;      // those that they cite from, and that are excluded
    size_t with_inner_entries; // manuscripts that hold entries which are not checked
    const char *manuscript_seen; // the first that was passed over in a folder, or NULL
} Tally;

typedef struct Checker Checker;

#define FIXED_TEXT_NOT_ENCODABLE "not fixed: its encoding cannot hold the fixed text"

// What a front end hears. The calls come one at a time, in the plan's order, though not always on
// the caller's thread. All arguments are borrowed for the call.
typedef struct {
    void *user;
    // The batch holds the findings to show, placed and sorted. Returning false ends the run.
    bool (*on_batch)(void *user, Batch *batch, const Target *target);
    // Once for each file that is reported on, after its findings and its problem.
    void (*on_file)(void *user, const Outcome *outcome);
    // Part of the job was not done. `path` may be NULL.
    void (*on_problem)(void *user, const char *path, const char *message);
    // For checker_fix: puts a changed file where it belongs. Returns NULL, or why it could not.
    const char *(*on_fixed)(void *user, Checker *checker, const Target *target, const Draft *draft);
    // A registry is about to be asked. May be NULL.
    void (*on_request)(void *user, const char *service);
} Listener;

struct Checker {
    Listener listener;
    Plan plan;
    Baseline *baseline; // that was read, or that the front end is to write; or NULL
    Tally tally;

    // Private.
    Sources sources;
    Passed *own_passed; // from fixing, unless the choices have one
    char *baseline_error;
    size_t fixable_in_file[2];
    Strings files_checked;    // absolute
    bool *argument_has_files; // whether each of the request's paths led to a file or a problem
    bool only_reads;
    bool was_stopped;
};

// Whether it was met in a folder, and is no citation data.
static inline bool outcome_is_passed_over(const Outcome *outcome) {
    return !outcome->format && !outcome->is_archive && !outcome->failure && !outcome->unread &&
           !outcome->target->is_part;
}

// The choices are borrowed.
Checker checker_new(const Choices *choices, Listener listener);

// Plans the request's files, in place of any earlier ones. What it points to is borrowed.
void checker_plan(Checker *checker, const Request *request);

// The first fault in the settings, or NULL. With one, nothing may be fixed or checked.
const char *checker_error(const Checker *checker);

// Fixes the files in memory. A check afterwards sees the fixes if the listener has written them,
// or has lent their bytes to the plan.
void checker_fix(Checker *checker);

// A checker does one of these, once. Each returns false if the listener ended it early.
bool checker_run(Checker *checker);
bool checker_read(Checker *checker); // runs no check: only syntax errors are shown

// Counts a problem, and tells the listener.
void checker_note_problem(Checker *checker, const char *path, const char *message);

Status checker_status(const Checker *checker);

void checker_free(Checker *checker);
