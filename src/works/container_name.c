#include "works/container_name.h"

#include "value/word.h"

static const char FILLERS[] =
    "of the on in and for at to de der die des du la le et und fur di proceedings proc procs "
    "conference conf symposium symp meeting annual annu ann advances adv ieee acm cvf chapter "
    "papers volume vol part section sect series ser united states america usa";
static const char OPTIONAL[] =
    "international int intl intern internat joint national journal j society soc";
static const char ORDINALS[] =
    "first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth twenty "
    "thirty forty fifty sixty seventy st nd rd th";

static bool is_number(Slice word) {
    return is_digit(word.data[0]) || slice_ends(word, "teenth") || slice_ends(word, "tieth") ||
           word_is_listed(word, ORDINALS);
}

static size_t count_bytes(Slice text, bool (*test)(char)) {
    size_t count = 0;
    for (size_t i = 0; i < text.size; i++) {
        count += test(text.data[i]);
    }
    return count;
}

static void add_word(Phrase *phrase, Slice word, WordWeight weight) {
    if (phrase->count < MOST_PHRASE_WORDS) {
        phrase->words[phrase->count] = word;
        phrase->weights[phrase->count++] = (uint8_t)weight;
        phrase->weighty += weight != WORD_FILLER;
    }
}

typedef struct {
    ContainerName *name;
    Phrase phrase;
    bool has_number;
    bool is_bracketed;
    bool is_in_capitals; // the whole name is, so they mark no acronym
    bool is_tex;
    WordPool *pool;
} Reader;

static void add_written_word(Reader *reader, Slice written) {
    Words words = words_of(written, reader->is_tex, reader->pool);
    bool is_acronym = !reader->is_in_capitals && count_bytes(written, is_upper) > words.count;
    for (size_t i = 0; i < words.count; i++) {
        Slice word = words.items[i];
        reader->has_number |= is_digit(slice_last(word));
        if (is_number(word)) {
            continue;
        }
        while (is_digit(slice_last(word))) {
            word.size--; // ICML2019
        }
        WordWeight weight = word_is_listed(word, FILLERS)    ? WORD_FILLER
                            : word_is_listed(word, OPTIONAL) ? WORD_OPTIONAL
                            : is_acronym                     ? WORD_ACRONYM
                                                             : WORD_TELLING;
        add_word(&reader->phrase, word, weight);
        add_word(&reader->name->whole, word, weight);
    }
}

static bool has_weight(const Phrase *phrase, WordWeight weight) {
    return memchr(phrase->weights, (int)weight, phrase->count) != NULL;
}

bool phrase_names_a_meeting(const Phrase *phrase) {
    for (size_t i = 0; i < phrase->count; i++) {
        if (word_is_listed(phrase->words[i],
                           "conference conf symposium workshop meeting congress")) {
            return true;
        }
    }
    return false;
}

static void end_phrase(Reader *reader) {
    ContainerName *name = reader->name;
    Phrase *phrase = &reader->phrase;
    bool is_acronym = has_weight(phrase, WORD_ACRONYM) && !has_weight(phrase, WORD_TELLING);
    if ((is_acronym || has_weight(phrase, WORD_TELLING)) && name->count < MOST_PHRASES) {
        phrase->is_name = name->count == 0 || phrase_names_a_meeting(phrase) ||
                          (is_acronym && (reader->has_number || reader->is_bracketed));
        name->phrases[name->count++] = *phrase;
    }
    *phrase = (Phrase){0};
    reader->has_number = false;
}

static bool is_word_byte(char c) {
    return !is_space(c) && !strchr(",:;()[]=/", c);
}

const ContainerName *container_name_read(Slice text, bool is_tex, WordPool *pool) {
    text = slice_trim(slice_head(text, LONGEST_COMPARED));
    // Embase appends the meeting to the name of the journal that printed its abstracts.
    text = slice_head(text, slice_find(text, ".Conference: "));
    Reader reader = {.name = ARENA_NEW(&pool->arena, ContainerName, 1),
                     .is_in_capitals =
                         count_bytes(text, is_lower) == 0 && count_bytes(text, is_upper) > 12,
                     .is_tex = is_tex,
                     .pool = pool};
    while (text.size > 0) {
        Slice word = slice_take_while(&text, is_word_byte);
        char sign = slice_at(text, 0);
        text = slice_from(text, 1);
        add_written_word(&reader, word);
        if (slice_is(word, "-") || slice_is(word, "--") || (!is_space(sign) && sign != '/')) {
            end_phrase(&reader);
            reader.is_bracketed = sign == '(';
        }
    }
    end_phrase(&reader);
    reader.name->words = (Words){reader.name->whole.words, reader.name->whole.count};
    return reader.name;
}
