#include "manuscript/mentions.h"

#include "base/scan.h"

// An argument that is longer than this was never closed.
enum { LONGEST_ARGUMENT = 64 << 10, LONGEST_OPTION = 2 << 10 };

// Of LaTeX, natbib, biblatex, apacite, chicago, harvard and csquotes, and of .aux files. Each also
// stands for its capitalised form, and for biblatex's plural, which takes several lists of keys.
static const char CITING[] =
    " cite nocite citation abx@aux@cite citep citet citealp citealt citeauthor citefullauthor "
    "citeyear citeyearpar citenum citetalias citepalias parencite footcite footcitetext textcite "
    "smartcite supercite autocite citetitle citedate citeurl fullcite footfullcite notecite "
    "pnotecite fnotecite citename citelist citefield volcite pvolcite fvolcite ftvolcite svolcite "
    "tvolcite avolcite citea citen citenp citeanp citeyearnp citeauthornp shortcite shortcitea "
    "shortciten shortcitenp fullcitea citeasnoun possessivecite citeaffixed onlinecite bibentry "
    "textcquote blockcquote ";
static const char INCLUDING[] = " input include subfile subfileinclude @input inputiffileexists ";
static const char IMPORTING[] =
    " import subimport inputfrom subinputfrom includefrom subincludefrom ";
static const char VERBATIM[] = " verbatim verbatim* lstlisting minted comment ";

// Whether one of these lists holds the word, in either case.
static bool is_among(Slice word, const char *list) {
    for (Slice rest = slice_of(list + 1); rest.size > 0;) {
        if (slice_equals_folded(slice_split(&rest, ' '), word)) {
            return true;
        }
    }
    return false;
}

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

// Moves an argument between these delimiters out of `text`, if one comes next.
static bool take_argument(Slice *text, const char delimiters[static 2], Slice *argument) {
    Slice rest = *text;
    skip_spaces_and_comments(&rest);
    if (slice_at(rest, 0) != delimiters[0]) {
        return false;
    }
    size_t limit = smaller(rest.size, delimiters[0] == '{' ? LONGEST_ARGUMENT : LONGEST_OPTION);
    for (size_t i = 1, depth = 0; i < limit; i++) {
        if (rest.data[i] == delimiters[1] && depth == 0) {
            *argument = slice_part(rest, 1, i);
            *text = slice_from(rest, i + 1);
            return true;
        }
        depth += rest.data[i] == '{';
        depth -= rest.data[i] == '}' && depth > 0;
        i += rest.data[i] == '\\';
    }
    *text = slice_from(rest, limit);
    return false;
}

// The next argument in braces, past any notes in brackets.
static bool take_main_argument(Slice *text, Slice *argument) {
    while (take_argument(text, "[]", argument) || take_argument(text, "<>", argument)) {
    }
    return take_argument(text, "{}", argument);
}

static void add_keys(Slice list, MentionKind kind, Mentions *found) {
    for (skip_spaces_and_comments(&list); list.size > 0; skip_spaces_and_comments(&list)) {
        const char *end = scan_to(list.data, slice_end(list), ',', '%', ',');
        Slice key = slice_trim(slice_between(list.data, end));
        list = slice_between(end, slice_end(list));
        slice_skip(&list, ",");
        // mcite and REVTeX merge "*key" with the citation before it.
        key = slice_from(key, key.size > 1 && key.data[0] == '*');
        bool is_literal = scan_to(key.data, slice_end(key), '#', '\\', '{') == slice_end(key);
        if (key.size > 0 && is_literal) {
            LIST_PUSH(found, (Mention){.kind = kind, .text = key});
        }
    }
}

// REVTeX, achemso and biblatex cite entries from a file that they write themselves.
static bool is_generated(Slice key) {
    return slice_ends_folded(key, "control") ||
           (slice_skip(&key, "note") && slice_all(key, is_digit));
}

static void read_citation(Slice *text, Slice command, bool is_plural, Mentions *found) {
    Slice argument;
    while (is_plural && take_argument(text, "()", &argument)) {
    }
    bool has_volume = slice_find_folded(command, "volcite") != NOT_FOUND;
    do {
        if ((has_volume && !take_main_argument(text, &argument)) ||
            !take_main_argument(text, &argument)) {
            return;
        }
        // Newer versions of biblatex write the number of the section first.
        if (slice_is(command, "abx@aux@cite") && slice_at(*text, 0) == '{') {
            take_argument(text, "{}", &argument);
        }
        bool is_doubtful = slice_is(command, "citation") && is_generated(argument);
        add_keys(argument, is_doubtful ? MENTION_GUESS : MENTION_CITATION, found);
    } while (is_plural);
}

static bool is_file_name_byte(char c) {
    return !is_space(c) && c != '%' && c != '}' && c != '\\';
}

static void read_include(Slice *text, bool has_folder, Mentions *found) {
    Mention mention = {.kind = MENTION_INCLUDE};
    if (has_folder && !take_argument(text, "{}", &mention.folder)) {
        return;
    }
    if (!take_argument(text, "{}", &mention.text)) {
        slice_take_while(text, is_space);
        mention.text = slice_take_while(text, is_file_name_byte);
    }
    mention.text = slice_trim(mention.text);
    if (mention.text.size > 0) {
        LIST_PUSH(found, mention);
    }
}

static void skip_past(Slice *text, const char *mark) {
    *text = slice_from(*text, slice_find(*text, mark));
    slice_skip(text, mark);
}

static void skip_environment(Slice *text, Slice name) {
    Slice ended = {0};
    while (text->size > 0 && !slice_equals(ended, name)) {
        skip_past(text, "\\end{");
        ended = slice_head(*text, name.size);
    }
}

// Text that TeX does not run. Returns whether the command began any.
static bool skip_inert_text(Slice *text, Slice command) {
    Slice argument;
    if (slice_is(command, "verb") && text->size > 0) {
        const char *end = scan_to(text->data + 1, slice_end(*text), text->data[0], '\n', '\r');
        *text = slice_from(slice_between(end, slice_end(*text)), 1);
    } else if (slice_is(command, "url") || slice_is(command, "href")) {
        take_argument(text, "{}", &argument);
    } else if (slice_is(command, "begin")) {
        if (take_argument(text, "{}", &argument) && is_among(argument, VERBATIM)) {
            skip_environment(text, argument);
        }
    } else if (slice_is(command, "end") && slice_starts(*text, "{document}")) {
        *text = slice_from(*text, text->size);
    } else {
        return false;
    }
    return true;
}

static void read_command(Slice *text, Slice command, Mentions *found) {
    Slice argument;
    Slice singular = slice_head(command, command.size - (slice_last(command) == 's'));
    if (is_among(singular, CITING)) {
        read_citation(text, singular, singular.size < command.size, found);
    } else if (is_among(command, INCLUDING) || is_among(command, IMPORTING)) {
        read_include(text, is_among(command, IMPORTING), found);
    } else if (slice_is(command, "bibitem") && take_main_argument(text, &argument)) {
        add_keys(argument, MENTION_BIBITEM, found);
    } else if (slice_find_folded(command, "cite") != NOT_FOUND && !slice_is(command, "bibcite")) {
        Slice rest = *text;
        if (take_main_argument(&rest, &argument)) {
            add_keys(argument, MENTION_GUESS, found);
        }
    }
}

// What follows \iffalse may or may not be run, since only TeX can match it with its \fi.
static void doubt_citations(Mentions *found, size_t first) {
    for (size_t i = first; i < found->count; i++) {
        if (found->items[i].kind == MENTION_CITATION) {
            found->items[i].kind = MENTION_GUESS;
        }
    }
}

void mentions_in_tex(Slice text, Mentions *found) {
    size_t first_doubtful = NOT_FOUND;
    while (text.size > 0) {
        text = slice_between(scan_to(text.data, slice_end(text), '\\', '%', '%'), slice_end(text));
        if (!slice_skip(&text, "\\")) {
            slice_take_line(&text);
            continue;
        }
        Slice command = slice_take_while(&text, is_command_byte);
        if (command.size == 0) {
            text = slice_from(text, 1);
            continue;
        }
        slice_skip(&text, "*");
        if (slice_is(command, "iffalse")) {
            first_doubtful = smaller(first_doubtful, found->count);
        } else if (slice_is(command, "fi") || slice_is(command, "else")) {
            doubt_citations(found, first_doubtful);
            first_doubtful = NOT_FOUND;
        } else if (!skip_inert_text(&text, command)) {
            read_command(&text, command, found);
        }
    }
}

// <bcf:citekey order="1">key</bcf:citekey>, or a set: <bcf:citekey type="set" members="a,b">.
void mentions_in_bcf(Slice text, Mentions *found) {
    for (skip_past(&text, "<bcf:citekey"); text.size > 0; skip_past(&text, "<bcf:citekey")) {
        Slice attributes = slice_split(&text, '>');
        if (!is_space(slice_at(attributes, 0)) && attributes.size > 0) {
            continue;
        }
        Slice key = slice_split(&text, '<');
        bool is_set = slice_find(attributes, "members=\"") != NOT_FOUND;
        add_keys(key, is_set ? MENTION_BIBITEM : MENTION_CITATION, found);
        skip_past(&attributes, "members=\"");
        add_keys(slice_split(&attributes, '"'), MENTION_CITATION, found);
    }
}
