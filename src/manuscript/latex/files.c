// The commands that name other files.
#include "manuscript/latex/scanner.h"
#include "value/word.h"

// Those of the TeX system that a preamble commonly reads with \input.
static const char SYSTEM_FILES[] =
    "glyphtounicode glyphtounicode-cmr epsf psfig xy xypic pdfcolor amssym amstex binhex insbox "
    "random pictex prepictex postpictex colordvi rotate miniltx supp-pdf pstricks pdf-trans "
    "tikz ulem cyracc diagrams xstring listofitems mssymb ushyphex";

static Slice path_named(LatexState *state, Tokens tokens) {
    Slice name = latex_expand(state, tokens);
    if (name.size > 2 && name.data[0] == '"' && slice_last(name) == '"') {
        name = slice_part(name, 1, name.size - 1);
    }
    // After a bar comes a command for the shell.
    return slice_at(name, 0) == '|' ? SLICE("") : name;
}

// A name that is one argument of a macro is written where the macro is used.
static Slice written_at(Tokens tokens) {
    size_t at = slice_find_byte(tokens.text, '#');
    const Tokens *argument =
        at == NOT_FOUND
            ? NULL
            : latex_argument_of((Tokens){slice_part(tokens.text, at, at + 2), tokens.call});
    return argument && argument->text.size > 0 ? written_at(*argument) : slice_trim(tokens.text);
}

static Mention file_mention(LatexState *state, MentionKind kind, Tokens tokens) {
    return (Mention){kind, state->certainty, written_at(tokens), path_named(state, tokens), {0}};
}

static void mention_files(LatexState *state, MentionKind kind, Tokens list) {
    while (list.text.size > 0) {
        Mention mention =
            file_mention(state, kind, (Tokens){latex_take_item(&list.text), list.call});
        for (Slice names = mention.name; mention.text.size > 0;) {
            mention.name = slice_trim(slice_split(&names, ','));
            state->scan->take(state->scan->user, &mention);
            if (names.size == 0) {
                break;
            }
        }
    }
}

static bool is_bare_name_byte(char c) {
    return !is_space(c) && c != '%' && c != '}' && c != '\\';
}

static bool may_be_of_system(const LatexState *state, Slice name) {
    Slice stem = slice_split(&name, '.');
    bool has_other_ending = name.size > 0 && !slice_is(name, "tex");
    return slice_find_byte(stem, '/') == NOT_FOUND && stem.size > 0 &&
           (word_is_listed(stem, SYSTEM_FILES) || (has_other_ending && state->in_preamble));
}

static void include(Reader *reader, Command *command, Slice folder) {
    LatexState *state = reader->state;
    Tokens name;
    latex_skip_options(reader);
    if (!latex_take_group(reader, "{}", &name)) {
        reader = latex_next(reader);
        bool is_bare = slice_is(command->name, "input");
        name = (Tokens){is_bare ? slice_take_while(&reader->rest, is_bare_name_byte) : SLICE(""),
                        reader->call};
    }
    Mention mention = file_mention(state, MENTION_INCLUDE, name);
    mention.folder = folder;
    if (slice_is(command->name, "InputIfFileExists") || slice_is(command->name, "@input") ||
        may_be_of_system(state, mention.name)) {
        mention.certainty = less_certain(mention.certainty, CONDITIONAL);
    }
    if (mention.text.size > 0) {
        state->scan->take(state->scan->user, &mention);
    }
}

void latex_include(Reader *reader, Command *command) {
    include(reader, command, SLICE(""));
}

void latex_import(Reader *reader, Command *command) {
    Tokens folder;
    latex_take_sign(reader, '*');
    if (latex_take_group(reader, "{}", &folder)) {
        include(reader, command, path_named(reader->state, folder));
    }
}

static void mention_package(LatexState *state, Tokens name, const char *ending) {
    Mention mention = file_mention(state, MENTION_PACKAGE, name);
    if (mention.name.size > 0) {
        state->scan->signs.uses_biblatex |= slice_starts(mention.name, "biblatex") &&
                                            !state->in_package && state->certainty != DOUBTFUL;
        state->loads_biblatex |= slice_is(mention.name, "biblatex") && !state->in_package;
        mention.certainty = less_certain(mention.certainty, CONDITIONAL);
        mention.name = slice_of(
            arena_format(state->scan->arena, "%.*s.%s", SLICE_PRINTF(mention.name), ending));
        state->scan->take(state->scan->user, &mention);
    }
}

// A subfile has a class, but is part of another document.
void latex_use_class(Reader *reader, Command *command) {
    (void)command;
    LatexState *state = reader->state;
    Tokens name;
    latex_skip_options(reader);
    if (latex_take_group(reader, "{}", &name)) {
        state->scan->signs.is_document |= !slice_is(name.text, "subfiles");
        state->in_preamble = true;
        mention_package(state, name, "cls");
    }
}

void latex_use_packages(Reader *reader, Command *command) {
    (void)command;
    Tokens names = {0};
    latex_skip_options(reader);
    latex_take_group(reader, "{}", &names);
    while (names.text.size > 0) {
        mention_package(reader->state, (Tokens){latex_take_item(&names.text), names.call}, "sty");
    }
}

static void use_list(LatexState *state, Tokens names) {
    state->scan->signs.lists += state->certainty != DOUBTFUL && !state->in_package;
    mention_files(state, MENTION_BIBLIOGRAPHY, names);
}

// With biblatex, each \bibliography adds to the same list.
void latex_use_bibliography(Reader *reader, Command *command) {
    Tokens names;
    if (!latex_take_group(reader, "{}", &names)) {
        return;
    }
    if (reader->state->scan->signs.uses_biblatex || slice_is(command->name, "nobibliography")) {
        mention_files(reader->state, MENTION_BIBLIOGRAPHY, names);
    } else {
        use_list(reader->state, names);
    }
}

void latex_use_resource(Reader *reader, Command *command) {
    Tokens name;
    latex_skip_options(reader);
    if (latex_take_group(reader, "{}", &name)) {
        LatexState *state = reader->state;
        Mention mention = file_mention(state, MENTION_BIBLIOGRAPHY, name);
        state->scan->signs.uses_biblatex |= state->certainty != DOUBTFUL && mention.name.size > 0;
        state->scan->signs.lists += slice_is(command->name, "addsectionbib");
        state->scan->take(state->scan->user, &mention);
        if (state->loads_biblatex && mention.name.size > 0 && mention.certainty == CERTAIN &&
            slice_find_byte(mention.name, '.') == NOT_FOUND) {
            mention.kind = MENTION_NO_ENDING;
            state->scan->take(state->scan->user, &mention);
        }
    }
}

// A section with files of its own: \newrefsection[a.bib], \putbib[a].
void latex_use_own_files(Reader *reader, Command *command) {
    (void)command;
    Tokens names;
    if (latex_take_group(reader, "[]", &names)) {
        use_list(reader->state, names);
    }
}

void latex_use_biblatex(Reader *reader, Command *command) {
    (void)command;
    LatexState *state = reader->state;
    state->scan->signs.uses_biblatex |= state->certainty != DOUBTFUL && !state->in_package;
}

// {{chapters/}{tables/}}
void latex_add_folders(LatexState *state, Tokens folders) {
    Reader reader = {state, folders.text, folders.call, NULL};
    for (Tokens folder; latex_take_group(&reader, "{}", &folder);) {
        Mention mention = file_mention(state, MENTION_FOLDER, folder);
        state->scan->take(state->scan->user, &mention);
    }
}
