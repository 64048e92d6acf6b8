// Takes arguments and names out of TeX.
#include "base/buffer.h"
#include "base/scan.h"
#include "manuscript/latex/scanner.h"

// A bracket or parenthesis that stays open for longer than this was plain text.
enum { LONGEST_OPTION = 4 << 10, LONGEST_NAME = 1 << 10, DEEPEST_NAME = 8 };

static bool is_command_byte(char c) {
    return is_letter(c) || c == '@';
}

static void skip_spaces_and_comments(Slice *text) {
    slice_take_while(text, is_space);
    while (slice_at(*text, 0) == '%') {
        slice_take_line(text);
        slice_take_while(text, is_space);
    }
}

Reader *latex_next(Reader *reader) {
    skip_spaces_and_comments(&reader->rest);
    while (reader->rest.size == 0 && reader->caller) {
        reader = reader->caller;
        skip_spaces_and_comments(&reader->rest);
    }
    return reader;
}

bool latex_take_sign(Reader *reader, char sign) {
    reader = latex_next(reader);
    bool found = slice_at(reader->rest, 0) == sign;
    reader->rest = slice_from(reader->rest, found);
    return found;
}

static size_t find_closer(Slice text, char closer) {
    for (size_t i = 1, depth = 0; i < text.size; i++) {
        char c = text.data[i];
        if (c == closer && depth == 0) {
            return i;
        }
        if (c == '%') {
            i = (size_t)(scan_to(text.data + i, slice_end(text), '\n', '\r', '\r') - text.data);
        }
        depth += c == '{';
        depth -= c == '}' && depth > 0;
        i += c == '\\';
    }
    return NOT_FOUND;
}

bool latex_take_group(Reader *reader, const char delimiters[static 2], Tokens *group) {
    reader = latex_next(reader);
    if (slice_at(reader->rest, 0) != delimiters[0]) {
        return false;
    }
    Slice text = slice_head(reader->rest, delimiters[0] == '{' ? SIZE_MAX : LONGEST_OPTION);
    size_t end = find_closer(text, delimiters[1]);
    if (!scan_spend(reader->state->scan, smaller(end, text.size)) || end == NOT_FOUND) {
        return false;
    }
    *group = (Tokens){slice_part(text, 1, end), reader->call};
    reader->rest = slice_from(reader->rest, end + 1);
    return true;
}

static Slice take_name(Slice *text) {
    *text = slice_from(*text, 1);
    Slice name = slice_take_while(text, is_command_byte);
    if (name.size == 0) {
        name = slice_head(*text, 1);
        *text = slice_from(*text, 1);
    }
    return name;
}

bool latex_take_name(Reader *reader, Slice *name) {
    reader = latex_next(reader);
    bool found = slice_at(reader->rest, 0) == '\\';
    if (found) {
        *name = take_name(&reader->rest);
    }
    return found;
}

bool latex_take_token_or_group(Reader *reader, Tokens *argument) {
    reader = latex_next(reader);
    const char *start = reader->rest.data;
    char first = slice_at(reader->rest, 0);
    if (first == '{' || first == '}' || reader->rest.size == 0) {
        return latex_take_group(reader, "{}", argument);
    }
    if (first == '\\') {
        take_name(&reader->rest);
    } else {
        reader->rest = slice_from(reader->rest, first == '#' ? 2 : 1);
    }
    *argument = (Tokens){slice_between(start, reader->rest.data), reader->call};
    return true;
}

void latex_skip_options(Reader *reader) {
    Tokens option;
    latex_take_sign(reader, '*');
    while (latex_take_group(reader, "[]", &option)) {
    }
}

Slice latex_take_item(Slice *list) {
    skip_spaces_and_comments(list);
    const char *end = scan_to(list->data, slice_end(*list), ',', '%', ',');
    Slice item = slice_trim(slice_between(list->data, end));
    *list = slice_between(end, slice_end(*list));
    slice_skip(list, ",");
    return item;
}

const Tokens *latex_argument_of(Tokens parameter) {
    size_t index = (size_t)(slice_at(parameter.text, 1) - '1');
    if (parameter.text.size != 2 || parameter.text.data[0] != '#' || !parameter.call ||
        index >= parameter.call->count) {
        return NULL;
    }
    parameter.call->is_read[index] = true;
    return &parameter.call->arguments[index];
}

static bool expand(LatexState *state, Tokens tokens, size_t depth, Buffer *out);

static bool expand_command(LatexState *state, Slice name, size_t depth, Buffer *out) {
    const Command *command = table_get(&state->commands, name);
    if (slice_is(name, "jobname")) {
        buffer_add(out, state->scan->job_name);
        return true;
    }
    if (command && command->handler == latex_call_macro) {
        return !command->parameters[0] && expand(state, (Tokens){command->body, NULL}, depth, out);
    }
    return slice_is(name, "subfix") || slice_is(name, "detokenize") || slice_is(name, "string");
}

static bool expand(LatexState *state, Tokens tokens, size_t depth, Buffer *out) {
    bool is_known = depth < DEEPEST_NAME && scan_spend(state->scan, tokens.text.size);
    for (Slice rest = tokens.text; rest.size > 0 && is_known;
         is_known &= out->size < LONGEST_NAME) {
        char c = rest.data[0];
        if (c == '\\') {
            is_known = expand_command(state, take_name(&rest), depth + 1, out);
            slice_take_while(&rest, is_space);
        } else if (c == '#') {
            const Tokens *argument = latex_argument_of((Tokens){slice_head(rest, 2), tokens.call});
            is_known = argument && expand(state, *argument, depth + 1, out);
            rest = slice_from(rest, 2);
        } else if (c == '%') {
            skip_spaces_and_comments(&rest);
        } else {
            buffer_add(out, slice_head(rest, c != '{' && c != '}'));
            rest = slice_from(rest, 1);
        }
    }
    return is_known;
}

Slice latex_expand(LatexState *state, Tokens tokens) {
    Slice text = tokens.text;
    if (scan_to(text.data, slice_end(text), '\\', '#', '{') == slice_end(text) &&
        slice_find_byte(text, '%') == NOT_FOUND) {
        return slice_trim(text);
    }
    Buffer out = {0};
    Slice name = expand(state, tokens, 0, &out) && scan_spend(state->scan, out.size)
                     ? arena_copy(state->scan->arena, slice_trim(buffer_slice(&out)))
                     : SLICE("");
    buffer_free(&out);
    return name;
}
