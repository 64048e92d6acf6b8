// Reads the items of a thebibliography environment, in a .bbl file or in any LaTeX document.
#include "parse/bbl/description.h"
#include "parse/bbl/identifiers.h"
#include "parse/bbl/source.h"
#include "parse/damage.h"
#include "parse/surroundings.h"
#include "parse/whole_file.h"
#include "value/word.h"

typedef enum { MARK_NONE, MARK_BEGIN, MARK_ITEM, MARK_END } MarkKind;

// A command that gives the bibliography its structure. MARK_NONE is the end of the document.
typedef struct {
    MarkKind kind;
    Slice command;
} Mark;

static void skip_environment(Slice *text, Slice name) {
    for (size_t at; (at = slice_find(*text, "\\end{")) != NOT_FOUND;) {
        *text = slice_from(*text, at + strlen("\\end{"));
        if (slice_equals(slice_head(*text, name.size), name)) {
            return;
        }
    }
    *text = slice_from(*text, text->size);
}

static void skip_false_branch(Slice *text) {
    size_t depth = 1;
    for (Slice command; depth > 0 && bbl_take_command(text, &command);) {
        depth += word_is_listed(
            command, "\\if \\ifx \\ifnum \\ifdim \\ifdefined \\iftrue \\iffalse \\ifmmode");
        depth -= slice_is(command, "\\fi") || (depth == 1 && slice_is(command, "\\else"));
    }
}

static bool is_name_byte(char c) {
    return is_letter(c) || c == '*';
}

static Slice take_environment_name(Slice *text) {
    *text = without_leading_space(*text);
    Slice name = slice_skip(text, "{") ? slice_take_while(text, is_name_byte) : SLICE("");
    slice_skip(text, "}");
    return name;
}

// A definition may mention \bibitem, with a parameter for its key or with none.
static bool begins_item(Slice command, Slice after) {
    if (!slice_is(command, "\\bibitem") && !slice_is(command, "\\harvarditem")) {
        return false;
    }
    bbl_skip_space(&after);
    return (slice_skip(&after, "{") || slice_skip(&after, "[")) && slice_at(after, 0) != '#';
}

// After \let\ifsomething, \iffalse is a name and not a condition.
static bool is_assigned(Slice previous, Slice command) {
    return slice_starts(previous, "\\if") && command.data - slice_end(previous) <= 1;
}

static Mark take_mark(Slice *text) {
    Slice previous = SLICE("");
    for (Slice command; bbl_take_command(text, &command); previous = command) {
        bool begins = slice_is(command, "\\begin");
        if (begins || slice_is(command, "\\end")) {
            Slice name = take_environment_name(text);
            if (slice_ends(name, "thebibliography")) {
                return (Mark){begins ? MARK_BEGIN : MARK_END,
                              slice_between(command.data, text->data)};
            }
            if (!begins && slice_is(name, "document")) {
                return (Mark){MARK_NONE, slice_head(command, 0)};
            }
            if (begins && word_is_listed(name, "verbatim verbatim* lstlisting minted comment")) {
                skip_environment(text, name);
            }
        } else if (slice_is(command, "\\iffalse") && !is_assigned(previous, command)) {
            skip_false_branch(text);
        } else if (begins_item(command, *text)) {
            return (Mark){MARK_ITEM, command};
        }
    }
    return (Mark){MARK_NONE, *text};
}

static bool take_key(Slice command, Slice *text, Slice *key) {
    Slice label;
    bbl_take_argument(text, '[', &label);
    if (slice_is(command, "\\harvarditem")) {
        bbl_take_argument(text, '{', &label);
        bbl_take_argument(text, '{', &label);
    }
    return bbl_take_argument(text, '{', key);
}

static void add_cuts(BblReader *reader, Field citation) {
    Cuts cuts = {0};
    find_identifiers(citation.value, &cuts);
    find_description(citation.value, &cuts);
    for (size_t i = 0; i < cuts.count; i++) {
        Cut cut = cuts.items[i];
        Slice source = batch_source(reader->tree.batch, field_span_of(&citation, cut.text));
        Field *field = bbl_add_field(reader, reader->entry, slice_of(cut.name), source);
        if (cut.value) {
            bbl_replace_value(reader, field, slice_of(cut.value));
        }
    }
}

// A conflict that was resolved by hand may have left a marker, which would be printed.
static void report_stray_marker(BblReader *reader, Slice text) {
    while (text.size > 0 && !reader->tree.batch->failure) {
        Slice line = slice_take_line(&text);
        if (slice_starts(line, ">>>>>>> ") || slice_is(line, "=======")) {
            bbl_report(reader, NULL, line, line, "this line is left from a merge conflict");
            return;
        }
    }
}

static void read_item(BblReader *reader, Slice command, const char *end, const char *list_start) {
    Slice source = without_trailing_space(slice_between(command.data, end));
    Slice text = slice_from(source, command.size);
    Slice key;
    if (!take_key(command, &text, &key)) {
        bbl_report(reader, NULL, command, source,
                   "this item has no key in braces, or its label or key is never closed");
        return;
    }
    Span span = batch_span(reader->tree.batch, source);
    tree_open_record(&reader->tree, reader->entry, span.start);
    bbl_add_field(reader, reader->entry, SLICE("key"), key);
    const char *brace = bbl_lone_brace(text);
    const Field *citation =
        brace ? NULL : bbl_add_field(reader, reader->entry, SLICE("text"), text);
    if (citation) {
        add_cuts(reader, *citation);
    }
    Record *record = tree_close_record(&reader->tree, span.end, !brace);
    record->type_name = record->type_name.size > 0 ? record->type_name : SLICE("bibitem");
    if (brace) {
        bbl_report(reader, record, (Slice){brace, 1}, text,
                   *brace == '{' ? "this brace is not closed within its item"
                                 : "this brace closes nothing in its item");
    }
    bbl_keep(reader, record, list_start);
}

static void parse(Batch *batch) {
    BblReader reader = bbl_reader_new(batch);
    Slice rest = batch->text;
    Slice opening = {0}; // of the environment that is being read
    const char *list_start = rest.data;
    Slice lists = {0}; // from the first mark to the last; a listing elsewhere may show a conflict
    for (Mark mark = take_mark(&rest); !batch->failure;) {
        if (mark.kind == MARK_NONE) {
            if (opening.data) {
                bbl_report(&reader, NULL, opening, slice_head(mark.command, 0),
                           "this bibliography is never ended");
            }
            break;
        }
        Mark next = take_mark(&rest);
        lists = slice_between(lists.data ? lists.data : mark.command.data,
                              mark.kind == MARK_END ? slice_end(mark.command) : next.command.data);
        if (mark.kind == MARK_ITEM) {
            read_item(&reader, mark.command, next.command.data, list_start);
        } else {
            opening = mark.kind == MARK_BEGIN ? mark.command : (Slice){0};
            list_start = mark.command.data;
        }
        mark = next;
    }
    refuse_hidden_damage(batch, lists);
    report_stray_marker(&reader, lists);
    bbl_reader_free(&reader);
}

// In a folder, a .bbl file is made from a .bib file that is checked in its place.
static bool claims(Slice head, const char *path, Trust trust) {
    (void)path;
    char first = slice_at(without_leading_space(head), 0);
    Mark mark = {.kind =
                     trust == NAMED_BY_USER && first != '<' && first != '[' ? MARK_END : MARK_NONE};
    while (mark.kind != MARK_NONE && mark.kind != MARK_ITEM) {
        mark = take_mark(&head);
    }
    return mark.kind == MARK_ITEM;
}

static bool read_file(void *input, Batch *batch) {
    whole_file_read(input, batch, parse);
    return false;
}

const Syntax BIBITEM_SYNTAX = {
    .name = "bibitem",
    .claims = claims,
    .open = whole_file_open,
    .read = read_file,
    .close = whole_file_close,
    .editing = &BBL_EDITING,
};
