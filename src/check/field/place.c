// What exporters put into the place of publication, and the addresses that they add to a publisher.
#include "check/duplicate/value.h"
#include "check/field/misplaced.h"
#include "value/name.h"
#include "value/word.h"

// None shares its name with a town or a province, as Singapore and Mexico do.
static bool is_country(Slice name) {
    slice_skip(&name, "The ");
    return slice_is(name, "United Kingdom") || slice_is(name, "United States") ||
           slice_is(name, "New Zealand") || slice_is(name, "South Africa") ||
           word_is_listed(name, "UK USA Argentina Australia Austria Belgium Brazil Canada Chile "
                                "China Denmark England Finland France Germany Greece Hungary India "
                                "Iran Ireland Israel Italy Japan Korea Netherlands Norway Poland "
                                "Portugal Russia Spain Sweden Switzerland Taiwan Turkey");
}

// The ACM's library writes "London, UK, UK".
static void check_country(const Context *context, const Field *field, Slice text) {
    Slice before = SLICE("");
    Slice last = before;
    while (text.size > 0) {
        before = last;
        last = slice_trim(slice_split(&text, ','));
    }
    if (slice_equals(before, last) && is_country(last)) {
        Finding *finding =
            report_repeated_item(context, field, last, before, quoted(context, last));
        fix_value(context, finding, FIX_SAFE, "Remove the repeated country", field,
                  slice_between(slice_end(before), slice_end(last)), SLICE(""));
    }
}

static bool names_author(const Context *context, Slice family) {
    const char *sought = arena_copy(&context->batch->arena, family).data;
    EACH_FIELD (field, context->record) {
        if (field_is_among(field, ROLES(NAME_ROLES)) &&
            slice_find(field->value, sought) != NOT_FOUND) {
            return true;
        }
    }
    return false;
}

// Embase's address for correspondence: "I. Varga, Department of Botany, …".
static bool is_address_of_author(const Context *context, Slice text) {
    if (!is_upper(slice_at(text, 0)) || slice_at(text, 1) != '.') {
        return false;
    }
    Slice family = name_parse(name_take_part(&text)).family;
    return family.size > 1 && !name_is_initials(family) && names_author(context, family);
}

static bool check_place(const Context *context, const Field *field) {
    Slice text = bare_value(context->record, field);
    if (is_address_of_author(context, text)) {
        report_out_of_place(context, field, text, "an author's address");
    } else {
        check_country(context, field, text);
    }
    return false;
}

const Check CHECK_PLACE = {
    .rules = RULE_LIST(RULE_FIELD_MISPLACED, RULE_DUPLICATE_VALUE),
    .roles = ROLES_INIT(ROLE_TEXT),
    .traits = BIT(TRAIT_PLACE),
    .classes = HAS_COMMA,
    .check_field = check_place,
};

// ERIC's "Moss Press. 1 Bog Road. Tel: 555-0100; e-mail: …".
static bool check_publisher(const Context *context, const Field *field) {
    size_t at = smaller(slice_find(field->value, " Tel: "), slice_find(field->value, " e-mail: "));
    if (at != NOT_FOUND) {
        Slice details = slice_from(field->value, at + 1);
        report_out_of_place(context, field, details, "an address for orders");
    }
    return false;
}

const Check CHECK_ADDRESS_IN_PUBLISHER = {
    .rules = RULE_LIST(RULE_FIELD_MISPLACED),
    .roles = ROLES_INIT(ROLE_PUBLISHER),
    .classes = HAS_DIGIT,
    .check_field = check_publisher,
};
