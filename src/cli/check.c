#include "cli/check.h"

#include "check/duplicate/overlap.h"
#include "cli/fix.h"
#include "cli/outputs.h"
#include "cli/overwrite.h"
#include "cli/summary.h"
#include "cli/terminal.h"

typedef struct {
    const Options *options;
    Checker checker;
    Outputs outputs;
    Fixing fixing;
    Progress progress;
    size_t requests; // to the registries
    Overlap overlap;
    size_t collection; // the one that is being reported
} Invocation;

static void take_problem(void *user, const char *path, const char *message) {
    Invocation *invocation = user;
    progress_clear(&invocation->progress);
    complain(path, message);
    outputs_problem(&invocation->outputs, path, message);
}

// Targets come in the plan's order. One that is in no plan counts with the latest that was.
static size_t collection_of(Invocation *invocation, const Target *target) {
    const Plan *plan = &invocation->checker.plan;
    for (size_t i = invocation->collection; i < plan->collections.count; i++) {
        const Collection *collection = &plan->collections.items[i];
        if (target >= collection->items && target < collection->items + collection->count) {
            invocation->collection = i;
            break;
        }
    }
    return invocation->collection;
}

static void look_for_overlap(Invocation *invocation, const Batch *batch, const Target *target) {
    const Options *options = invocation->options;
    const Plan *plan = &invocation->checker.plan;
    bool lists_them = options->output.format && strcmp(options->output.format, "duplicates") == 0;
    if (plan->collections.count < 2 || options->quiet || lists_them ||
        batch->settings->levels[RULE_DUPLICATE_RECORD] == LEVEL_OFF) {
        return;
    }
    overlap_add(&invocation->overlap, batch, collection_of(invocation, target));
    invocation->checker.tally.files_share_works = invocation->overlap.is_found;
}

static void list_unchecked(Invocation *invocation, const Batch *batch) {
    for (size_t i = 0; i < batch->verified.unchecked.count; i++) {
        const Unverified *citation = &batch->verified.unchecked.items[i];
        Slice id = citation->record->id;
        char *place = format_string("%s:%zu", batch->path, (size_t)citation->place.start.line);
        char *message = format_string("%.*s could not be checked; %s",
                                      SLICE_PRINTF(id.size > 0 ? id : SLICE("this reference")),
                                      citation->reason);
        progress_clear(&invocation->progress);
        complain(place, message);
        free(message);
        free(place);
    }
}

static bool take_batch(void *user, Batch *batch, const Target *target) {
    Invocation *invocation = user;
    bool dumps = invocation->options->command == COMMAND_DUMP;
    if (dumps || batch->findings.count > 0) {
        progress_clear(&invocation->progress);
    }
    if (dumps && !target->excluded && !target->repeated) {
        report_dump(invocation->outputs.items[0].sink, batch);
    }
    if (!dumps && !target->excluded && !target->repeated && batch->records.count > 0) {
        outputs_records(&invocation->outputs, batch);
        look_for_overlap(invocation, batch, target);
    }
    for (size_t i = 0; i < batch->findings.count; i++) {
        outputs_finding(&invocation->outputs, batch->findings.items[i]);
    }
    if (invocation->options->verbose) {
        list_unchecked(invocation, batch);
    }
    progress_advance(&invocation->progress, batch->text.size, batch->records.count);
    return outputs_sound(&invocation->outputs);
}

static void take_outcome(void *user, const Outcome *outcome) {
    Invocation *invocation = user;
    if (invocation->options->verbose && outcome_is_passed_over(outcome)) {
        const char *appearance = outcome->appearance;
        char *message = format_string("passed over; it %s %s", appearance ? "seems to be" : "is",
                                      appearance ? appearance : "in no known format");
        progress_clear(&invocation->progress);
        complain(outcome->target->path, message);
        free(message);
    }
}

static void take_request(void *user, const char *service) {
    Invocation *invocation = user;
    char *step = format_string("request %zu, to %s", ++invocation->requests, service);
    progress_announce(&invocation->progress, step);
    free(step);
}

static const char *take_fixed(void *user, Checker *checker, const Target *target,
                              const Draft *draft) {
    (void)checker;
    progress_clear(&((Invocation *)user)->progress);
    return fixing_take(&((Invocation *)user)->fixing, target, draft);
}

static void write_baseline(Checker *checker, const char *path) {
    Tally *tally = &checker->tally;
    char *error = NULL;
    if (tally->totals.problems > 0) {
        complain(path, "not written, since not every file could be checked");
    } else if (!baseline_write(checker->baseline, &error)) {
        tally->totals.problems++;
        complain(NULL, error);
    }
    tally->accepted = tally->totals.problems > 0 ? 0 : tally->accepted;
    free(error);
}

static void check_plan(Invocation *invocation) {
    const Options *options = invocation->options;
    Checker *checker = &invocation->checker;
    invocation->progress = progress_start(!options->quiet, "checking");
    if (options->fix || options->diff) {
        invocation->fixing = (Fixing){.options = options, .checker = checker};
        fixing_run(&invocation->fixing);
    }
    bool completed = (options->command == COMMAND_DUMP ? checker_read : checker_run)(checker);
    progress_clear(&invocation->progress);
    if (completed && options->choices.write_baseline) {
        write_baseline(checker, options->choices.write_baseline);
    }
}

// Complains and returns false if the run cannot begin.
static bool prepare(Invocation *invocation) {
    const Options *options = invocation->options;
    const char *error = checker_error(&invocation->checker);
    if (error) {
        complain(NULL, error);
        return false;
    }
    return !would_destroy_a_file(options, &invocation->checker.plan) &&
           outputs_open(&invocation->outputs, options,
                        fixing_takes_output(options) ? stderr : stdout);
}

static Status check_and_report(Invocation *invocation) {
    const Options *options = invocation->options;
    const Tally *tally = &invocation->checker.tally;
    bool started = prepare(invocation);
    if (started) {
        check_plan(invocation);
    } else {
        fixing_pass_through(options);
    }
    if (!outputs_close(&invocation->outputs, &tally->totals) || !started) {
        return STATUS_TROUBLE;
    }
    // A hook says nothing of a commit that has nothing for it.
    bool may_be_idle = options->request.are_changes;
    if (!options->quiet && options->command != COMMAND_DUMP) {
        summary_mention_manuscript(tally);
        if (tally->totals.files > 0 || (tally->totals.problems == 0 && !may_be_idle)) {
            summary_write(tally, options);
        }
    }
    return checker_status(&invocation->checker);
}

int run_check(const Options *options) {
    Invocation invocation = {.options = options};
    invocation.checker = checker_new(&options->choices, (Listener){.user = &invocation,
                                                                   .on_batch = take_batch,
                                                                   .on_file = take_outcome,
                                                                   .on_problem = take_problem,
                                                                   .on_fixed = take_fixed,
                                                                   .on_request = take_request});
    checker_plan(&invocation.checker, &options->request);
    Status status = check_and_report(&invocation);
    checker_free(&invocation.checker);
    buffer_free(&invocation.fixing.piped);
    overlap_free(&invocation.overlap);
    return (int)status;
}
