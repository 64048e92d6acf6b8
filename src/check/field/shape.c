#include "check/field/shape.h"

#include "check/constraints.h"
#include "check/field/layout.h"
#include "check/field/members.h"
#include "check/field/report_shape.h"
#include "check/field/tags.h"
#include "check/field/typo.h"

static const char *const FORM_NAMES[FORM_COUNT] = {
    "text",           "a number",          "true or false",      "an object",
    "a list of text", "a list of numbers", "a list of booleans", "a list of objects",
    "null",
};

static Form form_of(const Field *field) {
    char first = slice_at(field->value, 0);
    Form form = FORM_TEXT;
    if (field->flags & FIELD_GROUP) {
        form = FORM_OBJECT;
    } else if (field->flags & FIELD_BARE) {
        if (field->value.size == 0) {
            return FORM_NULL;
        }
        form = is_letter(first) ? FORM_BOOLEAN : FORM_NUMBER;
    }
    return field->flags & FIELD_ITEM ? form + FORM_TEXTS : form;
}

static const char *spell_forms(const Context *context, unsigned forms) {
    const char *text = "";
    forms &=
        forms & BIT(FORM_OBJECT) ? ~(unsigned)BIT(FORM_NULL) : forms; // the list is long enough
    for (Form form = 0; form < FORM_COUNT; form++) {
        if (forms & BIT(form)) {
            text = arena_format(&context->batch->arena, "%s%s%s", text, *text ? " or " : "",
                                FORM_NAMES[form]);
        }
    }
    return text;
}

static bool has_wrong_form(const Constraint *constraint, const Field *field) {
    return constraint->forms && !(constraint->forms & BIT(form_of(field)));
}

// Digits in quotation marks are text, in JSON as in YAML.
static void fix_by_quoting(const Context *context, Finding *finding, const Field *field) {
    if ((field->flags & FIELD_BARE) && field->value.size > 0 && !field->pieces) {
        fix_source(
            context, finding, FIX_SAFE, "Put it in quotation marks", field->span,
            slice_of(arena_format(&context->batch->arena, "\"%.*s\"", SLICE_PRINTF(field->value))));
    }
}

// The items of one list make one finding.
static void report_form(const Context *context, const Constraint *constraint, const Field *field,
                        const Field **reported) {
    bool is_same_list = *reported && (field->flags & FIELD_ITEM) &&
                        (*reported)->spec == field->spec &&
                        field_group(*reported) == field_group(field);
    *reported = field;
    if (!is_same_list) {
        Span span = field_name_span(field);
        span.end =
            (field->flags & FIELD_ITEM) && (field->flags & FIELD_GROUP) ? span.start + 1 : span.end;
        Finding *finding =
            report_shape(context, field, span, "%s is %s, but must be %s", labelled(context, field),
                         FORM_NAMES[form_of(field)], spell_forms(context, constraint->forms));
        if (constraint->forms & BIT(field->flags & FIELD_ITEM ? FORM_TEXTS : FORM_TEXT)) {
            fix_by_quoting(context, finding, field);
        }
    }
}

static bool is_within(Bounds bounds, double number) {
    return !bounds.is_set || (number >= bounds.least && number <= bounds.most);
}

// strtod would follow the locale of whatever program the library is in.
static bool read_decimal(Slice text, double *number) {
    double scale = slice_skip(&text, "-") ? -1 : 1;
    slice_skip(&text, "+");
    Slice whole = slice_take_while(&text, is_digit);
    Slice fraction = slice_skip(&text, ".") ? slice_take_while(&text, is_digit) : SLICE("");
    *number = 0;
    for (size_t i = 0; i < whole.size; i++) {
        *number = *number * 10 + scale * (whole.data[i] - '0');
    }
    for (size_t i = 0; i < fraction.size; i++) {
        scale /= 10;
        *number += scale * (fraction.data[i] - '0');
    }
    if (slice_skip(&text, "e")) {
        double step = slice_skip(&text, "-") ? 0.1 : 10;
        slice_skip(&text, "+");
        int64_t exponent = slice_number(slice_head(text, 3));
        text = exponent < 0 ? SLICE("e") : slice_from(text, 3);
        for (; exponent > 0; exponent--) {
            *number *= step;
        }
    }
    return whole.size + fraction.size > 0 && text.size == 0;
}

// What is wrong with the text, as the end of a message; or NULL.
static const char *fault_in(const Context *context, const Constraint *constraint, Slice text) {
    Arena *arena = &context->batch->arena;
    Bounds size = constraint->size;
    size_t length = size.is_set ? utf8_length(text) : 0;
    if (!is_within(size, (double)length)) {
        bool is_long = (double)length > size.most;
        return arena_format(arena, "has %zu character%s, but must have at %s %.0f", length,
                            length == 1 ? "" : "s", is_long ? "most" : "least",
                            is_long ? size.most : size.least);
    }
    if (text.size == 0) {
        return NULL;
    }
    double number = 0;
    if (constraint->number.is_set &&
        !(read_decimal(text, &number) && is_within(constraint->number, number))) {
        return arena_format(arena, "is not %s from %.0f to %.0f",
                            constraint->is ? constraint->is : "a number", constraint->number.least,
                            constraint->number.most);
    }
    if (constraint->pattern && pattern_find(batch_pattern(context->batch, constraint->pattern),
                                            text, NULL) == PATTERN_ABSENT) {
        return arena_format(arena, "is not %s", constraint->is);
    }
    return NULL;
}

// The white space around the value in its element, which the reader has taken off, but which a
// schema sees. A line's end is one character.
static size_t count_padding(const Context *context, const Field *field, Slice *padded) {
    Slice element = batch_source(context->batch, field->whole);
    Slice value = batch_source(context->batch, field->span);
    const char *start = value.data;
    const char *end = slice_end(value);
    size_t count = 0;
    while (start > element.data && is_space(start[-1])) {
        count += *--start != '\r';
    }
    while (end < slice_end(element) && is_space(*end)) {
        count += *end++ != '\r';
    }
    *padded = slice_between(start, end);
    return count;
}

static bool is_spoilt_by_padding(const Context *context, const Constraint *constraint,
                                 const Field *field) {
    Slice padded = {0};
    size_t count = field->value.size > 0 ? count_padding(context, field, &padded) : 0;
    return count > 0 &&
           (!is_within(constraint->size, (double)(utf8_length(field->value) + count)) ||
            (constraint->pattern && pattern_find(batch_pattern(context->batch, constraint->pattern),
                                                 padded, NULL) == PATTERN_ABSENT));
}

static const char *fault_of(const Context *context, const Constraint *constraint,
                            const Field *field) {
    if (!constraint->size.is_set && !constraint->number.is_set && !constraint->pattern) {
        return NULL;
    }
    const char *fault = fault_in(context, constraint, constrained_text(constraint, field));
    return !fault && constraint->is_unpadded && is_spoilt_by_padding(context, constraint, field)
               ? "has white space around it, which the schema takes as part of it"
               : fault;
}

bool is_out_of_shape(const Context *context, const Field *field) {
    EACH_CONSTRAINT (each, field) {
        if (!(field->flags & FIELD_GROUP) && fault_of(context, *each, field)) {
            return true;
        }
    }
    return false;
}

// An empty value that is needed is reported as missing.
static bool has_text_to_judge(const Record *record, const Field *field) {
    return !(field->flags & (FIELD_GROUP | FIELD_EXPLAINED)) &&
           (field->value.size > 0 || !((field->flags & FIELD_BARE) || is_needed(record, field)));
}

static bool is_fraction(const Field *field) {
    return form_of(field) == FORM_NUMBER && slice_find_byte(field->value, '.') != NOT_FOUND;
}

static void report_forbidden(const Context *context, const Constraint *constraint,
                             const Field *field) {
    if (name_meant(context, field).size == 0) {
        Finding *finding = report_shape(context, field, field_name_span(field), "%s %s",
                                        labelled(context, field), constraint->forbidden);
        finding->is_tolerated = constraint->is_ignored;
    }
}

static void fix_front(const Context *context, Finding *finding, const Constraint *constraint,
                      const Field *field, Slice text) {
    Slice last = text;
    for (Slice rest = text; rest.size > 0;) {
        last = slice_split(&rest, '/');
    }
    Slice whole = slice_of(
        arena_format(&context->batch->arena, "%s%.*s", constraint->front, SLICE_PRINTF(last)));
    if (!fault_in(context, constraint, whole)) {
        fix_value(context, finding, FIX_SAFE, "Write it in full", field, text, whole);
    }
}

static void check_shape(const Context *context, const Field *field, const Field **reported) {
    EACH_CONSTRAINT (each, field) {
        if ((*each)->forbidden) {
            report_forbidden(context, *each, field);
            return;
        }
        if ((*each)->is_whole && is_fraction(field)) {
            fix_by_quoting(
                context,
                report_shape(context, field, field_span_of(field, field->value),
                             "%s %s is read as a fraction, but must be a whole number or text",
                             labelled(context, field), shown(context, field->value)),
                field);
            return;
        }
        if (has_wrong_form(*each, field) && !(field->flags & FIELD_UNSURE)) {
            report_form(context, *each, field, reported);
            return;
        }
        if ((*each)->tags && check_tags(context, *each, field)) {
            return;
        }
        const char *fault =
            has_text_to_judge(context->record, field) ? fault_of(context, *each, field) : NULL;
        if (fault) {
            Slice text = constrained_text(*each, field);
            Finding *finding = report_shape(context, field, field_span_of(field, text), "%s %s %s",
                                            constrained_label(context, *each, field),
                                            quoted(context, text), fault);
            if ((*each)->front) {
                fix_front(context, finding, *each, field, text);
            }
            return;
        }
    }
}

static void check_shapes(const Context *context) {
    if (context->record->spec && context->record->spec->constraints) {
        check_layout(context, NULL);
    }
    const Field *reported = NULL;
    EACH_FIELD (field, context->record) {
        if (field->spec->constraints) {
            check_layout(context, field);
        }
        check_shape(context, field, &reported);
    }
}

const Check CHECK_FIELD_SHAPE = {
    .rules = RULE_LIST(RULE_FIELD_SHAPE),
    .habits = BIT(HABIT_CONSTRAINED),
    .check_record = check_shapes,
};
