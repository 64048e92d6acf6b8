// Reads the .bbl file that biber or bibtex writes for biblatex, whose entries keep their fields:
//
//     \entry{key}{type}{} \name{author}{1}{}{{{hash=…}{family={Berg}}}} \field{title}{Moss}
//     \endentry
#include "parse/bbl/source.h"
#include "parse/surroundings.h"
#include "parse/whole_file.h"

// The last of the arguments that follow; or, if one is never closed, an empty slice.
static Slice take_last_argument(Slice *text) {
    Slice last = slice_head(*text, 0);
    while (bbl_take_argument(text, '{', &last)) {
    }
    return last;
}

// Before format 2.6, a name's parts came in this order, each followed by its initials.
static void add_parts_in_order(BblReader *reader, const FieldSpec *person, Slice parts) {
    static const Slice NAMES[] = {SLICE_INIT("family"), SLICE_INIT("given"), SLICE_INIT("prefix"),
                                  SLICE_INIT("suffix")};
    Slice part;
    Slice initials;
    for (size_t i = 0; i < COUNT(NAMES) && bbl_take_argument(&parts, '{', &part) &&
                       bbl_take_argument(&parts, '{', &initials);
         i++) {
        if (part.size > 0) {
            bbl_add_field(reader, person, NAMES[i], part);
        }
    }
}

static void add_named_parts(BblReader *reader, const FieldSpec *person, Slice parts) {
    for (bbl_skip_space(&parts); parts.size > 0; bbl_skip_space(&parts)) {
        Slice name = slice_take_while(&parts, is_letter);
        Slice value;
        if (slice_skip(&parts, "=") && bbl_take_argument(&parts, '{', &value) && value.size > 0) {
            bbl_add_field(reader, person, name, value);
        }
        slice_split(&parts, ',');
    }
}

static void add_names(BblReader *reader, Slice name, Slice list) {
    Tree *tree = &reader->tree;
    const FieldSpec *person = tree_member(tree, reader->entry, name);
    for (Slice whole; person && !tree_is_full(tree) && bbl_take_argument(&list, '{', &whole);) {
        Span span = batch_span(tree->batch, whole);
        tree_open_group(tree, person, name, span.start)->flags |= FIELD_DERIVED;
        Slice options;
        Slice first;
        bbl_take_argument(&whole, '{', &options);
        Slice rest = whole;
        if (bbl_take_argument(&rest, '{', &first) && slice_find(first, "={") != NOT_FOUND) {
            add_named_parts(reader, person, first);
        } else {
            add_parts_in_order(reader, person, whole);
        }
        tree_close_group(tree, span.end, true);
    }
}

// The value stands on lines that begin with "\verb ", and is taken letter by letter.
static void add_verbatim(BblReader *reader, Slice name, Slice *text) {
    Builder *builder = &reader->tree.builder;
    Field *field = bbl_add_field(reader, reader->entry, name, slice_head(*text, 0));
    builder_begin_value(builder);
    for (slice_take_while(text, is_space); slice_skip(text, "\\verb ");
         slice_take_while(text, is_space)) {
        Slice line = without_trailing_space(slice_take_line(text));
        Span span = batch_span(reader->tree.batch, line);
        if (field) {
            field->span = field->whole =
                (Span){builder->text.size > 0 ? field->span.start : span.start, span.end};
            builder_add_text(builder, line, span, false);
        }
    }
    if (field) {
        builder_finish_value(builder, field);
    }
}

static void read_member(BblReader *reader, Slice command, Slice *text) {
    Slice name;
    if (!bbl_take_argument(text, '{', &name)) {
        return;
    }
    if (slice_is(command, "\\verb")) {
        add_verbatim(reader, name, text);
        return;
    }
    Slice value = take_last_argument(text);
    if (slice_is(command, "\\field") && value.size > 0) {
        bbl_add_field(reader, reader->entry, name, value);
    } else if (slice_is(command, "\\name")) {
        add_names(reader, name, value);
    } else if (slice_is(command, "\\list")) {
        for (Slice item; bbl_take_argument(&value, '{', &item);) {
            bbl_add_field(reader, reader->entry, name, item);
        }
    } else if (slice_is(command, "\\true") && slice_is(name, "moreauthor")) {
        bbl_replace_value(reader, bbl_add_field(reader, reader->entry, SLICE("moreauthor"), name),
                          SLICE("others"));
    }
}

// Verbatim lines may hold anything, so commands are looked for only where a line or a member ends.
static bool read_members(BblReader *reader, Slice text) {
    for (bbl_skip_space(&text); text.size > 0; bbl_skip_space(&text)) {
        const char *start = text.data;
        if (!slice_skip(&text, "\\")) {
            return false;
        }
        slice_take_while(&text, is_letter);
        Slice command = slice_between(start, text.data);
        if (slice_is(command, "\\endentry")) {
            return true;
        }
        if (slice_is(command, "\\lverb") || (slice_is(command, "\\warn"))) {
            slice_take_line(&text);
        } else {
            read_member(reader, command, &text);
        }
    }
    return false;
}

static void read_entry(BblReader *reader, Slice source, const char *list_start) {
    Span span = batch_span(reader->tree.batch, source);
    tree_open_record(&reader->tree, reader->entry, span.start);
    Slice rest = slice_from(source, strlen("\\entry"));
    Slice key;
    Slice type;
    bool whole = bbl_take_argument(&rest, '{', &key) && bbl_take_argument(&rest, '{', &type);
    if (whole) {
        bbl_add_field(reader, reader->entry, SLICE("entrykey"), key);
        bbl_add_field(reader, reader->entry, SLICE("entrytype"), type);
        take_last_argument(&rest);
        whole = read_members(reader, rest);
    }
    Record *record = tree_close_record(&reader->tree, span.end, whole);
    if (!whole) {
        bbl_report(reader, record, slice_head(source, strlen("\\entry")), source,
                   "this entry cannot be read up to its \\endentry: it is cut off, or a brace or a "
                   "bare % upsets it");
    }
    bbl_keep(reader, record, list_start);
}

static bool is_boundary(Slice line) {
    return slice_starts(line, "\\entry{") || slice_starts(line, "\\endinput");
}

static void parse(Batch *batch) {
    BblReader reader = bbl_reader_new(batch);
    const char *entry = NULL;
    bool is_complete = false;
    for (Slice rest = batch->text; !batch->failure && (rest.size > 0 || entry);) {
        Slice line = slice_trim(slice_take_line(&rest));
        bool is_end = slice_starts(line, "\\endentry") || (rest.size == 0 && !is_boundary(line));
        if (entry && (is_end || is_boundary(line))) {
            // biber never writes a key twice in one list.
            read_entry(&reader, slice_between(entry, is_end ? slice_end(line) : line.data), entry);
            is_complete = !slice_starts(line, "\\endentry");
            entry = NULL;
        }
        entry = slice_starts(line, "\\entry{") ? line.data : entry;
        is_complete = !entry && (is_complete || slice_starts(line, "\\endinput"));
    }
    if (!is_complete && !batch->failure) {
        Slice end = slice_from(batch->text, without_trailing_space(batch->text).size);
        bbl_report(&reader, NULL, slice_head(end, 0), slice_head(end, 0),
                   "the file is cut off: it does not end with \\endinput");
    }
    bbl_reader_free(&reader);
}

// It is made from a .bib file, which a run on the folder checks in its place.
static bool claims(Slice head, const char *path, Trust trust) {
    (void)path;
    return trust == NAMED_BY_USER &&
           slice_starts(without_leading_space(head), "% $ biblatex auxiliary file $");
}

static bool read_file(void *input, Batch *batch) {
    whole_file_read(input, batch, parse);
    return false;
}

const Syntax BIBLATEX_BBL_SYNTAX = {
    .name = "biblatex-bbl",
    .claims = claims,
    .open = whole_file_open,
    .read = read_file,
    .close = whole_file_close,
    .editing = &BBL_EDITING,
    .skips_prose = true,
};
