#include "parse/bibtex/mistakes.h"

#include "base/scan.h"
#include "base/utf8.h"
#include "parse/bibtex/macros.h"

static const char *name_shown(const Parser *parser) {
    return shown(&parser->context, parser->name.size > 0 ? parser->name : SLICE("the preamble"));
}

static bool is_at_next_entry(const Parser *parser) {
    return parser->at >= parser->end || *parser->at == '@';
}

// Enough of the line to quote. A whole file may be one line.
static Slice rest_of_line(const Parser *parser, const char *at) {
    Slice window = slice_head(slice_between(at, parser->end), 400);
    return slice_trim(slice_take_line(&window));
}

static bool is_opener(char c) {
    return c == '{' || c == '"';
}

// Whether a string holds what looks like the next field, or the end of its entry.
static bool has_swallowed(const Parser *parser, Slice string) {
    const char *end = slice_end(string);
    for (const char *at = string.data; (at = scan_to(at, end, ',', '\n', '\r')) < end;) {
        const char *next = bib_after_spaces(at + 1);
        bool on_new_line = bib_starts_line(parser->batch->text, next);
        if (next == end - 1) {
            return *next == parser->closer && (on_new_line || *at == ',');
        }
        const char *value = next < end ? bib_after_field_name(next) : NULL;
        if (value && (is_opener(*value) || (on_new_line && *at == ','))) {
            return true;
        }
        at = next;
    }
    return false;
}

static void report_never_closed(Parser *parser, const char *opener) {
    Slice line = rest_of_line(parser, opener);
    bool is_escaped = slice_find(line, "\\{") != NOT_FOUND && slice_find(line, "\\}") == NOT_FOUND;
    bib_report(parser, RULE_SYNTAX_ERROR, (Slice){opener, 1},
               "the %c that opens %s is never closed%s", *opener, name_shown(parser),
               is_escaped ? "; a brace counts even after a backslash" : "");
    parser->at = opener + 1;
}

void bib_report_open_string(Parser *parser, const char *opener, const char *stray_brace) {
    if (!stray_brace || stray_brace > parser->next_head ||
        has_swallowed(parser, slice_between(opener, stray_brace + 1))) {
        report_never_closed(parser, opener);
        return;
    }
    bib_report(parser, RULE_SYNTAX_ERROR, (Slice){stray_brace, 1},
               "this } has no { in %s, which opens with a quotation mark", name_shown(parser));
    parser->at = stray_brace + 1;
}

void bib_report_no_value(Parser *parser) {
    Slice source = parser->name.size > 0 ? parser->name : parser->head;
    if (parser->parts.count > 0) {
        bib_report(parser, RULE_SYNTAX_ERROR, bib_value_source(parser),
                   "nothing follows the # in %s", name_shown(parser));
    } else if (is_at_next_entry(parser) || strchr(",})", *parser->at)) {
        bib_report(parser, RULE_SYNTAX_ERROR, source, "%s has no value", name_shown(parser));
    } else {
        bib_report_unexpected(parser, "a value in braces or double quotation marks");
    }
}

void bib_report_bare_text(Parser *parser, const char *start) {
    const char *end = scan_to_control(start, parser->end, ',', '}', '{');
    Slice text = slice_trim(slice_between(start, end));
    bib_report(parser, RULE_SYNTAX_ERROR, text,
               "%s is neither a number nor a macro; put the value of %s in braces",
               quoted(&parser->context, text), name_shown(parser));
    parser->at = end;
}

static Slice last_character(Slice text) {
    size_t size = 1;
    while (size < smaller(text.size, UTF8_LONGEST) &&
           (text.data[text.size - size] & 0xC0) == 0x80) {
        size++;
    }
    return slice_from(text, text.size - size);
}

void bib_report_missing_comma(Parser *parser, Slice last) {
    Finding *finding =
        bib_report(parser, RULE_SYNTAX_ERROR, last_character(last), "a comma is missing after %s",
                   parser->name.size > 0 ? name_shown(parser) : "the key");
    fix_source(&parser->context, finding, FIX_SAFE, "Add the comma",
               bib_span(parser, slice_end(last), slice_end(last)), SLICE(","));
}

void bib_report_unexpected(Parser *parser, const char *expected) {
    if (is_at_next_entry(parser)) {
        // It reaches to where the closer belongs, which in an editor is where the cursor is.
        Slice so_far = slice_trim(slice_between(parser->head.data, parser->at));
        bib_report(parser, RULE_SYNTAX_ERROR, so_far, "%s is never closed; end it with %c",
                   quoted(&parser->context, parser->head), parser->closer);
        return;
    }
    Slice found = slice_between(parser->at, bib_name_end(parser->at));
    if (found.size == 0) {
        found = utf8_head(slice_between(parser->at, parser->end), 1);
    }
    bib_report(parser, RULE_SYNTAX_ERROR, found, "expected %s, but found %s", expected,
               quoted(&parser->context, found));
}

// The first string of the value that took in what follows it for want of a closing delimiter.
static const Part *find_overrun(const Parser *parser) {
    for (size_t i = 0; i < parser->parts.count; i++) {
        const Part *part = &parser->parts.items[i];
        Slice so_far = slice_between(parser->batch->text.data, slice_end(part->source));
        bool holds_entry = bib_next_head(so_far, part->source.data) < slice_end(so_far);
        if (is_opener(part->source.data[0]) &&
            (holds_entry || has_swallowed(parser, part->source))) {
            return part;
        }
    }
    return NULL;
}

// The string ended sooner than its writer meant, and the rest of it follows.
static void report_early_end(Parser *parser, const Part *last) {
    Slice closer = slice_from(last->source, last->source.size - 1);
    if (closer.data[0] == '"') {
        bib_report(parser, RULE_SYNTAX_ERROR, closer,
                   "this quotation mark ends %s%s; put braces around it", name_shown(parser),
                   slice_last(last->text) == '\\' ? ", even after a backslash" : " early");
        return;
    }

    bib_report(parser, RULE_SYNTAX_ERROR, closer, "this } ends %s, but %s follows it",
               name_shown(parser), quoted(&parser->context, rest_of_line(parser, parser->at)));
}

bool bib_report_after_value(Parser *parser) {
    const Part *overrun = find_overrun(parser);
    if (overrun) {
        report_never_closed(parser, overrun->source.data);
        return false;
    }
    const Part *last = &LIST_LAST(&parser->parts);
    const char *last_end = slice_end(last->source);
    bool same_line = bib_line_end(last_end, parser->at) == parser->at;
    if (bib_after_field_name(parser->at)) {
        bib_report_missing_comma(parser, last->source);
        return true;
    }
    if (*parser->at == '=' && last->macro &&
        bib_starts_line(parser->batch->text, last->source.data)) {
        parser->at = last->source.data;
        bib_report(parser, RULE_SYNTAX_ERROR, parser->name, "the value of %s is missing",
                   name_shown(parser));
    } else if (is_at_next_entry(parser) || !same_line || strchr(";.", *parser->at)) {
        bib_report_unexpected(parser, "a comma");
    } else if (is_opener(last->source.data[0])) {
        report_early_end(parser, last);
    } else {
        bib_report_bare_text(parser, last->source.data);
    }
    return false;
}

bool bib_report_cut_text(Parser *parser) {
    const Part *last = &LIST_LAST(&parser->parts);
    if (last->macro->defined) {
        return false;
    }
    const char *next = bib_after_blanks(parser->at + 1);
    const char *next_end = bib_words_end(next);
    if (next_end == next || *bib_after_spaces(next_end) == '=') {
        return false;
    }
    bib_report(parser, RULE_SYNTAX_ERROR, slice_between(last->source.data, next_end),
               "a comma ends the value of %s; put it in braces", name_shown(parser));
    return true;
}

// The first field after an entry: straight after it, or on the next line that holds anything.
static const char *find_stray_field(const Parser *parser) {
    const char *at = bib_after_blanks(parser->at);
    if (*at == ',') {
        at = bib_after_blanks(at + 1);
    }
    if (*at != '@' && !bib_after_field_name(at)) {
        at = bib_after_spaces(scan_to(at, parser->end, '\n', '\r', '@'));
    }
    return bib_after_field_name(at) ? at : NULL;
}

bool bib_report_stray_fields(Parser *parser) {
    const char *field = find_stray_field(parser);
    if (!field) {
        return false;
    }
    // Fields that were moved out of an entry to switch them off have no closing brace after them.
    const char *next = bib_next_head(parser->batch->text, parser->at);
    if (scan_count(parser->at, next, '}') <= scan_count(parser->at, next, '{')) {
        return false;
    }
    Slice name = slice_between(field, bib_name_end(field));
    Finding *finding = bib_report(parser, RULE_SYNTAX_STRAY_TEXT, (Slice){parser->at - 1, 1},
                                  "this %c ends the entry, so %s and any fields after it are lost",
                                  parser->closer, shown(&parser->context, name));
    relate(&parser->context, finding, batch_span(parser->batch, name), "the first lost field");
    parser->at = field;
    return true;
}

// Abstracts, notes and a user's own fields may quote BibTeX.
static bool is_plain_field(const Parser *parser, Slice name) {
    const FieldSpec *spec = spec_member(parser->fields, name, true);
    return spec && spec->role != ROLE_OTHER && spec->role != ROLE_NOTE &&
           spec->role != ROLE_ABSTRACT;
}

bool bib_report_swallowed_field(Parser *parser) {
    const Part *part = &LIST_LAST(&parser->parts);
    if (slice_find_byte(part->text, '=') == NOT_FOUND || !is_plain_field(parser, parser->name)) {
        return false;
    }
    const char *end = slice_end(part->text);
    for (const char *at = part->text.data; (at = scan_to(at, end, ',', ',', ',')) < end; at++) {
        const char *next = bib_after_spaces(at + 1);
        Slice name = slice_between(next, bib_name_end(next));
        if (bib_starts_line(parser->batch->text, next) && bib_after_field_name(next) &&
            spec_member(parser->fields, name, true)) {
            Finding *finding =
                bib_report(parser, RULE_SYNTAX_STRAY_TEXT, slice_head(part->source, 1),
                           "the %c that opens %s is closed too late, so %s is read as its text",
                           part->source.data[0], name_shown(parser), shown(&parser->context, name));
            relate(&parser->context, finding, batch_span(parser->batch, name), "the lost field");
            return true;
        }
    }
    return false;
}
