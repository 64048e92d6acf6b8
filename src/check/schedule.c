#include "check/schedule.h"

typedef struct {
    const Check *check;
    bool is_on;     // one of its rules is
    bool may_spoil; // one of its rules is more than a note
} Row;

typedef LIST(Row) Rows;

static Row row_of(const Check *check, const Settings *settings) {
    Row row = {.check = check};
    for (const RuleId *rule = check->rules; *rule != RULE_COUNT; rule++) {
        row.is_on |= settings->levels[*rule] != LEVEL_OFF;
        row.may_spoil |= RULES[*rule].level > LEVEL_NOTE;
    }
    return row;
}

// Record checks, and the searches for duplicates and in registries, pass over spoilt values. So any
// rule may depend on those, unless only field checks or readers report it.
static bool compares_values(const Settings *settings) {
    bool of_fields[RULE_COUNT] = {0};
    bool of_records[RULE_COUNT] = {0};
    for (const Check *const *check = CHECKS; *check; check++) {
        for (const RuleId *rule = (*check)->rules; *rule != RULE_COUNT; rule++) {
            ((*check)->check_field ? of_fields : of_records)[*rule] = true;
        }
    }
    for (size_t rule = 0; rule < RULE_COUNT; rule++) {
        bool stands_alone = (of_fields[rule] || RULES[rule].is_of_syntax) && !of_records[rule];
        if (settings->levels[rule] != LEVEL_OFF && !stands_alone) {
            return true;
        }
    }
    return false;
}

static bool admits(Roles set, Role role) {
    return roles_empty(set) || roles_has(set, role);
}

static Step step_of(Row row) {
    const Check *check = row.check;
    return (Step){
        .classes = check->classes ? check->classes : ANY_BIT,
        .traits = check->traits ? check->traits : ANY_BIT,
        .habits = check->habits ? check->habits : ANY_BIT,
        .roles = check->roles,
        .never_with = check->never_with,
        .has_conditions =
            check->check_field ? check->traits || check->habits : !roles_empty(check->roles),
        .may_spoil = row.may_spoil,
        .check = check,
    };
}

static const Step *keep_steps(const Step *first, const Step *end, Arena *arena) {
    size_t count = (size_t)(end - first);
    Step *steps = arena_allocate(arena, (count + 1) * sizeof *steps);
    memcpy(steps, first, count * sizeof *steps);
    steps[count] = (Step){.classes = ANY_BIT, .traits = ANY_BIT, .habits = ANY_BIT};
    return steps;
}

// Works back from the last stage, since that decides what the earlier ones are needed for.
static const Step *schedule_field(const Rows *rows, Role role, bool is_compared, Arena *arena) {
    Step *room = allocate((rows->count + 1) * sizeof *room);
    Step *first = room + rows->count;
    const Step *end = first;
    bool is_read_later = is_compared;
    for (size_t i = rows->count; i-- > 0 && role != ROLE_OTHER;) {
        const Row *row = &rows->items[i];
        const Check *check = row->check;
        is_read_later |= first < end && first->check->stage > check->stage;
        if (admits(check->roles, role) && (row->is_on || (row->may_spoil && is_read_later))) {
            *--first = step_of(*row);
        }
    }
    const Step *steps = keep_steps(first, end, arena);
    free(room);
    return steps;
}

static const Step *schedule_record(const Settings *settings, Role role, Arena *arena) {
    size_t count = 0;
    while (CHECKS[count]) {
        count++;
    }
    Step *room = allocate((count + 1) * sizeof *room);
    Step *next = room;
    for (const Check *const *check = CHECKS; *check; check++) {
        if ((*check)->check_record && admits((*check)->records, role) &&
            row_of(*check, settings).is_on) {
            *next++ = step_of(row_of(*check, settings));
        }
    }
    const Step *steps = keep_steps(room, next, arena);
    free(room);
    return steps;
}

const Schedule *schedule_checks(const Settings *settings, Arena *arena) {
    Rows rows = {0};
    for (Stage stage = STAGE_IDENTITY; stage <= STAGE_CONTENT; stage++) {
        for (const Check *const *check = CHECKS; *check; check++) {
            if ((*check)->check_field && (*check)->stage == stage) {
                LIST_PUSH(&rows, row_of(*check, settings));
            }
        }
    }
    Schedule *schedule = ARENA_NEW(arena, Schedule, 1);
    bool is_compared = compares_values(settings);
    for (Role role = 0; role < ROLE_COUNT; role++) {
        schedule->for_field[role] = schedule_field(&rows, role, is_compared, arena);
    }
    for (Role role = 0; role < COUNT(schedule->for_record); role++) {
        schedule->for_record[role] = schedule_record(settings, role, arena);
    }
    LIST_FREE(&rows);
    return schedule;
}
