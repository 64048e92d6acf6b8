#include "engine/fix/fixer.h"

#include "base/hash.h"
#include "base/path.h"
#include "engine/engine.h"
#include "engine/replace.h"

// A fix may uncover another, and of fixes that touch only every other one is made in a round.
enum { MOST_ROUNDS = 24 };

// The first check reads a file as a stream, which may turn out to be one that cannot be rewritten.
// So its edits are kept only for this many bytes.
enum { MOST_UNLOADED_BYTES = 16 << 20 };

// The text of a batch, to be known again.
typedef struct {
    size_t start;
    size_t size;
    uint64_t hash;
} Stretch;

// What one check of a file came to.
typedef struct {
    size_t records;
    size_t syntax_errors;
    bool is_whole; // it was read to its end, and can be rewritten
} Reading;

// One file of the collection.
typedef struct {
    Draft draft;
    EditSet edits;
    size_t removals; // of records, among those edits
    bool has_fixes;
    LIST(Stretch) edited; // the batches that those edits are in, if the draft was not loaded
    bool lacks_edits;     // some were past the limit
    bool is_resumed; // its draft is from an earlier collection, and has not been read in this one
    Profile profile; // the file's own, but that syntax errors are always looked for
    Reading worst;   // that the fixes may leave
    Reading last;
    char *problem;
} Member;

// A manuscript has only the entries that it cites fixed, so a later one may add to the draft.
typedef struct {
    const Target *target;
    Draft draft;
} HeldDraft;

typedef struct {
    LIST(HeldDraft *) in_order;
    Table by_path; // resolved
    Arena arena;
} HeldDrafts;

typedef struct {
    const Fixer *fixer;
    HeldDrafts *held;
    const Collection *planned;
    Collection targets; // copies, which point at the drafts
    Member *members;
} Session;

static Member *member_of(Session *session, const Target *target) {
    // A trial reports on the collection's members alone.
    return &session->members[target - session->targets.items];
}

static bool is_wanted(const Session *session, const Target *target, const Finding *finding) {
    const Profile *chosen = session->planned->items[target - session->targets.items].profile;
    return finding->fix && finding->fix->safety <= session->fixer->boldest &&
           (finding->rule != &RULES[RULE_SYNTAX_ERROR] ||
            chosen->settings.levels[RULE_SYNTAX_ERROR] != LEVEL_OFF);
}

static bool take_batch(void *user, Batch *batch, const Target *target) {
    Session *session = user;
    if (target->is_member) {
        return true; // an archive is never rewritten
    }
    Member *member = member_of(session, target);
    bool is_loaded = member->draft.loaded;
    size_t fixes = member->edits.fixes;
    for (size_t i = 0; i < batch->findings.count; i++) {
        const Finding *finding = batch->findings.items[i];
        if (!is_wanted(session, target, finding)) {
            continue;
        }
        member->has_fixes = true;
        member->lacks_edits |= !is_loaded && batch->start + batch->text.size > MOST_UNLOADED_BYTES;
        if ((is_loaded ? draft_can_take(&member->draft, finding->fix) : !member->lacks_edits) &&
            edits_take(&member->edits, finding->fix)) {
            member->removals += finding->fix->removes_record;
        }
    }
    if (!is_loaded && member->edits.fixes > fixes) {
        LIST_PUSH(&member->edited,
                  (Stretch){(size_t)batch->start, batch->text.size, hash_slice(batch->text)});
    }
    return true;
}

static void take_outcome(void *user, const Outcome *outcome) {
    if (outcome->target->is_member) {
        return;
    }
    Member *member = member_of(user, outcome->target);
    member->last.records = outcome->records;
    member->last.syntax_errors = outcome->syntax_errors;
    member->last.is_whole = outcome->rewritable && !outcome->failure;
}

static void check_members(Session *session, Project *project) {
    for (size_t i = 0; i < session->targets.count; i++) {
        session->members[i].last = (Reading){0};
    }
    Plan plan = {.project = project, .collections = {&session->targets, 1, 1}};
    engine_run(&(Run){.plan = &plan,
                      .jobs = session->fixer->jobs,
                      .is_trial = true,
                      .passed = session->fixer->passed,
                      .user = session,
                      .on_batch = take_batch,
                      .on_file = take_outcome});
}

static void point_at_file(Session *session, size_t index) {
    Member *member = &session->members[index];
    Target *target = &session->targets.items[index];
    *target = session->planned->items[index];
    if (target->profile) {
        member->profile = *target->profile;
        member->profile.settings.levels[RULE_SYNTAX_ERROR] = LEVEL_ERROR;
        member->profile.seeks_only_fixes = true;
        target->profile = &member->profile;
    }
}

static void point_at_draft(Target *target, const Draft *draft) {
    target->bytes = draft->text;
    target->is_text = true;
}

// Only a file with something to fix is held in memory.
static bool load_if_fixable(Member *member, Target *target) {
    if (!member->has_fixes || !member->last.is_whole || member->draft.loaded || member->problem) {
        return false;
    }
    Buffer bytes = {0};
    buffer_add(&bytes, target->bytes);
    member->problem = target->bytes.data ? NULL : read_whole_file(target->file, &bytes);
    if (member->problem) {
        buffer_free(&bytes);
        return false;
    }
    const char *encoding = target->is_text ? "UTF-8" : target->profile->encoding;
    member->problem = draft_load(&member->draft, bytes, encoding);
    if (member->problem) {
        draft_free(&member->draft);
        return false;
    }
    member->worst = member->last;
    point_at_draft(target, &member->draft);
    return true;
}

static bool is_worse(const Member *member) {
    return !member->last.is_whole || member->last.records < member->worst.records ||
           member->last.syntax_errors > member->worst.syntax_errors;
}

// Whether the edits from before the draft was loaded are those that a check of it would give.
static bool edits_fit_draft(const Member *member) {
    const Draft *draft = &member->draft;
    bool fit = !member->lacks_edits && draft->is_sound && !draft->encoding;
    for (size_t i = 0; fit && i < member->edited.count; i++) {
        Stretch read = member->edited.items[i];
        fit = hash_slice(slice_head(slice_from(draft->text, read.start), read.size)) == read.hash;
    }
    return fit;
}

static void drop_edits(Member *member) {
    edits_free(&member->edits);
    member->removals = member->edited.count = 0;
    member->lacks_edits = false;
}

// Returns whether the file must be looked at again.
static bool advance(Session *session, size_t index, bool is_last_round) {
    Member *member = &session->members[index];
    Target *target = &session->targets.items[index];
    if (!member->draft.loaded && !(load_if_fixable(member, target) && edits_fit_draft(member))) {
        return member->draft.loaded;
    }
    bool has_edits = member->edits.fixes > 0;
    member->worst = member->is_resumed ? member->last : member->worst;
    member->is_resumed = false;
    if (is_worse(member) || (has_edits && is_last_round)) {
        member->problem = copy_string(is_worse(member) ? "its fixes would make it harder to read"
                                                       : "its fixes do not settle");
        draft_free(&member->draft);
        point_at_file(session, index);
        has_edits = false;
    } else if (has_edits) {
        member->worst = member->last;
        member->worst.records -= smaller(member->removals, member->last.records);
        draft_apply(&member->draft, &member->edits);
        point_at_draft(target, &member->draft);
    }
    return has_edits;
}

static TableSlot *held_slot(HeldDrafts *held, const Target *target) {
    return table_slot(&held->by_path, slice_of(path_resolved(&held->arena, target->file)));
}

static void resume_if_held(Session *session, size_t index) {
    Target *target = &session->targets.items[index];
    HeldDraft *held =
        session->held->in_order.count > 0 ? held_slot(session->held, target)->value : NULL;
    if (held && held->draft.loaded) {
        Member *member = &session->members[index];
        member->draft = held->draft;
        member->is_resumed = true;
        held->draft = (Draft){0};
        point_at_draft(target, &member->draft);
    }
}

static void hold(HeldDrafts *held, const Target *target, Draft *draft) {
    TableSlot *slot = held_slot(held, target);
    if (!slot->value) {
        slot->value = ARENA_NEW(&held->arena, HeldDraft, 1);
        LIST_PUSH(&held->in_order, slot->value);
    }
    *(HeldDraft *)slot->value = (HeldDraft){target, *draft};
    *draft = (Draft){0};
}

static void hand_over(Session *session, size_t index) {
    const Fixer *fixer = session->fixer;
    const Target *target = &session->planned->items[index];
    Member *member = &session->members[index];
    if (member->problem) {
        char *message = format_string("not fixed: %s", member->problem);
        fixer->on_problem(fixer->user, target->path, message);
        free(message);
    } else if (member->draft.fixes > 0 && target->manuscript) {
        hold(session->held, target, &member->draft);
    } else if (member->draft.fixes > 0) {
        fixer->on_fixed(fixer->user, target, &member->draft);
    }
    draft_free(&member->draft);
    free(member->problem);
    LIST_FREE(&member->edited);
}

static void fix_collection(const Fixer *fixer, HeldDrafts *held, Project *project,
                           const Collection *collection) {
    Session session = {
        fixer, held, collection, {0}, allocate_zeroed(collection->count, sizeof(Member))};
    for (size_t i = 0; i < collection->count; i++) {
        LIST_PUSH(&session.targets, collection->items[i]);
        point_at_file(&session, i);
        resume_if_held(&session, i);
    }
    bool changing = true;
    for (size_t round = 1; changing && round <= MOST_ROUNDS; round++) {
        check_members(&session, project);
        changing = false;
        for (size_t i = 0; i < collection->count; i++) {
            // A file in several collections is fixed with the first, if that has all its entries.
            const Target *target = &collection->items[i];
            bool is_due = !target->repeated || target->was_cut_down;
            changing |= is_due && advance(&session, i, round == MOST_ROUNDS);
            drop_edits(&session.members[i]);
        }
    }
    for (size_t i = 0; i < collection->count; i++) {
        hand_over(&session, i);
    }
    LIST_FREE(&session.targets);
    free(session.members);
}

void fixer_run(const Fixer *fixer, const Plan *plan) {
    HeldDrafts held = {0};
    for (size_t i = 0; i < plan->collections.count; i++) {
        fix_collection(fixer, &held, plan->project, &plan->collections.items[i]);
    }
    for (size_t i = 0; i < held.in_order.count; i++) {
        HeldDraft *each = held.in_order.items[i];
        if (each->draft.loaded) {
            fixer->on_fixed(fixer->user, each->target, &each->draft);
        }
        draft_free(&each->draft);
    }
    LIST_FREE(&held.in_order);
    table_free(&held.by_path);
    arena_free(&held.arena);
}
