#include "works/containers.h"

#include "base/nearest.h"
#include "value/word.h"
#include "works/container_name.h"

enum { LONGEST_ACRONYM = 10 };

static bool are_one_word(const Phrase *a, size_t i, const Phrase *b, size_t j) {
    Slice brief = a->words[i].size <= b->words[j].size ? a->words[i] : b->words[j];
    Slice word = a->words[i].size <= b->words[j].size ? b->words[j] : a->words[i];
    if (a->weights[i] == WORD_ACRONYM && b->weights[j] == WORD_ACRONYM) {
        // NIPS is NeurIPS, and KDD is SIGKDD, but ICC is not ICCV.
        return slice_skip(&word, "sig")
                   ? slice_equals(brief, word) || slice_equals(a->words[i], b->words[j])
                   : word_abbreviates(brief, word) && slice_last(brief) == slice_last(word);
    }
    if ((a->weights[i] == WORD_ACRONYM && a->weighty == 1) ||
        (b->weights[j] == WORD_ACRONYM && b->weighty == 1)) {
        // CHI is not in China, but "Netw." is NETWORK.
        bool is_cut =
            (a->words[i].size <= b->words[j].size ? a->weights[i] : b->weights[j]) == WORD_TELLING;
        return slice_equals(brief, is_cut ? slice_head(word, brief.size) : word);
    }
    return word_abbreviates(brief, word) || (brief.size > 6 && edit_distance(brief, word, 1) <= 1);
}

// The words of one phrase that the other lacks.
typedef struct {
    size_t telling;
    size_t optional;
    size_t acronyms;
    bool is_leading; // a telling one stands before all that are shared
} Surplus;

static void count_surplus(Surplus *surplus, const Phrase *phrase, size_t from, size_t to,
                          size_t shared) {
    for (size_t i = from; i < to; i++) {
        surplus->telling += phrase->weights[i] == WORD_TELLING;
        surplus->optional += phrase->weights[i] == WORD_OPTIONAL;
        surplus->acronyms += phrase->weights[i] == WORD_ACRONYM;
        surplus->is_leading |= phrase->weights[i] == WORD_TELLING && shared == 0;
    }
}

static size_t surplus_size(Surplus surplus) {
    return surplus.telling + surplus.optional + surplus.acronyms;
}

// "Ann." is a filler for "Annual", but not for "Annals".
static bool filler_stands_for(const Phrase *a, size_t i, const Phrase *b, size_t j) {
    return a->weights[i] == WORD_FILLER && b->weights[j] != WORD_FILLER &&
           slice_equals(a->words[i], slice_head(b->words[j], a->words[i].size)) &&
           word_is_listed(a->words[i], "adv ann des part sect ser vol");
}

static size_t find_word(const Phrase *a, size_t i, const Phrase *b, size_t from) {
    bool is_next = true;
    for (size_t j = from; j < b->count; j++) {
        // "Am." is a telling word, and "America" a filler.
        bool are_weighty = a->weights[i] != WORD_FILLER && b->weights[j] != WORD_FILLER;
        if ((are_weighty && are_one_word(a, i, b, j)) ||
            (is_next && (filler_stands_for(a, i, b, j) || filler_stands_for(b, j, a, i)))) {
            return j;
        }
        is_next &= b->weights[j] == WORD_FILLER;
    }
    return NOT_FOUND;
}

static bool has_word(const Phrase *phrase, Slice word) {
    for (size_t i = 0; i < phrase->count; i++) {
        if (slice_equals(phrase->words[i], word)) {
            return true;
        }
    }
    return false;
}

static bool names_a_journal(const Phrase *phrase) {
    return has_word(phrase, SLICE("journal")) || has_word(phrase, SLICE("j"));
}

// A field's journal and its meeting often differ in that one word.
static bool are_journal_and_meeting(const Phrase *a, const Phrase *b) {
    return names_a_journal(a) && !names_a_journal(b) && phrase_names_a_meeting(b) &&
           !phrase_names_a_meeting(a);
}

static Agreement compare_words(const Phrase *a, const Phrase *b) {
    if (are_journal_and_meeting(a, b) || are_journal_and_meeting(b, a)) {
        return AGREEMENT_DIFFERENT;
    }
    Surplus of_a = {0};
    Surplus of_b = {0};
    size_t shared = 0;
    size_t next = 0;
    for (size_t i = 0; i < a->count; i++) {
        size_t j = find_word(a, i, b, next);
        count_surplus(j == NOT_FOUND ? &of_a : &of_b, j == NOT_FOUND ? a : b,
                      j == NOT_FOUND ? i : next, j == NOT_FOUND ? i + 1 : j, shared);
        shared += j != NOT_FOUND && a->weights[i] != WORD_OPTIONAL;
        next = j == NOT_FOUND ? next : j + 1;
    }
    count_surplus(&of_b, b, next, b->count, shared);
    size_t telling = of_a.telling + of_b.telling;
    bool is_two_sided = surplus_size(of_a) > 0 && surplus_size(of_b) > 0;
    if (shared == 0 || (is_two_sided && (telling > 0 || (of_a.acronyms && of_b.acronyms)))) {
        return AGREEMENT_DIFFERENT;
    }
    if (telling == 0) {
        // The "National Conference" on a subject may not be the "International Joint" one.
        bool is_sure = !is_two_sided && (shared > 1 || of_a.optional + of_b.optional == 0);
        return is_sure ? AGREEMENT_SAME : AGREEMENT_NEAR;
    }
    // "Nature Physics" is not "Nature", nor is "Quantum Machine Learning" "Machine Learning".
    bool is_sister = (shared == 1 && telling == 1) || of_a.is_leading || of_b.is_leading;
    return is_sister ? AGREEMENT_DIFFERENT : AGREEMENT_NEAR;
}

// A meeting's acronym takes the start of a word, as in NeurIPS and AISTATS. ApJ is less regular.
static bool gives_letters(Slice word, Slice letters, bool is_meeting) {
    size_t start = letters.size - (letters.size > 3 && slice_last(letters) == 's');
    return is_meeting ? slice_equals(slice_head(word, start), slice_head(letters, start))
                      : word_abbreviates(letters, word);
}

// Whether each telling word gives the acronym its next letters, and any other word may.
static bool is_spelt_by(Slice acronym, const Phrase *phrase) {
    bool is_meeting = phrase_names_a_meeting(phrase);
    uint32_t spelt = 1; // a bit for each number of letters that the words so far can give
    for (size_t i = 0; i < phrase->count; i++) {
        uint32_t next = phrase->weights[i] == WORD_TELLING ? 0 : spelt;
        for (size_t from = 0; from < acronym.size; from++) {
            for (size_t to = from + 1; (spelt >> from & 1) && to <= acronym.size; to++) {
                Slice letters = slice_part(acronym, from, to);
                next |= (uint32_t)gives_letters(phrase->words[i], letters, is_meeting) << to;
            }
        }
        spelt = next;
    }
    return spelt >> acronym.size & 1;
}

// KDD and CHI spell only some of their words, and not in order.
static bool is_loosely_spelt_by(Slice acronym, const Phrase *phrase) {
    size_t missing = acronym.size;
    for (size_t letter = 0; letter < acronym.size; letter++) {
        for (size_t i = 0; i < phrase->count; i++) {
            if (phrase->weights[i] != WORD_FILLER &&
                phrase->words[i].data[0] == acronym.data[letter]) {
                missing--;
                break;
            }
        }
    }
    return missing <= (acronym.size == 3 && phrase->weighty > 3);
}

static bool has_acronym(const Phrase *phrase) {
    return memchr(phrase->weights, WORD_ACRONYM, phrase->count) != NULL;
}

// Where `brief` is one word, whether that stands for `full`.
static Agreement compare_acronym(const Phrase *brief, const Phrase *full, bool full_has_own) {
    size_t at = 0;
    while (at < brief->count && brief->weights[at] == WORD_FILLER) {
        at++;
    }
    if (brief->weighty != 1 || full->weighty < 2 || brief->words[at].size > LONGEST_ACRONYM ||
        brief->words[at].size < 2) {
        return AGREEMENT_DIFFERENT;
    }
    size_t own = find_word(brief, at, full, 0);
    if ((own != NOT_FOUND && full->weights[own] == WORD_ACRONYM) ||
        is_spelt_by(brief->words[at], full)) {
        return AGREEMENT_SAME;
    }
    bool may_be = brief->weights[at] == WORD_ACRONYM && !full_has_own &&
                  is_loosely_spelt_by(brief->words[at], full);
    return may_be ? AGREEMENT_NEAR : AGREEMENT_DIFFERENT;
}

static Agreement better(Agreement a, Agreement b) {
    return a > b ? a : b;
}

static Agreement compare_names(const ContainerName *a, const ContainerName *b) {
    Agreement best = compare_words(&a->whole, &b->whole);
    for (size_t i = 0; i < a->count; i++) {
        for (size_t j = 0; j < b->count && best != AGREEMENT_SAME; j++) {
            const Phrase *of_a = &a->phrases[i];
            const Phrase *of_b = &b->phrases[j];
            if (of_a->is_name || of_b->is_name) {
                best = better(best, compare_words(of_a, of_b));
            }
            if (of_a->is_name && of_b->is_name) {
                best = better(best, compare_acronym(of_a, of_b, has_acronym(&b->whole)));
                best = better(best, compare_acronym(of_b, of_a, has_acronym(&a->whole)));
            }
        }
    }
    return best;
}

// A name that says nothing of which book or meeting is meant.
static bool is_uninformative(const ContainerName *name, WordPool *pool) {
    static const char *const SERIES[] = {
        "lecturenotes", "lectnotes",    "lncs",
        "lnai",         "pmlr",         "proceedingsofmachinelearningresearch",
        "ceur",         "jmlrworkshop", "lipics",
        "inpress",      "submitted",    "toappear",
        "preprint",     "underreview"};
    Slice letters = words_joined(name->words, pool);
    for (size_t i = 0; i < COUNT(SERIES); i++) {
        if (slice_starts(letters, SERIES[i])) {
            return true;
        }
    }
    return name->count == 0;
}

// Compares each other name that `work` has for its container, and its series, with `name`.
static Agreement compare_alternatives(const Work *work, const ContainerName *name, WordPool *pool) {
    Agreement best = AGREEMENT_DIFFERENT;
    for (size_t i = 0; i <= work->alternative_count && best != AGREEMENT_SAME; i++) {
        Alternative other = i < work->alternative_count
                                ? work->alternatives[i]
                                : (Alternative){PART_SERIES, work_text(work, PART_SERIES)};
        if (other.part == PART_CONTAINER || other.part == PART_SERIES) {
            best = better(best,
                          compare_names(container_name_read(other.text, work->is_tex, pool), name));
        }
    }
    return best;
}

Agreement containers_compare(const Work *a, const Work *b, WordPool *pool) {
    Slice of_a = a->kind == KIND_PREPRINT ? SLICE("") : work_text(a, PART_CONTAINER);
    Slice of_b = b->kind == KIND_PREPRINT ? SLICE("") : work_text(b, PART_CONTAINER);
    if (of_a.size == 0 || of_b.size == 0) {
        return of_a.size + of_b.size > 0 ? AGREEMENT_UNKNOWN : AGREEMENT_ABSENT;
    }
    if (slice_equals_folded(of_a, of_b)) {
        return AGREEMENT_SAME;
    }
    const ContainerName *name_a = container_name_read(of_a, a->is_tex, pool);
    const ContainerName *name_b = container_name_read(of_b, b->is_tex, pool);
    Agreement best = compare_names(name_a, name_b);
    if (best != AGREEMENT_SAME) {
        best = better(best, compare_alternatives(a, name_b, pool));
        best = better(best, compare_alternatives(b, name_a, pool));
    }
    bool is_unknown =
        best == AGREEMENT_DIFFERENT &&
        (is_uninformative(name_a, pool) || is_uninformative(name_b, pool) ||
         words_are_in_other_script(name_a->words) != words_are_in_other_script(name_b->words));
    return is_unknown ? AGREEMENT_UNKNOWN : best;
}

static bool ends_in_a_letter(const Phrase *phrase) {
    return phrase->count > 0 && phrase->words[phrase->count - 1].size == 1;
}

bool containers_may_be_renamed(const Work *a, const Work *b, WordPool *pool) {
    const Phrase *of_a = &container_name_read(work_text(a, PART_CONTAINER), a->is_tex, pool)->whole;
    const Phrase *of_b = &container_name_read(work_text(b, PART_CONTAINER), b->is_tex, pool)->whole;
    // Physical Review A was never Physical Review B.
    if (ends_in_a_letter(of_a) && ends_in_a_letter(of_b) &&
        !slice_equals(of_a->words[of_a->count - 1], of_b->words[of_b->count - 1])) {
        return false;
    }
    size_t shared = 0;
    for (size_t i = 0, next = 0; i < of_a->count; i++) {
        size_t j = find_word(of_a, i, of_b, next);
        if (j != NOT_FOUND) {
            shared += of_a->weights[i] == WORD_TELLING || of_b->weights[j] == WORD_TELLING;
            next = j + 1;
        }
    }
    return shared > 1;
}

// What goes with a meeting has proceedings of its own.
static bool differ_in_satellite(const Phrase *a, const Phrase *b) {
    for (Slice list =
             SLICE("workshop workshops companion findings abstracts adjunct track tutorial "
                   "tutorials demonstrations posters tiny blogposts");
         list.size > 0;) {
        Slice word = slice_split(&list, ' ');
        if (has_word(a, word) != has_word(b, word)) {
            return true;
        }
    }
    return false;
}

static bool is_surely_named(const ContainerName *cited, const ContainerName *known) {
    enum { SHORTEST_WITHOUT_MEETING = 4 };
    if (cited->count == 0 || differ_in_satellite(&cited->whole, &known->whole)) {
        return false;
    }
    const Phrase *name = &cited->phrases[0];
    bool is_acronym = name->weighty == 1 && has_acronym(name);
    // "Machine Learning" is a journal, and is also in the name of a meeting.
    if (!is_acronym && name->weighty < SHORTEST_WITHOUT_MEETING &&
        phrase_names_a_meeting(&cited->whole) != phrase_names_a_meeting(&known->whole)) {
        return false;
    }
    if (compare_words(&cited->whole, &known->whole) == AGREEMENT_SAME) {
        return true;
    }
    // Without a meeting, what follows the name is a section: "Journal of Physics: Condensed
    // Matter".
    for (size_t i = 0; i < known->count && (is_acronym || phrase_names_a_meeting(&known->whole));
         i++) {
        const Phrase *other = &known->phrases[i];
        if (other->is_name && compare_words(name, other) == AGREEMENT_SAME) {
            return true;
        }
    }
    return false;
}

bool work_is_in(const Work *work, Slice name, bool name_is_tex) {
    WordPool pool = {0};
    bool is_in =
        work->kind != KIND_PREPRINT &&
        is_surely_named(container_name_read(work_text(work, PART_CONTAINER), work->is_tex, &pool),
                        container_name_read(name, name_is_tex, &pool));
    word_pool_free(&pool);
    return is_in;
}

bool container_has_word(const Work *work, const char *list, WordPool *pool) {
    Words words = words_of(work_text(work, PART_CONTAINER), work->is_tex, pool);
    for (size_t i = 0; i < words.count; i++) {
        if (word_is_listed(words.items[i], list)) {
            return true;
        }
    }
    return false;
}
