// Values that are not in the list that their format gives for the field.
#include "check/constraints.h"
#include "check/field/members.h"
#include "check/field/typo.h"

// A list up to this length is spelt out in the message.
enum { FEW_VALUES = 5 };

static int compare_with_listed(Slice text, Slice listed, bool any_case) {
    for (size_t i = 0; i < text.size && i < listed.size; i++) {
        unsigned char byte = (unsigned char)(any_case ? to_lower(text.data[i]) : text.data[i]);
        if (byte != (unsigned char)listed.data[i]) {
            return byte - (unsigned char)listed.data[i];
        }
    }
    return (text.size > listed.size) - (text.size < listed.size);
}

static bool is_listed(const Constraint *constraint, Slice text) {
    for (size_t low = 0, high = constraint->value_count; low < high;) {
        size_t middle = low + (high - low) / 2;
        int order = compare_with_listed(text, constraint->values[middle], constraint->any_case);
        if (order == 0) {
            return true;
        }
        low = order > 0 ? middle + 1 : low;
        high = order > 0 ? high : middle;
    }
    return false;
}

// Every short code is one letter from several others, so only its case can be told.
static Slice value_meant(const Constraint *constraint, Slice text) {
    Nearest nearest = search_for_name(text);
    nearest.distance = text.size < 4 ? 0 : nearest.distance;
    for (size_t i = 0; i < constraint->value_count; i++) {
        nearest_offer(&nearest, constraint->values[i]);
    }
    return nearest.best;
}

static const char *advice(const Context *context, const Constraint *constraint, Slice meant) {
    Arena *arena = &context->batch->arena;
    if (meant.data) {
        return arena_format(arena, "; did you mean %s?", quoted(context, meant));
    }
    const char *text = "";
    size_t count = constraint->value_count;
    for (size_t i = 0; count <= FEW_VALUES && i < count; i++) {
        const char *joint = i + 1 < count ? ", " : " or ";
        text = arena_format(arena, "%s%s%s", text, i == 0 ? "; write " : joint,
                            quoted(context, constraint->values[i]));
    }
    return text;
}

static void report_unlisted(const Context *context, const Field *field,
                            const Constraint *constraint, Slice text) {
    Slice meant = value_meant(constraint, text);
    Finding *finding =
        report_value(context, RULE_VALUE_UNKNOWN, field, text, "%s %s is not %s%s",
                     constrained_label(context, constraint, field), quoted(context, text),
                     constraint->is ? constraint->is : "in the format's list",
                     advice(context, constraint, meant));
    if (meant.data && (constraint->length == 0 || meant.size == text.size)) {
        fix_value(context, finding, FIX_UNSAFE, "Correct the value", field, text, meant);
    }
}

// To a schema it is a value like any other.
static bool is_blank_attribute(const Context *context, const Constraint *constraint,
                               const Field *field) {
    return constraint->values && is_attribute(field) && !is_needed(context->record, field);
}

static void check_values(const Context *context) {
    EACH_FIELD (field, context->record) {
        EACH_CONSTRAINT (each, field) {
            Slice text = (*each)->values ? constrained_text(*each, field) : SLICE("");
            if ((text.size > 0 ? is_usable(field) : is_blank_attribute(context, *each, field)) &&
                !is_listed(*each, text)) {
                report_unlisted(context, field, *each, text);
            }
        }
    }
}

const Check CHECK_VALUE_UNKNOWN = {
    .rules = RULE_LIST(RULE_VALUE_UNKNOWN),
    .habits = BIT(HABIT_CONSTRAINED),
    .check_record = check_values,
};
