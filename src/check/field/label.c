// Words in a value that the bibliography style prints as well: "vol. Vol. 3", "In In Proceedings".
#include "check/check.h"
#include "value/word.h"

static bool is_label_gap(char c) {
    return c == '.' || c == ':' || c == ' ' || c == '~' || c == '\\';
}

// The start of `value`, up to a number, if it is one of these words.
static Slice label_before_number(Slice value, const char *words) {
    Slice rest = value;
    Slice word = slice_take_while(&rest, is_letter);
    slice_take_while(&rest, is_label_gap);
    bool found = word.size > 0 && is_digit(slice_at(rest, 0)) && word_is_listed(word, words);
    return slice_head(value, found ? value.size - rest.size : 0);
}

// Many a book is called "In Search of…", so the word must go on as only a citation does.
static Slice label_before_host(Slice value) {
    Slice rest = value;
    if (!slice_skip(&rest, "in")) {
        return slice_head(value, 0);
    }
    bool has_colon = slice_skip(&rest, ":");
    bool found = slice_take_while(&rest, is_space).size > 0 &&
                 (has_colon || slice_starts_folded(rest, "proceedings") ||
                  slice_starts_folded(rest, "proc."));
    return slice_head(value, found && rest.size > 0 ? value.size - rest.size : 0);
}

static Slice label_at_end(Slice value, const char *words, char closer) {
    Slice rest = value;
    rest.size -= slice_last(rest) == closer;
    rest.size -= slice_last(rest) == '.';
    Slice word = word_at_end(rest);
    rest.size -= word.size;
    bool is_opened = closer != ')' || slice_last(rest) == '(';
    rest.size -= closer == ')' && is_opened;
    size_t size = rest.size;
    while (slice_last(rest) == ' ' || slice_last(rest) == ',') {
        rest.size--;
    }
    bool found = is_opened && rest.size > 0 && rest.size < size && word_is_listed(word, words);
    return slice_from(value, found ? rest.size : value.size);
}

static Slice find_label(const Record *record, const Field *field) {
    Slice value = field->value;
    Kind kind = record_kind(record);
    Role role = field_role(field);
    if (role == ROLE_VOLUME) {
        return label_before_number(value, "vol volume");
    }
    // A report is cited as "Technical Report No. 7", with no label from the style.
    if (role == ROLE_ISSUE && kind == KIND_ARTICLE) {
        return label_before_number(value, "no nr num number issue");
    }
    if (role == ROLE_CONTAINER && (kind == KIND_PAPER || kind == KIND_CHAPTER)) {
        return label_before_host(value);
    }
    if (role == ROLE_ARXIV && slice_starts_folded(value, "arxiv:")) {
        return slice_head(value, strlen("arxiv:") + (slice_at(value, strlen("arxiv:")) == ' '));
    }
    if (role == ROLE_EDITION && format_fact(record->format, "labels-any-edition")) {
        return label_at_end(value, "ed edn edition", '.');
    }
    if (role == ROLE_PEOPLE && slice_last(value) == ')') {
        return label_at_end(value, "ed eds editor editors hrsg hg", ')');
    }
    return slice_head(value, 0);
}

static bool check_label(const Context *context, const Field *field) {
    Slice label = find_label(context->record, field);
    if (label.size == 0) {
        return false;
    }
    Slice rest =
        label.data == field->value.data ? value_after(field, label) : value_before(field, label);
    Finding *finding = report_value(context, RULE_FIELD_LABEL, field, field->value,
                                    "%s in %s has a label that the style adds again; write %s",
                                    quoted(context, field->value), labelled(context, field),
                                    quoted(context, rest));
    fix_value(context, finding, FIX_UNSAFE, "Remove the label", field, label, SLICE(""));
    // A name or a title is still fit to compare; a number is not.
    return !field_is_among(field, ROLES(PROSE_ROLES));
}

const Check CHECK_LABEL = {
    .rules = RULE_LIST(RULE_FIELD_LABEL),
    .roles =
        ROLES_INIT(ROLE_VOLUME, ROLE_ISSUE, ROLE_CONTAINER, ROLE_EDITION, ROLE_PEOPLE, ROLE_ARXIV),
    .traits = BIT(TRAIT_LABELLED),
    .classes = HAS_UPPER | HAS_LOWER,
    .check_field = check_label,
};
