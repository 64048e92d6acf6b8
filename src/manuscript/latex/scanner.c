// Goes through TeX, and hands each command that matters to its handler.
#include "manuscript/latex/scanner.h"

#include "base/scan.h"

enum { DEEPEST = 96 };

static const struct {
    Handler handler;
    const char *names;
} BUILT_IN[] = {
    // Of LaTeX, natbib, biblatex, apacite, chicago, harvard, csquotes and some journals' styles.
    // Each also stands for its capitalised form and for biblatex's plural.
    {latex_cite,
     "cite nocite citep citet citealp citealt citeauthor citefullauthor citeyear citeyearpar "
     "citenum citetalias citepalias parencite footcite footcitetext textcite smartcite supercite "
     "autocite citetitle citedate citeurl fullcite footfullcite notecite pnotecite fnotecite "
     "citename citelist citefield volcite pvolcite fvolcite ftvolcite svolcite tvolcite avolcite "
     "citeA citeN citeNP citeANP citeyearNP citeauthorNP citen shortcite shortciteA shortciteN "
     "shortciteNP fullciteA citeasnoun possessivecite citeaffixed onlinecite citeonline newcite "
     "citeposs bibentry textcquote blockcquote"},
    {latex_cite_from_aux, "citation abx@aux@cite"},
    {latex_define_entry, "bibitem harvarditem"},
    {latex_define_set, "defbibentryset"},
    {latex_define_cites, "newcites"},
    {latex_cite_outside, "externalcitedocument"},
    {latex_include,
     "input include subfile subfileinclude includestandalone @input InputIfFileExists"},
    {latex_import, "import subimport inputfrom subinputfrom includefrom subincludefrom"},
    {latex_use_class, "documentclass documentstyle LoadClass"},
    {latex_use_packages, "usepackage RequirePackage"},
    {latex_use_bibliography, "bibliography nobibliography defaultbibliography bibdata"},
    {latex_use_resource, "addbibresource addglobalbib addsectionbib"},
    {latex_use_own_files, "newrefsection putbib"},
    {latex_use_biblatex, "printbibliography"},
    {latex_new_command, "newcommand renewcommand providecommand DeclareRobustCommand newrobustcmd"},
    {latex_new_document_command, "NewDocumentCommand RenewDocumentCommand ProvideDocumentCommand "
                                 "DeclareDocumentCommand"},
    {latex_def, "def gdef edef xdef"},
    {latex_let, "let"},
    {latex_new_environment, "newenvironment renewenvironment"},
    {latex_new_switch, "newif"},
    {latex_if, "if iftrue iffalse ifx ifnum ifdim ifodd ifcase ifcat ifdefined ifcsname ifmmode "
               "ifvmode ifhmode ifinner ifvoid ifeof"},
    {latex_else, "else"},
    {latex_fi, "fi"},
    {latex_choose, "IfFileExists @ifundefined @ifpackageloaded @ifclassloaded nottoggle notbool"},
    {latex_begin, "begin"},
    {latex_end, "end"},
    {latex_end_input, "endinput"},
    {latex_verbatim, "verb Verb spverb lstinline mintinline mint url nolinkurl href detokenize "
                     "bibcite"},
    {latex_string, "string"},
    {latex_new_verbatim, "lstnewenvironment DefineVerbatimEnvironment CustomVerbatimEnvironment "
                         "newtcblisting NewTCBListing DeclareTCBListing excludecomment "
                         "excludeversion newminted"},
    {latex_short_verbatim, "MakeShortVerb DefineShortVerb lstMakeShortInline DeleteShortVerb "
                           "UndefineShortVerb lstDeleteShortInline"},
};

Command *latex_define(LatexState *state, Slice name, Command meaning) {
    TableSlot *slot = table_slot(&state->commands, name);
    Command *command = slot->value;
    if (command && (command->is_built_in || command->is_running)) {
        return NULL;
    }
    slot->value = command = command ? command : ARENA_NEW(state->scan->arena, Command, 1);
    *command = meaning;
    command->name = meaning.name.size > 0 ? meaning.name : name;
    return command;
}

static void define_variants(LatexState *state, Slice name) {
    Arena *arena = state->scan->arena;
    const char firsts[] = {name.data[0], to_upper(name.data[0])};
    for (size_t i = 0; i < COUNT(firsts); i++) {
        Slice plural =
            slice_of(arena_format(arena, "%c%.*ss", firsts[i], SLICE_PRINTF(slice_from(name, 1))));
        // Authors often give these names a meaning of their own.
        latex_define(state, plural, (Command){.handler = latex_cite_several});
        latex_define(state, slice_head(plural, name.size), (Command){.handler = latex_cite});
    }
}

static LatexState *state_of(Scan *scan) {
    if (scan->latex) {
        return scan->latex;
    }
    LatexState *state = scan->latex = ARENA_NEW(scan->arena, LatexState, 1);
    state->scan = scan;
    for (size_t i = 0; i < COUNT(BUILT_IN); i++) {
        for (Slice names = slice_of(BUILT_IN[i].names); names.size > 0;) {
            Slice name = slice_split(&names, ' ');
            latex_define(state, name,
                         (Command){.handler = BUILT_IN[i].handler, .is_built_in = true});
            if (BUILT_IN[i].handler == latex_cite) {
                define_variants(state, name);
            }
        }
    }
    return state;
}

static void read_command(Reader *reader) {
    Slice name = {0};
    latex_take_name(reader, &name);
    Command *command = table_get(&reader->state->commands, name);
    if (command && command->handler) {
        command->handler(reader, command);
    } else if (slice_starts(name, "if") && !slice_is(name, "iff")) {
        latex_if_perhaps(reader, &(Command){.name = name});
    } else if (name.size > 4 && slice_find_folded(name, "cite") != NOT_FOUND) {
        latex_cite_perhaps(reader, &(Command){.name = name});
    }
}

static void read_parameter(Reader *reader) {
    const Tokens *argument = latex_argument_of((Tokens){slice_head(reader->rest, 2), reader->call});
    reader->rest = slice_from(reader->rest, 2);
    if (argument) {
        latex_read_tokens(reader->state, *argument, CERTAIN);
    }
}

static void skip_plain_text(Reader *reader) {
    Slice rest = reader->rest;
    const char *end = scan_to(rest.data, slice_end(rest), '\\', '%', reader->call ? '#' : '%');
    char mark = reader->state->short_verbatim;
    end = mark ? scan_to(rest.data, end, mark, mark, mark) : end;
    reader->rest = slice_between(end, slice_end(rest));
}

void latex_read(Reader *reader) {
    LatexState *state = reader->state;
    state->scan->is_exhausted |= ++state->depth > DEEPEST;
    for (skip_plain_text(reader); reader->rest.size > 0 && !state->scan->is_exhausted;
         skip_plain_text(reader)) {
        char c = reader->rest.data[0];
        if (c == '\\') {
            read_command(reader);
        } else if (c == '%') {
            slice_take_line(&reader->rest);
        } else if (c == '#') {
            read_parameter(reader);
        } else {
            latex_skip_delimited(&reader->rest);
        }
    }
    state->depth--;
}

// A condition that is left open does not outlast the text.
void latex_read_tokens(LatexState *state, Tokens tokens, Certainty certainty) {
    Certainty around = state->certainty;
    size_t open = state->conditions.count;
    state->certainty = less_certain(around, certainty);
    if (scan_spend(state->scan, tokens.text.size + 1)) {
        latex_read(&(Reader){state, tokens.text, tokens.call, NULL});
    }
    state->conditions.count = smaller(state->conditions.count, open);
    state->certainty = around;
}

void scan_latex(Scan *scan, Slice text, Certainty certainty) {
    latex_read_tokens(state_of(scan), (Tokens){text, NULL}, certainty);
}

void scan_latex_package(Scan *scan, Slice text) {
    LatexState *state = state_of(scan);
    bool was_in_package = state->in_package;
    state->in_package = true;
    scan_latex(scan, text, CONDITIONAL);
    state->in_package = was_in_package;
}

void scan_end(Scan *scan) {
    if (scan->latex) {
        table_free(&scan->latex->commands);
        table_free(&scan->latex->verbatim_environments);
        LIST_FREE(&scan->latex->conditions);
        scan->latex = NULL;
    }
}
