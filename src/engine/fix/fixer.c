#include "engine/fix/fixer.h"

#include "engine/engine.h"

// A fix may uncover another, and of fixes that touch only every other one is made in a round.
enum { MOST_ROUNDS = 24 };

// What one check of a file came to.
typedef struct {
    size_t records;
    size_t syntax_errors;
    bool is_whole; // it was read to its end, and can be rewritten
} Health;

typedef struct {
    Draft draft;
    EditSet edits;
    bool has_fixes;
    Health first;
    Health last;
    char *problem;
} Patient;

typedef struct {
    const Fixer *fixer;
    const Collection *planned;
    Collection members; // a copy, whose targets point at the drafts
    Patient *patients;
} Ward;

static Patient *patient_of(Ward *ward, const Target *target) {
    for (size_t i = 0; i < ward->members.count; i++) {
        if (target == &ward->members.items[i]) {
            return &ward->patients[i];
        }
    }
    return NULL;
}

static bool take_batch(void *user, Batch *batch, const Target *target) {
    Ward *ward = user;
    Patient *patient = patient_of(ward, target);
    for (size_t i = 0; patient && i < batch->findings.count; i++) {
        const Finding *finding = batch->findings.items[i];
        patient->last.syntax_errors += finding->rule == &RULES[RULE_SYNTAX_ERROR];
        if (finding->fix && finding->fix->safety <= ward->fixer->boldest) {
            patient->has_fixes = true;
            if (patient->draft.loaded && draft_can_take(&patient->draft, finding->fix)) {
                edits_take(&patient->edits, finding->fix);
            }
        }
    }
    return true;
}

static void take_outcome(void *user, const Outcome *outcome) {
    Patient *patient = patient_of(user, outcome->target);
    if (patient) {
        patient->last.records = outcome->records;
        patient->last.is_whole = outcome->rewritable && !outcome->failure;
    }
}

static void examine(Ward *ward, Project *project) {
    for (size_t i = 0; i < ward->members.count; i++) {
        ward->patients[i].last = (Health){0};
    }
    Plan plan = {.project = project, .collections = {&ward->members, 1, 1}};
    engine_run(&(Run){.plan = &plan,
                      .jobs = ward->fixer->jobs,
                      .is_trial = true,
                      .user = ward,
                      .on_batch = take_batch,
                      .on_file = take_outcome});
}

static void point_at_draft(Target *target, const Draft *draft) {
    target->bytes = buffer_slice(&draft->text);
    target->is_text = true;
}

// Only a file with something to fix is held in memory.
static bool admit(Patient *patient, Target *target) {
    if (!patient->has_fixes || !patient->last.is_whole || patient->draft.loaded ||
        patient->problem) {
        return false;
    }
    Buffer bytes = {0};
    buffer_add(&bytes, target->bytes);
    patient->problem = target->bytes.data ? NULL : read_whole_file(target->file, &bytes);
    if (!draft_load(&patient->draft, bytes, target->profile->encoding) && !patient->problem) {
        patient->problem =
            format_string("its text would not come back from %s unchanged",
                          patient->draft.encoding ? patient->draft.encoding : "UTF-8");
    }
    if (patient->problem) {
        draft_free(&patient->draft);
        return false;
    }
    patient->first = patient->last;
    point_at_draft(target, &patient->draft);
    return true;
}

static bool is_worse(const Patient *patient) {
    return !patient->last.is_whole || patient->last.records < patient->first.records ||
           patient->last.syntax_errors > patient->first.syntax_errors;
}

// Returns whether the file must be looked at again.
static bool treat(Ward *ward, size_t index, bool is_last_round) {
    Patient *patient = &ward->patients[index];
    Target *target = &ward->members.items[index];
    bool has_edits = patient->edits.fixes > 0;
    if (patient->draft.loaded && (is_worse(patient) || (has_edits && is_last_round))) {
        patient->problem = copy_string(is_worse(patient) ? "its fixes would make it harder to read"
                                                         : "its fixes do not settle");
        draft_free(&patient->draft);
        *target = ward->planned->items[index];
        has_edits = false;
    } else if (has_edits) {
        draft_apply(&patient->draft, &patient->edits);
        point_at_draft(target, &patient->draft);
    }
    edits_free(&patient->edits);
    return has_edits || admit(patient, target);
}

static void discharge(Ward *ward, size_t index) {
    const Fixer *fixer = ward->fixer;
    const Target *target = &ward->planned->items[index];
    Patient *patient = &ward->patients[index];
    if (patient->problem) {
        char *message = format_string("not fixed: %s", patient->problem);
        fixer->on_problem(fixer->user, target->path, message);
        free(message);
    } else if (patient->draft.fixes > 0) {
        fixer->on_fixed(fixer->user, target, &patient->draft);
    }
    draft_free(&patient->draft);
    free(patient->problem);
}

static void fix_collection(const Fixer *fixer, Project *project, const Collection *collection) {
    Ward ward = {fixer, collection, {0}, allocate_zeroed(collection->count, sizeof(Patient))};
    for (size_t i = 0; i < collection->count; i++) {
        LIST_PUSH(&ward.members, collection->items[i]);
    }
    bool changing = true;
    for (size_t round = 1; changing && round <= MOST_ROUNDS; round++) {
        examine(&ward, project);
        changing = false;
        for (size_t i = 0; i < collection->count; i++) {
            // A file in several collections is fixed with the first.
            changing |= !collection->items[i].repeated && treat(&ward, i, round == MOST_ROUNDS);
        }
    }
    for (size_t i = 0; i < collection->count; i++) {
        discharge(&ward, i);
    }
    LIST_FREE(&ward.members);
    free(ward.patients);
}

void fixer_run(const Fixer *fixer, const Plan *plan) {
    for (size_t i = 0; i < plan->collections.count; i++) {
        fix_collection(fixer, plan->project, &plan->collections.items[i]);
    }
}
