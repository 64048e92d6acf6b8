#include "parse/bbl/source.h"

#include "parse/surroundings.h"
#include "value/tex.h"
#include "value/word.h"

static bool is_unspecial(char c) {
    return c != '\\' && c != '%' && c != '{' && c != '}' && c != ']';
}

static bool is_blank(char c) {
    return c == ' ' || c == '\t';
}

// "a 50% rise" is a slip rather than a comment, and has a rule of its own.
static bool is_percentage(const char *start, Slice sign) {
    size_t digits = 0;
    while (sign.data - digits > start && digits < 3 && is_digit(*(sign.data - digits - 1))) {
        digits++;
    }
    const char *number = sign.data - digits;
    return digits > 0 && digits < 3 && number > start && is_space(number[-1]) &&
           slice_at(sign, 1) == ' ' && is_letter(slice_at(sign, 2));
}

static void skip_comment(Slice *text) {
    slice_take_line(text);
    slice_take_while(text, is_blank);
}

void bbl_skip_space(Slice *text) {
    for (slice_take_while(text, is_space); slice_starts(*text, "%");
         slice_take_while(text, is_space)) {
        skip_comment(text);
    }
}

// In these, "%" begins no comment, unless it ends a line that BibTeX has wrapped.
static bool takes_address(Slice name) {
    return word_is_listed(name, "url href path doi nolinkurl burl showurl eprint");
}

static Slice take_command(Slice *text) {
    enum { LONGEST_ADDRESS = 4096 };
    const char *start = text->data;
    Slice name = tex_take_command(text);
    Slice command = slice_between(start, text->data);
    Slice rest = slice_head(*text, LONGEST_ADDRESS);
    if (slice_is(name, "verb") && !is_space(slice_at(rest, 0))) {
        tex_take_argument(&rest);
    } else if (takes_address(name) && slice_at(without_leading_space(rest), 0) == '{') {
        rest = without_leading_space(rest);
        Slice inside = slice_from(rest, 1);
        size_t end = slice_find_byte(inside, '}');
        bool is_simple =
            end != NOT_FOUND && slice_find_byte(slice_head(inside, end), '{') == NOT_FOUND;
        rest = is_simple ? slice_from(inside, end + 1) : *text;
    }
    *text = slice_between(rest.data, slice_end(*text));
    return command;
}

// Moves past the next command, brace or "]", and returns it. It is empty at the end.
static Slice take_token(Slice *text) {
    for (const char *start = text->data;;) {
        slice_take_while(text, is_unspecial);
        Slice token = slice_head(*text, 1);
        if (slice_is(token, "\\")) {
            return take_command(text);
        }
        if (slice_is(token, "%") && !is_percentage(start, *text)) {
            skip_comment(text);
            continue;
        }
        *text = slice_from(*text, 1);
        return token;
    }
}

bool bbl_take_command(Slice *text, Slice *command) {
    do {
        *command = take_token(text);
    } while (command->size > 0 && command->data[0] != '\\');
    return command->size > 0;
}

bool bbl_take_argument(Slice *text, char opening, Slice *inside) {
    Slice rest = *text;
    bbl_skip_space(&rest);
    if (slice_at(rest, 0) != opening) {
        return false;
    }
    const char *start = rest.data + 1;
    *text = slice_from(rest, 1);
    size_t depth = 0;
    for (Slice token; (token = take_token(text)).size > 0;) {
        if (depth == 0 && token.data[0] == (opening == '{' ? '}' : ']')) {
            *inside = slice_between(start, token.data);
            return true;
        }
        depth += token.data[0] == '{';
        depth -= token.data[0] == '}' && depth > 0;
    }
    return false;
}

const char *bbl_lone_brace(Slice text) {
    const char *outermost = NULL;
    size_t depth = 0;
    for (Slice token; (token = take_token(&text)).size > 0;) {
        if (token.data[0] == '{' && depth++ == 0) {
            outermost = token.data;
        } else if (token.data[0] == '}' && depth-- == 0) {
            return token.data;
        }
    }
    return depth > 0 ? outermost : NULL;
}

BblReader bbl_reader_new(Batch *batch) {
    BblReader reader = {.entry = batch->format->document};
    tree_begin(&reader.tree, batch);
    return reader;
}

// NULL for any other command.
static const char *delimiter_text(Slice command) {
    if (slice_starts(command, "\\bibnamedelim")) {
        return " ";
    }
    return slice_is(command, "\\bibrangedash")   ? "--"
           : slice_is(command, "\\bibrangessep") ? ", "
                                                 : NULL;
}

static bool is_literal(char c) {
    return c != '\\' && c != '%' && !is_space(c);
}

// Moves the next stretch out of `rest`, and returns what it stands for.
static Slice take_stretch(Slice source, Slice *rest, const char **address_end) {
    Slice before = *rest;
    if (slice_take_while(rest, is_space).size > 0) {
        bbl_skip_space(rest);
        return rest->size > 0 ? SLICE(" ") : SLICE("");
    }
    if (rest->data[0] == '%' && (rest->data < *address_end ? is_line_end(slice_at(*rest, 1))
                                                           : !is_percentage(source.data, *rest))) {
        skip_comment(rest);
        return SLICE("");
    }
    if (rest->data[0] == '\\' && rest->data >= *address_end) {
        Slice after = *rest;
        Slice command = take_command(&after);
        *address_end = after.data;
        *rest = slice_from(*rest, command.size);
        if (delimiter_text(command)) {
            slice_take_while(rest, is_space);
            return slice_of(delimiter_text(command));
        }
        return is_line_end(slice_last(command)) ? SLICE("\\ ") : command;
    }
    *rest = slice_from(*rest, 1);
    slice_take_while(rest, is_literal);
    return slice_between(before.data, rest->data);
}

static void set_value(BblReader *reader, Field *field, Slice source) {
    Builder *builder = &reader->tree.builder;
    bool is_address = field_role(field) == ROLE_URL || field_role(field) == ROLE_DOI;
    const char *address_end = is_address ? slice_end(source) : source.data;
    const char *unchanged = source.data; // where the text since the last change starts
    builder_begin_value(builder);
    for (Slice rest = source; rest.size > 0;) {
        const char *start = rest.data;
        Slice text = take_stretch(source, &rest, &address_end);
        Slice written = slice_between(start, rest.data);
        if (!slice_equals(text, written)) {
            Slice same = slice_between(unchanged, start);
            builder_add_text(builder, same, batch_span(reader->tree.batch, same), false);
            builder_add_text(builder, text, batch_span(reader->tree.batch, written), false);
            unchanged = rest.data;
        }
    }
    Slice same = slice_between(unchanged, slice_end(source));
    if (unchanged == source.data) {
        field->value = source;
    } else {
        builder_add_text(builder, same, batch_span(reader->tree.batch, same), false);
        builder_finish_value(builder, field);
    }
}

Field *bbl_add_field(BblReader *reader, const FieldSpec *outer, Slice name, Slice source) {
    const FieldSpec *spec = tree_member(&reader->tree, outer, name);
    if (!spec || tree_is_full(&reader->tree)) {
        return NULL;
    }
    if (source.size > MOST_VALUE_BYTES) {
        reader->tree.batch->failure = PAST_VALUE_LIMIT;
        return NULL;
    }
    bbl_skip_space(&source);
    source = slice_trim(source);
    Field *field = tree_add_value(&reader->tree, spec, name);
    field->span = field->whole = batch_span(reader->tree.batch, source);
    field->flags = FIELD_DERIVED;
    set_value(reader, field, source);
    return field;
}

void bbl_replace_value(BblReader *reader, Field *field, Slice value) {
    if (field) {
        builder_begin_value(&reader->tree.builder);
        builder_add_text(&reader->tree.builder, value, field->span, true);
        builder_finish_value(&reader->tree.builder, field);
    }
}

static Slice text_of(const Record *record) {
    const Field *text = record_field(record, ROLE_CITATION);
    return text ? text->value : SLICE("");
}

void bbl_keep(BblReader *reader, Record *record, const char *list_start) {
    Batch *batch = reader->tree.batch;
    reader->values += record->field_count + 1;
    if (reader->values > MOST_SMALL_FILE_VALUES) {
        batch->failure = PAST_SMALL_FILE_LIMIT;
    }
    const Record *first = table_get(&reader->keys, record->id);
    if (first && batch_source(batch, first->span).data < list_start &&
        slice_equals(text_of(first), text_of(record))) {
        return;
    }
    if (record->id.size > 0) {
        table_slot(&reader->keys, record->id)->value = record;
    }
    tree_keep(&reader->tree, record);
}

void bbl_report(BblReader *reader, const Record *record, Slice at, Slice unread,
                const char *message) {
    Batch *batch = reader->tree.batch;
    Finding *finding = report_span(&((Context){batch, record}), RULE_SYNTAX_ERROR, NULL,
                                   batch_span(batch, at), "%s", message);
    note_unread(batch, finding, batch_span(batch, unread));
    if (++reader->values > MOST_SMALL_FILE_VALUES) {
        batch->failure = PAST_SMALL_FILE_LIMIT;
    }
}

void bbl_reader_free(BblReader *reader) {
    tree_free(&reader->tree);
    table_free(&reader->keys);
}
