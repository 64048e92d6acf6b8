#include "works/names.h"

#include "base/nearest.h"
#include "value/name.h"
#include "value/word.h"
#include "works/people.h"

enum {
    NOBODY = UINT8_MAX,
    SHORTEST_CUT_LIST = 6, // styles that print so many may drop the rest without a sign
    SHORTEST_SORTED_LIST = 4,
    SHORTEST_MISSPELT = 5,
};
_Static_assert((int)MOST_PEOPLE < (int)NOBODY, "an index into a list of people takes one byte");

typedef struct {
    Words family; // without particles and suffixes
    Words given;
    Slice letters; // of the family name
    uint8_t index; // in the work's list
    uint8_t partner;
} Spelt;

typedef struct {
    Spelt *items; // without organisations
    size_t count;
} List;

// Müller is also Mueller, and a Russian name ends in -ii, -iy or -y as its translator chose.
static Slice without_variants(Slice word, Arena *arena) {
    char *plain = arena_allocate(arena, word.size);
    size_t size = 0;
    for (size_t i = 0; i < word.size; i++) {
        char c = word.data[i];
        c = (char)(c == 'y' || c == 'j' ? 'i' : c == 'w' ? 'v' : c);
        char before = (char)(size > 0 ? plain[size - 1] : ' ');
        if (!(c == 'e' && strchr("aou", before) && word.size > 4) &&
            (c != before || !is_ascii(c))) {
            plain[size++] = c;
        }
    }
    return (Slice){plain, size};
}

static Words family_words(Slice text, bool is_tex, WordPool *pool) {
    Words words = words_of(text, is_tex, pool);
    // dblp numbers its namesakes.
    while (words.count > 1 && (name_is_suffix(words.items[words.count - 1]) ||
                               slice_all(words.items[words.count - 1], is_digit))) {
        words.count--;
    }
    while (words.count > 1 && name_is_particle(words.items[0])) {
        words = words_part(words, 1, words.count);
    }
    return words;
}

static bool has_listed_word(Words words, const char *list) {
    for (size_t i = 0; i < words.count; i++) {
        if (word_is_listed(words.items[i], list)) {
            return true;
        }
    }
    return false;
}

// Databases list a study's group or a meeting's sponsor among the authors, cut up as a name.
static bool is_group(const Person *person, const Spelt *spelt) {
    static const char GROUPS[] = "group consortium collaboration committee team investigators "
                                 "network society soc association assoc organization organisation "
                                 "study trial institute inst university univ ieee acm";
    if (spelt->family.count == 1 && spelt->given.count == 0) {
        return person->family.size > 2 && slice_all(person->family, is_upper);
    }
    return spelt->family.count == 0 || has_listed_word(spelt->family, GROUPS) ||
           has_listed_word(spelt->given, GROUPS);
}

static Spelt spelt_person(const Person *person, bool is_tex, WordPool *pool) {
    Spelt spelt = {.family = family_words(person->family, is_tex, pool),
                   .given = words_of(person->given, is_tex, pool),
                   .partner = NOBODY};
    // Initials that are run together are not a name.
    if (name_is_initials(person->given) && spelt.given.count > 0) {
        spelt.given.items[0].size = is_ascii(spelt.given.items[0].data[0]) ? 1 : 2;
    }
    spelt.letters = without_variants(words_joined(spelt.family, pool), &pool->arena);
    return spelt;
}

static List list_of(const Work *work, WordPool *pool) {
    List list = {arena_allocate(&pool->arena, work->people_count * sizeof(Spelt)), 0};
    for (size_t i = 0; i < work->people_count; i++) {
        Spelt spelt = spelt_person(&work->people[i], work->is_tex, pool);
        spelt.index = (uint8_t)i;
        if (!work->people[i].is_organisation && !is_group(&work->people[i], &spelt)) {
            list.items[list.count++] = spelt;
        }
    }
    return list;
}

static bool share_a_word(Words a, Words b) {
    for (size_t i = 0; i < a.count; i++) {
        for (size_t j = 0; j < b.count && a.items[i].size > 1; j++) {
            if (slice_equals_name(a.items[i], b.items[j]) &&
                (a.count == 1 || !name_is_particle(a.items[i]))) {
                return true;
            }
        }
    }
    return false;
}

// Whether a given name of one begins as one of the other's does, or either has none.
static bool share_an_initial(Words a, Words b) {
    for (size_t i = 0; i < a.count; i++) {
        for (size_t j = 0; j < b.count; j++) {
            if (a.items[i].data[0] == b.items[j].data[0]) {
                return true;
            }
        }
    }
    return a.count == 0 || b.count == 0;
}

// Short names and those like "Jimmy" may be pet names, which need not resemble the full one.
static bool is_full_given_name(Slice word) {
    return word.size >= SHORTEST_MISSPELT && is_ascii(word.data[0]) && !slice_ends(word, "y") &&
           !slice_ends(word, "ie");
}

static bool resemble(Slice a, Slice b) {
    size_t most = larger(a.size, b.size) / 2;
    return word_abbreviates(a, b) || word_abbreviates(b, a) ||
           slice_equals(slice_head(a, 3), slice_head(b, 3)) || edit_distance(a, b, most) <= most;
}

static bool resembles_any(Slice word, const Spelt *other) {
    for (size_t i = 0; i < other->given.count + other->family.count; i++) {
        size_t given = other->given.count;
        if (resemble(word, i < given ? other->given.items[i] : other->family.items[i - given])) {
            return true;
        }
    }
    return false;
}

// Both are written out, and neither is any form of the other.
static bool have_other_given_names(const Spelt *a, const Spelt *b) {
    return a->given.count > 0 && b->given.count > 0 && is_full_given_name(a->given.items[0]) &&
           is_full_given_name(b->given.items[0]) && !resembles_any(a->given.items[0], b) &&
           !resembles_any(b->given.items[0], a);
}

static bool is_same_name(const Spelt *a, const Spelt *b) {
    return slice_equals(a->letters, b->letters) && share_an_initial(a->given, b->given) &&
           !have_other_given_names(a, b);
}

static bool ends_with(Slice text, Slice end) {
    return end.size >= 3 && text.size > end.size &&
           slice_equals(slice_from(text, text.size - end.size), end);
}

// With a nickname, a second surname, the names the other way round, or a letter lost or changed.
static bool may_be_same_name(const Spelt *a, const Spelt *b) {
    if (have_other_given_names(a, b)) {
        return false;
    }
    if (slice_equals(a->letters, b->letters) || share_a_word(a->family, b->family) ||
        share_a_word(a->family, b->given) || share_a_word(a->given, b->family)) {
        return true;
    }
    size_t shorter = smaller(a->letters.size, b->letters.size);
    size_t slips = shorter < SHORTEST_MISSPELT - 1 ? 0 : shorter < 8 ? 1 : 2;
    return share_an_initial(a->given, b->given) &&
           (edit_distance(a->letters, b->letters, slips) <= slips ||
            ends_with(a->letters, b->letters) || ends_with(b->letters, a->letters));
}

// Where one list cuts a double surname short, it could be paired with a namesake elsewhere.
static size_t pair_at_same_place(List a, List b) {
    size_t pairs = 0;
    for (size_t i = 0; i < smaller(a.count, b.count); i++) {
        Spelt *of_a = &a.items[i];
        Spelt *of_b = &b.items[i];
        if (share_a_word(of_a->family, of_b->family) && of_a->given.count > 0 &&
            of_b->given.count > 0 && of_a->family.count != of_b->family.count &&
            of_a->given.items[0].data[0] == of_b->given.items[0].data[0] &&
            !have_other_given_names(of_a, of_b)) {
            of_a->partner = of_b->partner = (uint8_t)i;
            pairs++;
        }
    }
    return pairs;
}

// Each is tried from its own place on, so that namesakes keep their order.
static size_t pair_up(List a, List b, bool (*is_match)(const Spelt *, const Spelt *)) {
    size_t pairs = 0;
    size_t next = 0;
    for (size_t i = 0; i < a.count; i++) {
        for (size_t step = 0; step < b.count && a.items[i].partner == NOBODY; step++) {
            size_t j = (next + step) % b.count;
            if (b.items[j].partner == NOBODY && is_match(&a.items[i], &b.items[j])) {
                a.items[i].partner = (uint8_t)j;
                b.items[j].partner = (uint8_t)i;
                pairs++;
            }
        }
        next = a.items[i].partner == NOBODY ? next : a.items[i].partner + 1U;
    }
    return pairs;
}

// A loose match counts only between neighbours of sure ones, or at the same place: a common family
// name alone does not make two lists overlap.
static size_t pair_in_place(List a, List b) {
    size_t pairs = 0;
    for (size_t i = 0, j = 0; i < a.count; i++, j++) {
        if (a.items[i].partner != NOBODY) {
            j = a.items[i].partner;
        } else if (j < b.count && b.items[j].partner == NOBODY &&
                   may_be_same_name(&a.items[i], &b.items[j])) {
            a.items[i].partner = (uint8_t)j;
            b.items[j].partner = (uint8_t)i;
            pairs++;
        }
    }
    return pairs;
}

// Those without a partner, other than any that the other list may have left off its end.
static size_t count_unpaired(List list, bool other_is_cut, size_t other_count, size_t *first) {
    size_t end = list.count;
    if (other_is_cut) {
        // Some styles give the last author after the gap.
        end -= end > other_count && other_count > 2 && list.items[end - 1].partner != NOBODY;
        while (end > other_count && list.items[end - 1].partner == NOBODY) {
            end--;
        }
    }
    size_t count = 0;
    for (size_t i = end; i-- > 0;) {
        if (list.items[i].partner == NOBODY) {
            *first = i;
            count++;
        }
    }
    return count;
}

// Some publishers deposit their authors in the order of the alphabet, and one always does.
static bool is_sorted(const Work *work, List list) {
    if (slice_find(work_text(work, PART_DOI), "10.52202/") != NOT_FOUND) {
        return true;
    }
    for (size_t i = 1; i < list.count; i++) {
        if (slice_compare(list.items[i - 1].family.items[0], list.items[i].family.items[0]) > 0) {
            return false;
        }
    }
    return list.count >= SHORTEST_SORTED_LIST;
}

static size_t first_out_of_order(List list) {
    for (size_t i = 0; i < list.count; i++) {
        for (size_t j = i + 1; j < list.count && list.items[i].partner != NOBODY; j++) {
            if (list.items[j].partner < list.items[i].partner) {
                return i;
            }
        }
    }
    return NOT_FOUND;
}

static uint8_t index_in(const Work *work, List list, size_t at) {
    return at < list.count ? list.items[at].index : (uint8_t)work->people_count;
}

static bool may_be_cut(const Work *work, List list) {
    return work->has_more_people || list.count >= SHORTEST_CUT_LIST;
}

static void find_fault(PeopleMatch *match, const Work *of_a, List a, const Work *of_b, List b) {
    size_t in_a = 0;
    size_t in_b = 0;
    size_t added = count_unpaired(a, of_b->has_more_people, b.count, &in_a);
    // In a sorted list, those whom the citation has left off its end may stand anywhere.
    bool is_any_missable = of_a->has_more_people && is_sorted(of_b, b);
    size_t dropped = is_any_missable ? 0 : count_unpaired(b, may_be_cut(of_a, a), a.count, &in_b);
    match->faults = (uint8_t)larger(added, dropped);
    if ((size_t)match->shared * 3 <= match->fewer && added > 0) {
        match->fault = PEOPLE_ALL_OTHER;
    } else if (added > 0) {
        in_b = in_a > 0 && a.items[in_a - 1].partner != NOBODY ? a.items[in_a - 1].partner + 1U : 0;
        bool is_replaced = in_b < b.count && b.items[in_b].partner == NOBODY;
        match->fault = is_replaced ? PEOPLE_REPLACED : PEOPLE_ADDED;
    } else if (dropped > 0) {
        in_a = in_b > 0 ? b.items[in_b - 1].partner + 1U : 0;
        match->fault = PEOPLE_DROPPED;
    } else if (!is_sorted(of_b, b) && (in_a = first_out_of_order(a)) != NOT_FOUND) {
        in_b = in_a;
        match->fault = PEOPLE_REORDERED;
    }
    match->in_a = index_in(of_a, a, in_a);
    match->in_b = index_in(of_b, b, in_b);
}

static bool is_in_other_script(List list) {
    return words_are_in_other_script(list.items[0].family);
}

PeopleMatch people_compare(const Work *of_a, const Work *of_b, WordPool *pool) {
    List a = list_of(of_a, pool);
    List b = list_of(of_b, pool);
    Agreement neither =
        of_a->people_count + of_b->people_count > 0 ? AGREEMENT_UNKNOWN : AGREEMENT_ABSENT;
    PeopleMatch match = {.agreement = neither, .first = neither};
    if (a.count == 0 || b.count == 0 || is_in_other_script(a) != is_in_other_script(b)) {
        return match;
    }
    size_t shared = pair_at_same_place(a, b);
    shared += pair_up(a, b, is_same_name);
    shared += pair_in_place(a, b);
    if (shared * 2 >= smaller(a.count, b.count)) {
        shared += pair_up(a, b, may_be_same_name);
    }
    if (shared == 0 && of_a->people_are_editors != of_b->people_are_editors) {
        return match;
    }
    match.shared = (uint8_t)shared;
    match.fewer = (uint8_t)smaller(a.count, b.count);
    match.first = a.items[0].partner == 0 ? AGREEMENT_SAME : AGREEMENT_DIFFERENT;
    find_fault(&match, of_a, a, of_b, b);
    match.agreement = match.fault != PEOPLE_FIT                  ? AGREEMENT_DIFFERENT
                      : of_a->people_count == of_b->people_count ? AGREEMENT_SAME
                                                                 : AGREEMENT_NEAR;
    return match;
}
