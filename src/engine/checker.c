#include "engine/checker.h"

#include "base/path.h"
#include "engine/config/pack_review.h"
#include "engine/fix/fixer.h"
#include "os/file.h"

static const Choices *choices_of(const Checker *checker) {
    return checker->plan.project->choices;
}

Checker checker_new(const Choices *choices, Listener listener) {
    Checker checker = {.listener = listener, .plan = {.project = project_new(choices)}};
    if (choices->write_baseline) {
        checker.baseline = baseline_new(choices->write_baseline);
    } else if (choices->baseline) {
        checker.baseline = baseline_load(choices->baseline, &checker.baseline_error);
    }
    return checker;
}

void checker_plan(Checker *checker, const Request *request) {
    Project *project = checker->plan.project;
    plan_free(&checker->plan);
    checker->plan = plan_make(project, request);
    checker->argument_has_files = ARENA_NEW(&project->arena, bool, request->paths.count);
    if (!checker_error(checker) && !project->choices->opens_no_sources) {
        checker->sources.observer =
            (Observer){checker->listener.user, checker->listener.on_request, NULL};
        sources_open(&checker->sources, project);
    }
}

const char *checker_error(const Checker *checker) {
    const char *error = checker->plan.project->error;
    return error                     ? error
           : checker->baseline_error ? checker->baseline_error
                                     : checker->sources.error;
}

void checker_note_problem(Checker *checker, const char *path, const char *message) {
    checker->tally.totals.problems++;
    checker->listener.on_problem(checker->listener.user, path, message);
}

// Fixing reads a file several times, which a pipe does not allow.
static void refuse_pipes(Plan *plan) {
    for (size_t i = 0; i < plan->collections.count; i++) {
        for (size_t j = 0; j < plan->collections.items[i].count; j++) {
            Target *target = &plan->collections.items[i].items[j];
            OsFileKind kind = target->bytes.data ? OS_REGULAR_FILE : os_path_kind(target->file);
            if (!target->failure && kind != OS_NOTHING && kind != OS_REGULAR_FILE) {
                target->failure = "only a regular file or \"-\" can be fixed";
            }
        }
    }
}

static void take_fixed(void *user, const Target *target, const Draft *draft) {
    Checker *checker = user;
    const char *problem =
        checker->listener.on_fixed(checker->listener.user, checker, target, draft);
    if (problem) {
        checker_note_problem(checker, target->path, problem);
    } else {
        checker->tally.fixed += draft->fixes;
    }
}

static void take_problem(void *user, const char *path, const char *message) {
    checker_note_problem(user, path, message);
}

static Passed *passed_of(const Checker *checker) {
    return choices_of(checker)->passed ? choices_of(checker)->passed : checker->own_passed;
}

void checker_fix(Checker *checker) {
    if (!passed_of(checker)) {
        checker->own_passed = passed_new();
    }
    refuse_pipes(&checker->plan);
    sources_look_ahead(&checker->sources, &checker->plan);
    fixer_run(&(Fixer){.boldest = choices_of(checker)->unsafe ? FIX_UNSAFE : FIX_SAFE,
                       .jobs = choices_of(checker)->jobs,
                       .passed = passed_of(checker),
                       .user = checker,
                       .on_fixed = take_fixed,
                       .on_problem = take_problem},
              &checker->plan);
}

static bool is_accepted(Checker *checker, const Finding *finding) {
    if (choices_of(checker)->write_baseline) {
        baseline_add(checker->baseline, finding);
    } else if (!checker->baseline || !baseline_covers(checker->baseline, finding)) {
        return false;
    }
    checker->tally.accepted++;
    return true;
}

// Returns whether the listener is to have it. While a baseline is written, it has them all.
static bool count_finding(Checker *checker, Finding *finding, const Profile *profile) {
    Tally *tally = &checker->tally;
    bool accepted = is_accepted(checker, finding);
    finding->shown = !accepted;
    if (accepted && !choices_of(checker)->write_baseline) {
        return false;
    }
    tally->totals.findings[finding->level]++;
    tally->fails |=
        !accepted && profile->fail_on != LEVEL_OFF && finding->level >= profile->fail_on;
    if (finding->fix) {
        checker->fixable_in_file[finding->fix->safety]++;
    }
    tally->unresolved += !choices_of(checker)->together && !profile->settings.consumer &&
                         finding->rule->may_need_other_files;
    return true;
}

// Records that lack part of a file must come with word of that, but of no other fault.
static bool explains_missing_records(Finding *finding) {
    finding->shown = finding->rule == &RULES[RULE_SYNTAX_ERROR];
    return finding->shown;
}

static bool take_batch(void *user, Batch *batch, const Target *target) {
    Checker *checker = user;
    size_t kept = 0;
    for (size_t i = 0; i < batch->findings.count; i++) {
        Finding *finding = batch->findings.items[i];
        if (checker->only_reads ? explains_missing_records(finding)
                                : count_finding(checker, finding, target->profile)) {
            batch->findings.items[kept++] = finding;
        }
    }
    batch->findings.count = kept;
    checker->tally.totals.confirmed += batch->verified.confirmed;
    checker->tally.totals.differing += batch->verified.differing;
    checker->tally.totals.unchecked += batch->verified.unchecked.count;
    checker->was_stopped |= !checker->listener.on_batch(checker->listener.user, batch, target);
    return !checker->was_stopped;
}

static void note_if_manuscript(Checker *checker, const Outcome *outcome) {
    if (outcome->may_be_manuscript && !checker->tally.manuscript_seen) {
        Manuscripts found = finder_find(&checker->plan.finder, outcome->target->path);
        checker->tally.manuscript_seen =
            found.count > 0 ? found.items[0]->parts.items[0]->file.path : NULL;
        LIST_FREE(&found);
    }
}

static void count_file(Checker *checker, const Outcome *outcome) {
    Tally *tally = &checker->tally;
    const Target *target = outcome->target;
    const char *problem = outcome->failure ? outcome->failure : outcome->unread;
    if (problem) {
        checker_note_problem(checker, target->path, problem);
    } else if (outcome_is_passed_over(outcome)) {
        tally->totals.passed_over++;
        note_if_manuscript(checker, outcome);
    } else if (choices_of(checker)->baseline && outcome->left_out == 0) {
        baseline_note_file(checker->baseline, target->path);
    }
    tally->totals.partly_read += outcome->partly_read && !problem;
    tally->left_out += outcome->left_out;
    if (target->is_part &&
        strcmp(target->absolute, target->manuscript->parts.items[0]->file.absolute) == 0) {
        tally->unfollowed += target->manuscript->unfollowed;
        tally->with_inner_entries += target->manuscript->has_unread_entries;
        tally->unseen += target->manuscript->unseen;
    }
    if ((outcome->format || target->is_part) && (outcome->records > 0 || !outcome->failure)) {
        LIST_PUSH(&checker->files_checked, target->absolute);
        tally->totals.files++;
        tally->totals.records += outcome->records;
        tally->not_rewritten += !outcome->rewritable;
    }
}

static void take_outcome(void *user, const Outcome *outcome) {
    Checker *checker = user;
    const Target *target = outcome->target;
    checker->argument_has_files[target->argument] |= !outcome_is_passed_over(outcome);
    for (size_t i = 0; i < COUNT(checker->fixable_in_file); i++) {
        checker->tally.fixable[i] += outcome->rewritable ? checker->fixable_in_file[i] : 0;
        checker->fixable_in_file[i] = 0;
    }
    if (target->was_cut_down && !target->excluded) {
        checker->tally.totals.records += outcome->newly_printed;
        checker->tally.left_out -= smaller(outcome->newly_printed, checker->tally.left_out);
    }
    if (!target->repeated && (!target->excluded || outcome->failure)) {
        count_file(checker, outcome);
        checker->listener.on_file(checker->listener.user, outcome);
    }
    checker->tally.read_for_keys += target->manuscript && target->excluded && outcome->records > 0;
}

// A file is checked once, so it may have been counted for an earlier argument than this folder.
static bool holds_checked_file(Checker *checker, const char *folder) {
    Arena *arena = &checker->plan.project->arena;
    const char *prefix = path_join(arena, path_resolved(arena, folder), "");
    for (size_t i = 0; i < checker->files_checked.count; i++) {
        if (slice_starts(slice_of(checker->files_checked.items[i]), prefix)) {
            return true;
        }
    }
    return false;
}

static void note_folders_without_files(Checker *checker) {
    for (size_t i = 0; i < checker->plan.folders.count; i++) {
        NamedFolder folder = checker->plan.folders.items[i];
        if (!checker->argument_has_files[folder.argument] &&
            !holds_checked_file(checker, folder.path)) {
            checker_note_problem(checker, folder.path,
                                 choices_of(checker)->papers
                                     ? "there is no manuscript in this folder"
                                     : "there is no citation file in this folder");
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

static void append_option(Buffer *out, const char *name, const Strings *values) {
    for (size_t i = 0; i < values->count; i++) {
        buffer_format(out, "%s%s", i > 0 ? "," : name, values->items[i]);
    }
}

static Hidden what_was_hidden(const Checker *checker) {
    const Choices *choices = choices_of(checker);
    Project *project = checker->plan.project;
    Buffer selection = {0};
    append_option(&selection, " --select ", &choices->select);
    append_option(&selection, " --ignore ", &choices->ignore);
    Hidden hidden = {
        .baseline = choices->baseline,
        .in_baseline = choices->baseline ? checker->tally.accepted : 0,
        .selection = arena_copy(&project->arena, slice_trim(buffer_slice(&selection))).data,
    };
    buffer_free(&selection);
    for (size_t i = 0; i < RULE_COUNT && project->profiles.count > 0; i++) {
        bool ran = false;
        for (size_t profile = 0; profile < project->profiles.count; profile++) {
            ran |= project->profiles.items[profile]->settings.levels[i] != LEVEL_OFF;
        }
        hidden.rules_off[i] = !ran && RULES[i].level > LEVEL_NOTE;
        hidden.has_notes |= ran && RULES[i].level == LEVEL_NOTE;
    }
    return hidden;
}

static void review_packs(Checker *checker) {
    enum { MOST_NAMED = 10 };
    Arena *arena = &checker->plan.project->arena;
    PackReview review = packs_review(checker->plan.project);
    for (size_t i = 0; i < review.refusals.count; i++) {
        checker_note_problem(checker, NULL, review.refusals.items[i]);
    }
    const char *names = "";
    for (size_t i = 0; i < review.idle.count && i <= MOST_NAMED; i++) {
        names = arena_format(arena, "%s%s%s", names, i > 0 ? ", " : "",
                             i < MOST_NAMED ? review.idle.items[i] : "…");
    }
    checker->tally.totals.hidden.idle_rules = names;
    LIST_FREE(&review.refusals);
    LIST_FREE(&review.idle);
}

bool checker_run(Checker *checker) {
    sources_look_ahead(&checker->sources, &checker->plan);
    engine_run(&(Run){.plan = &checker->plan,
                      .jobs = choices_of(checker)->jobs,
                      .read_only = checker->only_reads,
                      .passed = passed_of(checker),
                      .user = checker,
                      .on_batch = take_batch,
                      .on_file = take_outcome});
    if (checker->was_stopped) {
        return false;
    }
    note_folders_without_files(checker);
    checker->tally.totals.hidden = what_was_hidden(checker);
    sources_report_failures(&checker->sources, take_problem, checker);
    review_packs(checker);
    if (choices_of(checker)->baseline) {
        checker->tally.unneeded =
            baseline_unneeded(checker->baseline, rule_ran, checker->plan.project);
    }
    return true;
}

bool checker_read(Checker *checker) {
    checker->only_reads = true;
    return checker_run(checker);
}

Status checker_status(const Checker *checker) {
    if (checker_error(checker) || checker->was_stopped || checker->tally.totals.problems > 0) {
        return STATUS_TROUBLE;
    }
    return checker->tally.fails ? STATUS_FINDINGS : STATUS_CLEAN;
}

void checker_free(Checker *checker) {
    baseline_free(checker->baseline);
    free(checker->baseline_error);
    passed_free(checker->own_passed);
    LIST_FREE(&checker->files_checked);
    sources_free(&checker->sources);
    plan_free(&checker->plan);
    project_free(checker->plan.project);
}
