#include "cli/check.h"

#include "base/path.h"
#include "cli/fix.h"
#include "cli/outputs.h"
#include "cli/overwrite.h"
#include "cli/summary.h"
#include "cli/terminal.h"
#include "engine/engine.h"
#include "engine/filter/baseline.h"

typedef struct {
    const Options *options;
    Plan plan;
    Outputs outputs;
    Baseline *baseline;
    Fixing fixing;
    Progress progress;
    Summary summary;
    size_t fixable[2]; // as in the summary, for the file that is being checked
    bool fails;
    Strings checked; // the absolute path of each citation file
    bool *fruitful;  // for each argument: whether it led to one, or to a problem
} Checker;

static void note_problem(void *user, const char *path, const char *message) {
    Checker *checker = user;
    progress_clear(&checker->progress);
    complain(path, message);
    outputs_problem(&checker->outputs, path, message);
    checker->summary.totals.problems++;
}

static bool is_accepted(Checker *checker, const Finding *finding) {
    if (checker->options->write_baseline) {
        baseline_add(checker->baseline, finding);
    } else if (!checker->baseline || !baseline_covers(checker->baseline, finding)) {
        return false;
    }
    checker->summary.accepted++;
    return true;
}

static void take_finding(Checker *checker, Finding *finding, const Profile *profile) {
    bool accepted = is_accepted(checker, finding);
    finding->shown = !accepted;
    if (accepted && !checker->options->write_baseline) {
        return;
    }
    progress_clear(&checker->progress);
    outputs_finding(&checker->outputs, finding);
    checker->summary.totals.findings[finding->level]++;
    checker->fails |=
        !accepted && profile->fail_on != LEVEL_OFF && finding->level >= profile->fail_on;
    if (finding->fix) {
        checker->fixable[finding->fix->safety]++;
    }
    checker->summary.unresolved +=
        !checker->options->request.together && finding->rule->may_need_other_files;
}

static bool take_findings(void *user, Batch *batch, const Target *target) {
    Checker *checker = user;
    for (size_t i = 0; i < batch->findings.count; i++) {
        take_finding(checker, batch->findings.items[i], target->profile);
    }
    progress_advance(&checker->progress, batch->text.size, batch->records.count);
    return outputs_sound(&checker->outputs);
}

// A dump that lacks part of a file must say so, but other faults are not its business.
static bool take_records(void *user, Batch *batch, const Target *target) {
    Checker *checker = user;
    progress_clear(&checker->progress);
    if (!target->excluded && !target->repeated) {
        report_dump(checker->outputs.items[0].sink, batch);
    }
    for (size_t i = 0; i < batch->findings.count; i++) {
        if (batch->findings.items[i]->rule == &RULES[RULE_SYNTAX_ERROR]) {
            batch->findings.items[i]->shown = true;
            outputs_finding(&checker->outputs, batch->findings.items[i]);
        }
    }
    progress_advance(&checker->progress, batch->text.size, batch->records.count);
    return outputs_sound(&checker->outputs);
}

static void note_passed_over(Checker *checker, const Outcome *outcome) {
    checker->summary.passed_over++;
    if (checker->options->verbose) {
        const char *appearance = outcome->appearance;
        char *message = format_string("passed over; it %s %s", appearance ? "seems to be" : "is",
                                      appearance ? appearance : "in no known format");
        progress_clear(&checker->progress);
        complain(outcome->target->path, message);
        free(message);
    }
}

static void take_outcome(void *user, const Outcome *outcome) {
    Checker *checker = user;
    const Target *target = outcome->target;
    checker->fruitful[target->argument] |= outcome->format || outcome->failure;
    for (size_t i = 0; i < COUNT(checker->fixable); i++) {
        checker->summary.fixable[i] += outcome->rewritable ? checker->fixable[i] : 0;
        checker->fixable[i] = 0;
    }
    if (target->repeated || (target->excluded && !outcome->failure)) {
        return;
    }
    checker->summary.partly_read += outcome->partly_read && !outcome->failure && !outcome->unread;
    if (outcome->failure || outcome->unread) {
        note_problem(checker, target->path, outcome->failure ? outcome->failure : outcome->unread);
    } else if (!outcome->format) {
        note_passed_over(checker, outcome);
    } else if (checker->options->baseline) {
        baseline_note_file(checker->baseline, target->path);
    }
    if (outcome->format && (outcome->records > 0 || !outcome->failure)) {
        LIST_PUSH(&checker->checked, target->absolute);
        checker->summary.totals.files++;
        checker->summary.totals.records += outcome->records;
        bool fixing = checker->options->fix || checker->options->diff;
        checker->summary.not_rewritten += fixing && !outcome->rewritable;
    }
}

// A file is checked once, so it may have been counted for an earlier argument than this folder.
static bool holds_checked_file(Checker *checker, const char *folder) {
    Arena *arena = &checker->plan.project->arena;
    const char *prefix = path_join(arena, path_resolved(arena, folder), "");
    for (size_t i = 0; i < checker->checked.count; i++) {
        if (slice_starts(slice_of(checker->checked.items[i]), prefix)) {
            return true;
        }
    }
    return false;
}

static void note_barren_folders(Checker *checker) {
    for (size_t i = 0; i < checker->plan.folders.count; i++) {
        size_t argument = checker->plan.folders.items[i];
        const char *folder = checker->options->request.paths.items[argument];
        if (!checker->fruitful[argument] && !holds_checked_file(checker, folder)) {
            note_problem(checker, folder, "there is no citation file in this folder");
        }
    }
}

static bool rule_ran(void *user, const char *rule) {
    const Project *project = user;
    for (size_t i = 0; i < project->profiles.count; i++) {
        if (profile_runs(project->profiles.items[i], slice_of(rule))) {
            return true;
        }
    }
    return false;
}

static bool open_baseline(Checker *checker) {
    const Options *options = checker->options;
    char *error = NULL;
    if (options->write_baseline) {
        checker->baseline = baseline_new(options->write_baseline);
    } else if (options->baseline &&
               !(checker->baseline = baseline_load(options->baseline, &error))) {
        complain(NULL, error);
    }
    free(error);
    return checker->baseline || !options->baseline;
}

static void finish_baseline(Checker *checker) {
    const char *path = checker->options->write_baseline;
    char *error = NULL;
    if (!path) {
        checker->summary.unneeded =
            baseline_unneeded(checker->baseline, rule_ran, checker->plan.project);
    } else if (checker->summary.totals.problems > 0) {
        checker->summary.accepted = 0;
        complain(path, "not written, since not every file could be checked");
    } else if (baseline_write(checker->baseline, &error)) {
        checker->summary.written_baseline = path;
    } else {
        checker->summary.accepted = 0;
        checker->summary.totals.problems++;
        complain(NULL, error);
    }
    free(error);
}

static void check_plan(Checker *checker) {
    const Options *options = checker->options;
    bool dumps = options->command == COMMAND_DUMP;
    if (options->fix || options->diff) {
        checker->fixing = (Fixing){.options = options,
                                   .plan = &checker->plan,
                                   .user = checker,
                                   .on_problem = note_problem};
        fixing_run(&checker->fixing);
        checker->summary.fixed = checker->fixing.fixed;
        checker->summary.is_patch = options->diff;
        checker->summary.tried[FIX_SAFE] = true;
        checker->summary.tried[FIX_UNSAFE] = options->unsafe;
    }
    checker->summary.is_verbose = options->verbose;
    checker->progress = progress_start(!options->quiet);
    engine_run(&(Run){.plan = &checker->plan,
                      .jobs = options->jobs,
                      .read_only = dumps,
                      .user = checker,
                      .on_batch = dumps ? take_records : take_findings,
                      .on_file = take_outcome});
    progress_clear(&checker->progress);
    if (outputs_sound(&checker->outputs)) {
        note_barren_folders(checker);
        if (checker->baseline) {
            finish_baseline(checker);
        }
    }
}

// Complains and returns false if the run cannot begin.
static bool prepare(Checker *checker) {
    const Options *options = checker->options;
    if (checker->plan.project->error) {
        complain(NULL, checker->plan.project->error);
        return false;
    }
    return !would_destroy_a_file(options, &checker->plan) && open_baseline(checker) &&
           outputs_open(&checker->outputs, options, fixing_takes_output(options) ? stderr : stdout);
}

static int check_and_report(Checker *checker) {
    const Options *options = checker->options;
    bool started = prepare(checker);
    if (started) {
        check_plan(checker);
    } else {
        fixing_pass_through(options);
    }
    if (!outputs_close(&checker->outputs, &checker->summary.totals) || !started) {
        return STATUS_TROUBLE;
    }
    const Totals *totals = &checker->summary.totals;
    if (!options->quiet && options->command != COMMAND_DUMP &&
        (totals->files > 0 || totals->problems == 0)) {
        summary_write(&checker->summary);
    }
    return totals->problems > 0 ? STATUS_TROUBLE : checker->fails ? STATUS_FINDINGS : STATUS_CLEAN;
}

int run_check(const Options *options, Project *project) {
    Checker checker = {.options = options,
                       .plan = plan_make(project, &options->request),
                       .fruitful = allocate_zeroed(options->request.paths.count, sizeof(bool))};
    int status = check_and_report(&checker);
    baseline_free(checker.baseline);
    plan_free(&checker.plan);
    LIST_FREE(&checker.checked);
    buffer_free(&checker.fixing.piped);
    free(checker.fruitful);
    return status;
}
