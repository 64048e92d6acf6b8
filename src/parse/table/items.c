#include "parse/table/items.h"

#include "value/name.h"
#include "value/people.h"

static bool ends_entity(Slice before) {
    enum { LONGEST_ENTITY = 8 };
    size_t size = 0;
    for (; size < LONGEST_ENTITY && is_alphanumeric(slice_last(before)); size++) {
        before.size--;
    }
    return size > 1 && (slice_ends(before, "&") || slice_ends(before, "&#"));
}

static size_t find_sign(Slice text) {
    for (size_t at = 0; at < text.size; at++) {
        char c = text.data[at];
        if (c == '|' || is_line_end(c) || (c == ';' && !ends_entity(slice_head(text, at)))) {
            return at;
        }
    }
    return NOT_FOUND;
}

static Parting parting_by_commas(Slice text) {
    switch (people_commas(text)) {
    case COMMAS_FIT:
    case COMMAS_TWO_IN_FULL:
        return AT_SIGNS;
    case COMMAS_PAIR:
        return AT_SECOND_COMMAS;
    default:
        return AT_COMMAS;
    }
}

Parting items_parting(Slice text, bool are_people) {
    if (!are_people || find_sign(text) != NOT_FOUND) {
        return AT_SIGNS;
    }
    size_t first_and = slice_find(text, " and ");
    Parting parting = parting_by_commas(slice_head(text, first_and));
    return parting == AT_SIGNS && (first_and != NOT_FOUND || slice_find(text, " & ") != NOT_FOUND)
               ? AT_AND
               : parting;
}

// The size of the "and" that `text` starts with, or 0.
static size_t and_size(Slice text) {
    return slice_starts(text, " and ") ? strlen(" and ")
           : slice_starts(text, " & ") ? strlen(" & ")
                                       : 0;
}

// "Jr." belongs to the name before its comma.
static bool is_parting_comma(Slice rest) {
    if (!slice_skip(&rest, ",")) {
        return false;
    }
    enum { LONGEST_SUFFIX = 8 };
    rest = slice_head(rest, LONGEST_SUFFIX);
    return !name_is_suffix(slice_trim(slice_split(&rest, ',')));
}

// In a list with commas, the last two people may still be joined by "and".
static Slice take_person(Slice *text, size_t commas) {
    Slice all = *text;
    for (size_t at = 0; at < all.size; at++) {
        Slice rest = slice_from(all, at);
        size_t gap = and_size(rest);
        if (gap > 0 || (is_parting_comma(rest) && --commas == 0)) {
            *text = slice_from(rest, gap > 0 ? gap : 1);
            return slice_head(all, at);
        }
    }
    *text = slice_from(all, all.size);
    return all;
}

Slice items_take(Slice *text, Parting parting) {
    if (parting != AT_SIGNS) {
        size_t commas = parting == AT_COMMAS ? 1 : parting == AT_SECOND_COMMAS ? 2 : SIZE_MAX;
        return slice_trim(take_person(text, commas));
    }
    Slice item = slice_head(*text, find_sign(*text));
    *text = slice_from(*text, item.size + 1);
    return slice_trim(item);
}
