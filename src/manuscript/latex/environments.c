// Environments, verbatim text, and the end of what TeX reads.
#include "base/scan.h"
#include "manuscript/latex/scanner.h"
#include "value/word.h"

static const char VERBATIM[] = "verbatim bverbatim lverbatim saveverbatim verbatimout verbatimtab "
                               "boxedverbatim spverbatim lstlisting minted tcblisting comment "
                               "luacode pycode sagesilent markdown ccsxml";

// One that is never ended has no body, so that it hides no citation below it.
static Slice take_body(Reader *reader, Slice name) {
    const char *start = reader->rest.data;
    Slice rest = reader->rest;
    while (scan_skip_past(reader->state->scan, &rest, "\\end{")) {
        if (slice_equals(slice_head(rest, name.size), name) && slice_at(rest, name.size) == '}') {
            reader->rest = slice_from(rest, name.size + 1);
            return slice_between(start, rest.data);
        }
    }
    scan_spend(reader->state->scan, reader->rest.size);
    return slice_head(reader->rest, 0);
}

static bool is_key_byte(char c) {
    return !is_space(c) && c != ',' && c != '}';
}

// The document writes this file itself, so the file may be absent, and its entries are here.
static void read_file_contents(Reader *reader, Slice environment) {
    Scan *scan = reader->state->scan;
    Tokens file = {0};
    Tokens options = {SLICE(""), NULL};
    latex_take_group(reader, "[]", &options);
    latex_take_group(reader, "{}", &file);
    Slice name = latex_expand(reader->state, file);
    Slice body = take_body(reader, environment);
    slice_take_line(&body); // what follows the name is not written
    bool overwrites = slice_find(options.text, "overwrite") != NOT_FOUND ||
                      slice_find(options.text, "force") != NOT_FOUND;
    MentionKind kind = overwrites ? MENTION_OVERWRITTEN : MENTION_WRITTEN;
    scan->take(scan->user, &(Mention){kind, reader->state->certainty, body, name, {0}});
    while (slice_ends(name, ".bib") && scan_skip_past(scan, &body, "@")) {
        slice_take_while(&body, is_letter);
        if (slice_skip(&body, "{")) {
            slice_take_while(&body, is_space);
            scan_mention(scan, MENTION_LABEL, CERTAIN, slice_take_while(&body, is_key_byte));
        }
    }
}

void latex_begin(Reader *reader, Command *command) {
    LatexState *state = reader->state;
    Tokens group;
    if (!latex_take_group(reader, "{}", &group)) {
        return;
    }
    Slice name = slice_head(group.text, group.text.size - (slice_last(group.text) == '*'));
    if (slice_is(name, "document")) {
        state->in_preamble = false;
    } else if (slice_is(name, "filecontents")) {
        read_file_contents(reader, group.text);
    } else if (slice_is(name, "refsection")) {
        latex_use_own_files(reader, command);
    } else if (slice_is(name, "btSect")) {
        latex_skip_options(reader);
        latex_use_bibliography(reader, command);
    } else if (slice_is(name, "displaycquote")) {
        latex_cite(reader, command);
    } else if (word_is_listed(name, VERBATIM) || table_get(&state->verbatim_environments, name)) {
        take_body(reader, group.text);
    }
}

void latex_end_input(Reader *reader, Command *command) {
    (void)command;
    LatexState *state = reader->state;
    bool is_under_condition = state->conditions.count > 0 && state->certainty != CERTAIN;
    if (!is_under_condition && !reader->caller) {
        reader->rest = slice_from(reader->rest, reader->rest.size);
    }
}

void latex_end(Reader *reader, Command *command) {
    if (slice_starts(reader->rest, "{document}")) {
        latex_end_input(reader, command);
    }
}

void latex_skip_delimited(Slice *text) {
    if (text->size > 0) {
        const char *end = scan_to(text->data + 1, slice_end(*text), text->data[0], '\n', '\r');
        *text = slice_from(slice_between(end, slice_end(*text)), 1);
    }
}

// A percent sign in it is no comment.
static void skip_braced(Slice *text) {
    size_t size = 0;
    for (size_t depth = 0; size < text->size && !is_line_end(text->data[size]);) {
        char c = text->data[size++];
        depth += c == '{';
        if (c == '}' && --depth == 0) {
            break;
        }
    }
    *text = slice_from(*text, size);
}

void latex_verbatim(Reader *reader, Command *command) {
    Tokens language;
    bool is_plain_verb = slice_is(command->name, "verb");
    if (is_plain_verb) {
        slice_skip(&reader->rest, "*");
    } else {
        latex_skip_options(reader);
    }
    if (slice_starts(command->name, "mint")) {
        latex_take_group(reader, "{}", &language);
    }
    reader = is_plain_verb && reader->rest.size > 0 ? reader : latex_next(reader);
    if (slice_at(reader->rest, 0) == '{' && !is_plain_verb) {
        skip_braced(&reader->rest);
    } else if (slice_at(reader->rest, 0) != '\\') {
        latex_skip_delimited(&reader->rest);
    }
}

void latex_string(Reader *reader, Command *command) {
    (void)command;
    Slice name;
    latex_take_name(reader, &name);
}

// \newminted{python}{…} makes "pythoncode", unless another name is given in brackets.
void latex_new_verbatim(Reader *reader, Command *command) {
    LatexState *state = reader->state;
    Tokens name;
    bool is_minted = slice_is(command->name, "newminted");
    if (!is_minted || !latex_take_group(reader, "[]", &name)) {
        latex_skip_options(reader);
        if (!latex_take_group(reader, "{}", &name)) {
            return;
        }
        if (is_minted) {
            name.text =
                slice_of(arena_format(state->scan->arena, "%.*scode", SLICE_PRINTF(name.text)));
        }
    }
    if (state->certainty != DOUBTFUL) {
        table_slot(&state->verbatim_environments, name.text)->value = state;
    }
}

// \MakeShortVerb{\|}, \lstMakeShortInline|
void latex_short_verbatim(Reader *reader, Command *command) {
    Tokens sign;
    latex_skip_options(reader);
    if (latex_take_token_or_group(reader, &sign) && reader->state->certainty == CERTAIN) {
        bool ends = slice_find(command->name, "Delete") != NOT_FOUND ||
                    slice_starts(command->name, "Undefine");
        reader->state->short_verbatim = (char)(ends ? '\0' : slice_last(sign.text));
    }
}
