// \if, \else and \fi. Text under \iffalse is skipped. Text that a switch turns off is doubtful,
// since the author may turn it on, and any other branch is conditional.
#include "base/scan.h"
#include "manuscript/latex/scanner.h"

static void set_switch(Reader *reader, Command *command) {
    Certainty certainty = reader->state->certainty;
    if (certainty != DOUBTFUL) {
        command->target->value = certainty == CERTAIN ? command->value : SWITCH_UNKNOWN;
    }
}

static void define_setter(LatexState *state, Command *target, const char *word, SwitchValue value) {
    Slice stem = slice_from(target->name, strlen("if"));
    char *name = arena_format(state->scan->arena, "%.*s%s", SLICE_PRINTF(stem), word);
    latex_define(state, slice_of(name),
                 (Command){.handler = set_switch, .value = value, .target = target});
}

void latex_new_switch(Reader *reader, Command *command) {
    (void)command;
    LatexState *state = reader->state;
    Tokens token;
    if (!latex_take_token_or_group(reader, &token) || !slice_starts(token.text, "\\if")) {
        return;
    }
    SwitchValue value = state->certainty == CERTAIN ? SWITCH_OFF : SWITCH_UNKNOWN;
    Command *target = latex_define(state, slice_from(token.text, 1),
                                   (Command){.handler = latex_if, .value = value});
    if (target) {
        define_setter(state, target, "true", SWITCH_ON);
        define_setter(state, target, "false", SWITCH_OFF);
    }
}

// A package's \ifthenelse{…} has arguments, and no \fi.
static bool has_arguments(Reader *reader) {
    char next = slice_at(latex_next(reader)->rest, 0);
    return next == '{' || next == '[';
}

static bool opens_condition(Reader *reader, Slice name) {
    const Command *command = table_get(&reader->state->commands, name);
    return command ? command->handler == latex_if
                   : slice_starts(name, "if") && !slice_is(name, "iff") && !has_arguments(reader);
}

// Goes on to the \else or \fi of the open condition. Returns false if this text has none.
static bool skip_branch(Reader *reader) {
    Reader ahead = {reader->state, reader->rest, NULL, NULL};
    const char *end = slice_end(ahead.rest);
    for (size_t depth = 0; ahead.rest.size > 0;) {
        ahead.rest = slice_between(scan_to(ahead.rest.data, end, '\\', '%', '%'), end);
        Slice name;
        if (!latex_take_name(&ahead, &name)) {
            continue;
        }
        if (depth == 0 && (slice_is(name, "fi") || slice_is(name, "else"))) {
            reader->rest = slice_between(name.data - 1, end);
            return true;
        }
        depth = slice_is(name, "fi") ? depth - 1 : depth + opens_condition(&ahead, name);
    }
    scan_spend(reader->state->scan, reader->rest.size);
    return false;
}

static void enter_branch(Reader *reader, Certainty certainty, bool is_dead) {
    LatexState *state = reader->state;
    state->certainty = less_certain(LIST_LAST(&state->conditions).around, certainty);
    if (is_dead) {
        skip_branch(reader);
    }
}

// "\if0" compares a digit with whatever comes next, and is a way to write \iffalse.
static bool is_never_true(const Reader *reader, Slice name) {
    Slice rest = reader->rest;
    slice_take_while(&rest, is_space);
    return slice_is(name, "iffalse") ||
           (slice_is(name, "if") && slice_skip(&rest, "0") && is_space(slice_at(rest, 0)));
}

void latex_if(Reader *reader, Command *command) {
    static const Certainty OF_THEN[] = {CONDITIONAL, DOUBTFUL, CERTAIN};
    static const Certainty OF_ELSE[] = {CONDITIONAL, CERTAIN, DOUBTFUL};
    LatexState *state = reader->state;
    bool is_false = is_never_true(reader, command->name);
    bool is_true = slice_is(command->name, "iftrue");
    SwitchValue value = is_true ? SWITCH_ON : command->value;
    value = is_false ? SWITCH_OFF : value;
    // What \ifx and \ifdefined look at is not run.
    size_t operands = slice_is(command->name, "ifx") ? 2 : slice_is(command->name, "ifdefined");
    for (Tokens operand; operands > 0 && latex_take_token_or_group(reader, &operand); operands--) {
    }
    LIST_PUSH(&state->conditions, (Condition){state->certainty, OF_ELSE[value], is_true});
    enter_branch(reader, OF_THEN[value], is_false);
}

// A command that is not known, and whose name starts with "if".
void latex_if_perhaps(Reader *reader, Command *command) {
    (has_arguments(reader) ? latex_choose : latex_if)(reader, command);
}

void latex_else(Reader *reader, Command *command) {
    (void)command;
    if (reader->state->conditions.count > 0) {
        Condition open = LIST_LAST(&reader->state->conditions);
        enter_branch(reader, open.of_else, open.else_is_dead);
    }
}

void latex_fi(Reader *reader, Command *command) {
    (void)command;
    LatexState *state = reader->state;
    if (state->conditions.count > 0) {
        state->certainty = state->conditions.items[--state->conditions.count].around;
    }
}

// A command that runs one of its arguments.
void latex_choose(Reader *reader, Command *command) {
    (void)command;
    enum { MOST_ARGUMENTS = 4 };
    Tokens branch;
    latex_skip_options(reader);
    for (size_t i = 0; i < MOST_ARGUMENTS && latex_take_group(reader, "{}", &branch); i++) {
        latex_read_tokens(reader->state, branch, CONDITIONAL);
    }
}
