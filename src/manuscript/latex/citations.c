// The commands that cite keys, and those that define them.
#include "manuscript/latex/scanner.h"

static void mention_key(LatexState *state, Mention mention, Tokens key) {
    mention.text = key.text;
    for (Slice keys = latex_expand(state, (Tokens){mention.text, key.call}); keys.size > 0;) {
        mention.name = slice_trim(slice_split(&keys, ','));
        if (slice_is(mention.name, "*")) {
            state->scan->signs.cites_all |= mention.kind == MENTION_CITATION && !state->in_package;
        } else if (mention.name.size > 0) {
            state->scan->take(state->scan->user, &mention);
        }
    }
}

// mcite and REVTeX merge "*key" with the citation before it, and REVTeX has "[See ][ too]key".
static void skip_prefixes(LatexState *state, Slice *list) {
    Reader reader = {state, *list, NULL, NULL};
    latex_take_sign(&reader, '*');
    latex_skip_options(&reader);
    Slice rest = reader.rest;
    if (latex_take_item(&rest).size > 0) {
        *list = reader.rest;
    }
}

static void mention_keys(LatexState *state, MentionKind kind, Certainty certainty, Tokens list) {
    Mention mention = {.kind = kind, .certainty = less_certain(certainty, state->certainty)};
    scan_spend(state->scan, list.text.size);
    while (list.text.size > 0 && !state->scan->is_exhausted) {
        if (kind == MENTION_CITATION) {
            skip_prefixes(state, &list.text);
        }
        Tokens item = {latex_take_item(&list.text), list.call};
        const Tokens *argument = latex_argument_of(item);
        if (argument) {
            mention_keys(state, kind, certainty, *argument);
        } else {
            mention_key(state, mention, item);
        }
    }
}

// The next argument in braces. The notes before it may cite too.
static bool take_past_notes(Reader *reader, Tokens *argument) {
    latex_take_sign(reader, '*');
    while (latex_take_group(reader, "[]", argument) || latex_take_group(reader, "<>", argument)) {
        latex_read_tokens(reader->state, *argument, CERTAIN);
    }
    return latex_take_group(reader, "{}", argument);
}

static bool cite(Reader *reader, Command *command, Certainty certainty) {
    Tokens keys;
    bool has_volume = slice_find_folded(command->name, "volcite") != NOT_FOUND;
    if ((has_volume && !take_past_notes(reader, &keys)) || !take_past_notes(reader, &keys)) {
        return false;
    }
    mention_keys(reader->state, MENTION_CITATION, certainty, keys);
    return true;
}

void latex_cite(Reader *reader, Command *command) {
    cite(reader, command, CERTAIN);
}

void latex_cite_several(Reader *reader, Command *command) {
    Tokens note;
    while (latex_take_group(reader, "()", &note)) {
    }
    while (cite(reader, command, CERTAIN)) {
    }
}

// Any other command with "cite" in its name. What follows it is still read as text.
void latex_cite_perhaps(Reader *reader, Command *command) {
    (void)command;
    Reader ahead = {reader->state, reader->rest, reader->call, NULL};
    Tokens keys;
    latex_skip_options(&ahead);
    if (latex_take_group(&ahead, "{}", &keys)) {
        mention_keys(reader->state, MENTION_CITATION, DOUBTFUL, keys);
    }
}

// REVTeX, achemso and biblatex cite entries from a file that they write themselves.
static bool is_generated(Slice key) {
    return slice_ends_folded(key, "control") ||
           (slice_skip(&key, "note") && slice_all(key, is_digit));
}

// Newer versions of biblatex write the number of the section first.
void latex_cite_from_aux(Reader *reader, Command *command) {
    Tokens keys;
    if (!latex_take_group(reader, "{}", &keys)) {
        return;
    }
    bool is_biblatex = !slice_is(command->name, "citation");
    reader->state->scan->signs.uses_biblatex |= is_biblatex && !reader->state->in_package;
    if (is_biblatex && slice_at(reader->rest, 0) == '{') {
        latex_take_group(reader, "{}", &keys);
    }
    mention_keys(reader->state, MENTION_CITATION,
                 !is_biblatex && is_generated(keys.text) ? DOUBTFUL : CERTAIN, keys);
}

void latex_define_entry(Reader *reader, Command *command) {
    Tokens key;
    // \harvarditem{authors}{year}{key}
    size_t groups = slice_is(command->name, "harvarditem") ? 3 : 1;
    for (latex_skip_options(reader); groups > 0 && latex_take_group(reader, "{}", &key); groups--) {
    }
    if (groups == 0) {
        mention_keys(reader->state, MENTION_ENTRY, CERTAIN, key);
    }
}

void latex_define_set(Reader *reader, Command *command) {
    Tokens key;
    if (latex_take_group(reader, "{}", &key)) {
        mention_keys(reader->state, MENTION_LABEL, CERTAIN, key);
        latex_cite(reader, command);
    }
}

// multibib's \newcites{web}{Sites} makes \citeweb, \bibliographyweb and their kin.
void latex_define_cites(Reader *reader, Command *command) {
    (void)command;
    static const char *const MADE[] = {"cite",    "citep",  "citet",       "citealp",
                                       "citealt", "nocite", "bibliography"};
    LatexState *state = reader->state;
    Tokens names = {0};
    latex_take_group(reader, "{}", &names);
    while (names.text.size > 0) {
        Slice ending = latex_take_item(&names.text);
        for (size_t i = 0; i < COUNT(MADE); i++) {
            const Command *model = table_get(&state->commands, slice_of(MADE[i]));
            char *name = arena_format(state->scan->arena, "%s%.*s", MADE[i], SLICE_PRINTF(ending));
            latex_define(state, slice_of(name), *model);
        }
    }
}

void latex_cite_outside(Reader *reader, Command *command) {
    (void)command;
    reader->state->scan->signs.has_outside_keys = true;
}
