// The document's own macros. Each is read where it is used, with its arguments where they stand, so
// that a key keeps its place in the text.
#include "manuscript/latex/scanner.h"

enum { LONGEST_PARAMETER_TEXT = 80 };

// "\name" or "{\name}".
static bool take_defined_name(Reader *reader, Slice *name) {
    Tokens group;
    latex_take_sign(reader, '*');
    return latex_take_token_or_group(reader, &group) &&
           latex_take_name(&(Reader){reader->state, group.text, NULL, NULL}, name);
}

// Only a new macro is sure to be used in the document's text, if at all. A class may use any other,
// and has too many of its own to follow.
static void define_macro(Reader *reader, Slice name, Command macro, bool is_new) {
    LatexState *state = reader->state;
    if (reader->call) {
        latex_read_tokens(state, (Tokens){macro.body, reader->call}, CERTAIN);
        return;
    }
    if (!is_new && !state->in_package) {
        latex_read_tokens(state, (Tokens){macro.body, NULL}, DOUBTFUL);
    }
    bool is_wanted = !state->in_package || is_new;
    if (is_wanted && state->certainty != DOUBTFUL) {
        macro.handler = latex_call_macro;
        macro.certainty = state->certainty;
        latex_define(state, name, macro);
    }
}

void latex_new_command(Reader *reader, Command *command) {
    Slice name;
    Tokens option;
    Tokens body;
    Command macro = {0};
    if (!take_defined_name(reader, &name)) {
        return;
    }
    if (latex_take_group(reader, "[]", &option)) {
        int64_t count = slice_number(slice_trim(option.text));
        memset(macro.parameters, 'm', count > 0 && count <= MOST_PARAMETERS ? (size_t)count : 0);
    }
    if (macro.parameters[0] && latex_take_group(reader, "[]", &option)) {
        macro.parameters[0] = 'o';
        macro.first_default = option.text;
    }
    Command *known = table_get(&reader->state->commands, name);
    bool is_kept = known && slice_is(command->name, "providecommand");
    // The package that has a command of this name cannot be in use.
    if (known && known->handler == latex_cite && slice_is(command->name, "newcommand") &&
        !reader->state->in_package) {
        known->is_built_in = false;
    }
    if (latex_take_token_or_group(reader, &body) && !is_kept) {
        macro.body = body.text;
        define_macro(reader, name, macro, !slice_is(command->name, "renewcommand"));
    }
}

// Returns false for the kinds of argument that only the package can find.
static bool read_signature(Reader *signature, char parameters[static MOST_PARAMETERS]) {
    size_t count = 0;
    Tokens fallback;
    for (Tokens letter; latex_take_token_or_group(signature, &letter);) {
        char c = slice_at(letter.text, 0);
        if (c == '+' || c == '!') {
            continue;
        }
        if (count == MOST_PARAMETERS || letter.text.size != 1 || !strchr("moOs", c) ||
            (c == 'O' && !latex_take_group(signature, "{}", &fallback))) {
            return false;
        }
        parameters[count++] = to_lower(c);
    }
    return true;
}

void latex_new_document_command(Reader *reader, Command *command) {
    Slice name;
    Tokens signature;
    Tokens body;
    Command macro = {0};
    if (!take_defined_name(reader, &name) || !latex_take_group(reader, "{}", &signature) ||
        !latex_take_group(reader, "{}", &body)) {
        return;
    }
    macro.body = body.text;
    if (read_signature(&(Reader){reader->state, signature.text, NULL, NULL}, macro.parameters)) {
        define_macro(reader, name, macro, !slice_starts(command->name, "Renew"));
    } else {
        latex_read_tokens(reader->state, body, DOUBTFUL);
    }
}

void latex_def(Reader *reader, Command *command) {
    (void)command;
    Slice name;
    Tokens body;
    if (!latex_take_name(reader, &name)) {
        return;
    }
    size_t size = slice_find_byte(slice_head(reader->rest, LONGEST_PARAMETER_TEXT), '{');
    Slice parameters = slice_trim(slice_head(reader->rest, size));
    reader->rest = slice_from(reader->rest, size == NOT_FOUND ? 0 : size);
    if (size == NOT_FOUND || !latex_take_group(reader, "{}", &body)) {
        return;
    }
    if (slice_is(name, "input@path")) {
        latex_add_folders(reader->state, body);
    } else if (slice_equals(parameters, slice_head(SLICE("#1#2#3#4#5#6#7#8#9"), parameters.size))) {
        Command macro = {.body = body.text};
        memset(macro.parameters, 'm', parameters.size / 2);
        define_macro(reader, name, macro, false);
    } else {
        latex_read_tokens(reader->state, body, DOUBTFUL);
    }
}

void latex_let(Reader *reader, Command *command) {
    (void)command;
    LatexState *state = reader->state;
    Slice name;
    Slice other = {0};
    if (!latex_take_name(reader, &name) || slice_is(name, "csname")) {
        return;
    }
    latex_take_sign(reader, '=');
    const Command *model =
        latex_take_name(reader, &other) ? table_get(&state->commands, other) : NULL;
    if (state->certainty == DOUBTFUL || state->in_package) {
        return;
    }
    Command meaning = model ? *model : (Command){0};
    meaning.is_built_in = meaning.is_running = false;
    if (meaning.handler == latex_if && state->certainty != CERTAIN) {
        meaning = (Command){.handler = latex_if};
    }
    latex_define(state, name, meaning);
}

void latex_new_environment(Reader *reader, Command *command) {
    (void)command;
    LatexState *state = reader->state;
    Tokens name;
    Tokens code;
    latex_take_sign(reader, '*');
    if (!latex_take_group(reader, "{}", &name)) {
        return;
    }
    latex_skip_options(reader);
    for (size_t i = 0; i < 2 && latex_take_group(reader, "{}", &code); i++) {
        if (slice_find_folded(code.text, "\\verbatim") != NOT_FOUND ||
            slice_find(code.text, "\\comment") != NOT_FOUND) {
            table_slot(&state->verbatim_environments, name.text)->value = state;
        }
        latex_read_tokens(state, code, DOUBTFUL);
    }
}

static void take_arguments(Reader *reader, const Command *macro, MacroCall *call) {
    for (const char *kind = macro->parameters; *kind; kind++) {
        Tokens *argument = &call->arguments[call->count++];
        *argument = (Tokens){SLICE(""), NULL};
        if (*kind == 's') {
            latex_take_sign(reader, '*');
        } else if (*kind == 'm') {
            latex_take_token_or_group(reader, argument);
        } else if (!latex_take_group(reader, "[]", argument) && macro->first_default.size > 0) {
            argument->text = macro->first_default;
        }
    }
}

void latex_call_macro(Reader *reader, Command *command) {
    LatexState *state = reader->state;
    if (slice_find_folded(command->name, "cite") != NOT_FOUND) {
        latex_cite_perhaps(reader, command);
    }
    // One that is used within itself is not followed again, and its arguments are read as text.
    if (command->is_running || !scan_spend(state->scan, command->body.size + 1)) {
        return;
    }
    MacroCall call = {0};
    take_arguments(reader, command, &call);
    Certainty around = state->certainty;
    size_t open = state->conditions.count;
    state->certainty = less_certain(around, command->certainty);
    command->is_running = true;
    latex_read(&(Reader){state, command->body, &call, reader});
    command->is_running = false;
    state->certainty = state->conditions.count == open ? around : state->certainty;
    // Another version of the macro may print what this one drops.
    for (size_t i = 0; i < call.count; i++) {
        if (!call.is_read[i]) {
            latex_read_tokens(state, call.arguments[i], DOUBTFUL);
        }
    }
}
