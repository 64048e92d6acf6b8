#include "parse/bibtex/entry.h"

#include "base/scan.h"
#include "parse/bibtex/macros.h"
#include "parse/bibtex/mistakes.h"
#include "parse/bibtex/value.h"

static bool is_closer(char c) {
    return c == '}' || c == ')';
}

static void take_closer(Parser *parser) {
    if (*parser->at != parser->closer && bib_is_fault(parser, BY_BIBTEX)) {
        Slice closer = {parser->at, 1};
        Finding *finding = bib_report(parser, RULE_SYNTAX_ERROR, closer, "%s must end with %c",
                                      quoted(&parser->context, parser->head), parser->closer);
        fix_source(&parser->context, finding, FIX_SAFE, "Match the opening delimiter",
                   batch_span(parser->batch, closer), (Slice){&parser->closer, 1});
    }
    parser->at++;
}

static void skip_needless_comma(Parser *parser, Programs failing, const char *message) {
    Slice comma = {parser->at++, 1};
    if (bib_is_fault(parser, failing)) {
        Finding *finding = bib_report(parser, RULE_SYNTAX_ERROR, comma, "%s", message);
        fix_source(&parser->context, finding, FIX_SAFE, "Remove the comma",
                   batch_span(parser->batch, comma), SLICE(""));
    }
}

// People switch a field off by putting @ before its name, which bibtex and biber both read.
static Slice take_field_name(Parser *parser) {
    const char *start = parser->at;
    if (*start != '@' || !bib_after_field_name(start + 1)) {
        return bib_take_name(parser);
    }
    parser->at = bib_name_end(start + 1);
    return slice_between(start, parser->at);
}

// Reads "name =". A name that has blanks or starts with a digit is reported, and clears `*sound`.
static bool read_name(Parser *parser, bool *sound) {
    parser->name = take_field_name(parser);
    if (parser->name.size == 0) {
        bib_report_unexpected(parser, "a name");
        return false;
    }
    const Context *context = &parser->context;
    if (bib_peek(parser) != '=') {
        parser->name = slice_between(parser->name.data, bib_words_end(parser->name.data));
        const char *next = bib_after_blanks(slice_end(parser->name));
        if (*next != '=') {
            bib_report(parser, RULE_SYNTAX_ERROR, parser->name, "expected = and a value after %s",
                       quoted(context, parser->name));
            return false;
        }
        bib_report(parser, RULE_SYNTAX_ERROR, parser->name,
                   "the name %s has a blank in it; join its words with hyphens",
                   quoted(context, parser->name));
        parser->at = next;
        *sound = false;
    } else if (is_digit(parser->name.data[0])) {
        bib_report(parser, RULE_SYNTAX_ERROR, parser->name, "the name %s starts with a digit",
                   quoted(context, parser->name));
        *sound = false;
    }
    parser->at++;
    return true;
}

// A fault in a macro's text is reported at its first use, and not at a thousand others.
static void excuse_repeated_macro(Parser *parser, Field *field) {
    const Roles words = ROLES(ROLE_CONTAINER, ROLE_SERIES, ROLE_PUBLISHER, ROLE_TEXT, ROLE_NOTE);
    Macro *macro = parser->parts.items[0].macro;
    Role role = field_role(field);
    if (!macro || parser->parts.count > 1 || !roles_has(words, role)) {
        return;
    }
    if (parser->macro_fields) {
        uint32_t index = (uint32_t)parser->builder.fields.count - 1;
        LIST_PUSH(parser->macro_fields, (MacroField){macro, index, role});
    } else if (macro_check_in(macro, role)) {
        field->flags |= FIELD_EXPLAINED;
    }
}

// biber puts a field of another entry in place of "xdata=key-field", or of such an item in a list.
static ALWAYS_INLINE bool refers_to_value(const Parser *parser, const Field *field) {
    bool may_refer = field_role(field) == ROLE_PEOPLE
                         ? slice_find_byte(field->value, '=') != NOT_FOUND
                         : slice_at(field->value, strlen("xdata")) == '=';
    const char *const *mark =
        may_refer ? format_fact(parser->batch->format, "value-reference") : NULL;
    return mark && slice_find_folded(field->value, *mark) != NOT_FOUND;
}

static const FieldSpec *spec_named(const Parser *parser, Slice name) {
    const FieldSpec *spec = spec_member(parser->fields, name, true);
    return spec ? spec : &UNKNOWN_FIELD;
}

static void add_field(Parser *parser, bool sound) {
    Field *field = builder_add(&parser->builder, spec_named(parser, parser->name), parser->name);
    field->whole = bib_span(parser, parser->name.data, slice_end(bib_value_source(parser)));
    bib_store_value(parser, field, false);
    excuse_repeated_macro(parser, field);
    field->flags |= sound && !refers_to_value(parser, field) ? 0 : FIELD_UNSURE;
}

// The head at the cursor, if it is a name of letters and a = on one line; else NULL.
static const FieldHead *find_plain_head(Parser *parser) {
    Slice rest = slice_between(parser->at, parser->end);
    uint32_t start;
    if (rest.size < sizeof start || !is_letter(rest.data[0])) {
        return NULL;
    }
    memcpy(&start, rest.data, sizeof start);
    FieldHead *head = &parser->field_heads[(start * 0x9E3779B1U) >> (32 - FIELD_HEAD_BITS)];
    if (head->spec && slice_equals_name(head->text, slice_head(rest, head->text.size))) {
        return head;
    }
    Slice name = slice_take_while(&rest, is_letter);
    const char *sign = bib_after_blanks(rest.data);
    if (*sign != '=') {
        return NULL;
    }
    *head = (FieldHead){slice_between(name.data, bib_after_blanks(sign + 1)), name.size,
                        spec_named(parser, name)};
    return head;
}

// Most fields have such a head, and one string that is its own value. Reads such a field with its
// comma, or else nothing.
static bool read_plain_field(Parser *parser) {
    const FieldHead *head = find_plain_head(parser);
    if (!head) {
        return false;
    }
    const char *opener = bib_after_blanks(parser->at + head->text.size);
    const char *closer = bib_plain_string_end(opener, parser->end);
    const char *next = closer ? bib_after_spaces(closer + 1) : NULL;
    if (!next || (*next != ',' && *next != parser->closer)) {
        return false;
    }
    parser->name = (Slice){parser->at, head->name_size};
    parser->at = next + (*next == ',');
    Field *field = builder_add(&parser->builder, head->spec, parser->name);
    field->value = slice_between(opener + 1, closer);
    field->span = batch_span(parser->batch, field->value);
    field->whole = bib_span(parser, parser->name.data, closer + 1);
    field->flags = refers_to_value(parser, field) ? FIELD_UNSURE : 0;
    return true;
}

static bool read_fields(Parser *parser, Record *record) {
    while (bib_has_room(parser)) {
        parser->name = (Slice){0};
        char next = bib_peek(parser);
        if (read_plain_field(parser)) {
            continue;
        }
        if (is_closer(next)) {
            take_closer(parser);
            return true;
        }
        if (next == ',') {
            skip_needless_comma(parser, BY_BOTH, "this comma follows another");
            continue;
        }
        bool sound = true;
        if (!read_name(parser, &sound) || !bib_read_value(parser)) {
            return false;
        }
        if (*parser->at == ',') {
            if (LIST_LAST(&parser->parts).macro && bib_report_cut_text(parser)) {
                return false;
            }
            parser->at++;
        } else if (!is_closer(*parser->at) && !bib_report_after_value(parser)) {
            return false;
        }
        sound = sound && !(LIST_LAST(&parser->parts).wrapped && bib_report_swallowed_field(parser));
        add_field(parser, sound);
        record->damaged |= !sound;
    }
    return false;
}

// An accent in a key, as in "M{\"u}ller2019,", has a } that is not meant to end the entry.
static const char *past_braced_key(const char *start, const char *closer) {
    const char *comma = closer + strcspn(closer, ",=@ \t\r\n");
    bool is_key = *comma == ',' && memchr(start, '{', (size_t)(closer - start));
    return is_key ? comma : closer;
}

// A key may hold almost anything, and check_key judges it. It ends at a comma, at the end of its
// line or entry, or at a blank before "name =".
static const char *key_end(const Parser *parser, const char *at) {
    for (;;) {
        while ((at = scan_to_control(at, parser->end, ',', '}', ' ')) < parser->end && *at != ',' &&
               *at != '}' && !is_space(*at)) {
            at++;
        }
        const char *next = bib_after_blanks(at);
        if (next == at || strchr(",})%@\r\n", *next) || bib_after_field_name(next)) {
            return at;
        }
        at = next;
    }
}

static Slice take_key(Parser *parser) {
    bib_peek(parser);
    const char *start = parser->at;
    const char *value = bib_after_field_name(start);
    bool is_field = value && (*value == '{' || *value == '"' || is_space(value[-1]));
    if (is_field || (*start == '@' && bib_next_head(parser->batch->text, start) == start)) {
        return (Slice){start, 0};
    }
    const char *end = key_end(parser, start);
    Slice key = slice_between(start, *end == '}' ? past_braced_key(start, end) : end);
    key.size -= parser->closer == ')' && slice_last(key) == ')' && *slice_end(key) != ',';
    parser->at = slice_end(key);
    return key;
}

// Some exporters leave a comma in a key, as in "Berg,Jr2019,". Returns the whole of such a key.
static Slice extend_key(Parser *parser, Slice key) {
    if (*slice_end(key) != ',') {
        return key;
    }
    const char *rest = bib_after_blanks(slice_end(key) + 1);
    const char *end = bib_words_end(rest);
    if (end == rest || *end != ',' || !is_line_end(*bib_after_blanks(end + 1))) {
        return key;
    }
    parser->at = end;
    return slice_between(key.data, end);
}

static const TypeSpec *find_type(Parser *parser, Slice name) {
    if (!parser->last_type || !slice_equals_folded(parser->last_type->name, name)) {
        parser->last_type = format_type(parser->batch->format, name);
    }
    return parser->last_type;
}

Record *bib_open_entry(Parser *parser, Slice type) {
    Batch *batch = parser->batch;
    Record *record = builder_open_record(&parser->builder, batch->format, ROLE_RECORD,
                                         batch_span(batch, parser->head).start);
    record->type_name = type;
    record->type_span = batch_span(batch, type);
    record->type = find_type(parser, type);
    parser->context.record = record;
    return record;
}

bool bib_read_entry(Parser *parser, Record *record) {
    Slice key = record->id = extend_key(parser, take_key(parser));
    record->head.span = batch_span(parser->batch, key.size > 0 ? key : parser->head);
    char next = bib_peek(parser);
    if (next == ',') {
        parser->at++;
    } else if (is_closer(next)) {
        // bibtex takes a parenthesis for a part of the key.
        bool in_key = next == ')' && parser->at == slice_end(key);
        if (key.size > 0 && bib_is_fault(parser, in_key ? BY_BOTH : BY_BIBER)) {
            bib_report_missing_comma(parser, key);
        }
    } else if (!bib_after_field_name(parser->at)) {
        bib_report_unexpected(parser, "a comma after the key");
        return false;
    } else if (key.size > 0) {
        bib_report_missing_comma(parser, key);
    }
    return read_fields(parser, record);
}

static bool end_command(Parser *parser) {
    if (is_closer(*parser->at)) {
        take_closer(parser);
        return true;
    }
    bib_report_unexpected(parser, parser->closer == '}' ? "}" : ")");
    return false;
}

// A broken definition still counts, or each use of the macro would be reported as well.
static bool read_macro(Parser *parser) {
    bool sound = true;
    if (!read_name(parser, &sound)) {
        return false;
    }
    Field value = {.value = SLICE(""), .flags = FIELD_UNSURE};
    bool whole = bib_read_value(parser);
    if (whole && *parser->at != ',' && !is_closer(*parser->at)) {
        if (bib_after_field_name(parser->at)) {
            end_command(parser);
        } else {
            bib_report_after_value(parser);
        }
        whole = false;
    }
    if (whole) {
        value.flags = 0;
        bib_store_value(parser, &value, true);
    }
    macros_define(parser, parser->name, value.value, (value.flags & FIELD_UNSURE) != 0);
    return whole;
}

bool bib_read_definition(Parser *parser) {
    bib_peek(parser);
    while (read_macro(parser)) {
        if (*parser->at != ',') {
            return end_command(parser);
        }
        if (is_closer(*bib_after_spaces(parser->at + 1))) {
            skip_needless_comma(parser, BY_BIBTEX, "bibtex takes no comma at the end of a @string");
            bib_peek(parser);
            return end_command(parser);
        }
        bib_report(parser, RULE_SYNTAX_ERROR, (Slice){parser->at++, 1},
                   "a @string defines one macro; give the next a @string of its own");
        bib_peek(parser);
        if (!bib_after_field_name(parser->at)) {
            break;
        }
    }
    return false;
}

bool bib_read_preamble(Parser *parser) {
    if (!bib_read_value(parser)) {
        return false;
    }
    macros_note_undefined(parser);
    return end_command(parser);
}
