#include "check/journal/inconsistent.h"

#include "value/fold.h"
#include "value/mark.h"
#include "value/retype.h"
#include "value/word.h"
#include "works/containers.h"
#include "works/values.h"

// A collection with more is no bibliography. The second limit keeps a search short.
enum { MOST_NAMES = 20000, MOST_WITH_SAME_INITIALS = 32, LONGEST_NAME = 200 };

typedef struct Journal {
    Slice name;
    Place place; // of the first record that has it
    const struct Journal *next;
} Journal;

static Words telling_words(Slice name, WordPool *pool) {
    Words words = words_of(name, false, pool);
    size_t kept = 0;
    for (size_t i = 0; i < words.count; i++) {
        words.items[kept] = words.items[i];
        kept += !word_is_listed(words.items[i], "of the and on in for");
    }
    return words_part(words, 0, kept);
}

static bool has_stop(Slice name) {
    return slice_find_byte(name, '.') != NOT_FOUND;
}

// "J. Phys." does not stand for "J. Physiol.", which is itself shortened. Without stops, one
// shorter word proves nothing: "Physical Review" is not "Physiological Review".
static bool shortens(Words brief, Slice brief_name, Words full, Slice full_name) {
    size_t shortened = 0;
    for (size_t i = 0; i < brief.count; i++) {
        Slice a = brief.items[i];
        Slice b = full.items[i];
        bool is_shortened = a.size + 1 < b.size && word_abbreviates(a, b);
        if (slice_is(b, "j") || (!is_shortened && !slice_equals(a, b))) {
            return false;
        }
        shortened += is_shortened;
    }
    return brief.count > 1 && !has_stop(full_name) && shortened > (has_stop(brief_name) ? 0 : 1);
}

static bool are_one_journal(Slice a, Slice b, WordPool *pool) {
    arena_reset(&pool->arena);
    Words of_a = telling_words(a, pool);
    Words of_b = telling_words(b, pool);
    return slice_equals(words_joined(of_a, pool), words_joined(of_b, pool)) ||
           (of_a.count == of_b.count && (shortens(of_a, a, of_b, b) || shortens(of_b, b, of_a, a)));
}

// The slot of the names that have the same initials.
static TableSlot *namesakes_of(Journals *journals, Slice words) {
    uint16_t mark = container_mark(words);
    Slice key = arena_copy(&journals->arena, (Slice){(const char *)&mark, sizeof mark});
    return table_slot(&journals->by_initials, key);
}

static void add_name(Journals *journals, const Context *context, const Field *field, Slice name) {
    Journal *journal = ARENA_NEW(&journals->arena, Journal, 1);
    *journal = (Journal){arena_copy(&journals->arena, name), context->record->head, NULL};
    table_slot(&journals->names, journal->name)->value = journal;
    Buffer *words = &journals->pool.scratch;
    words->size = 0;
    fold_text(journal->name, false, words);
    if (words->size == 0 || container_is_preprint_server(buffer_slice(words))) {
        return;
    }
    TableSlot *slot = namesakes_of(journals, buffer_slice(words));
    const Journal *first = NULL;
    size_t count = 0;
    for (const Journal *other = slot->value; other; other = other->next, count++) {
        first = are_one_journal(other->name, journal->name, &journals->pool) ? other : first;
    }
    if (count < MOST_WITH_SAME_INITIALS) {
        journal->next = slot->value;
        slot->value = journal;
    }
    if (first) {
        Finding *finding =
            report_value(context, RULE_JOURNAL_INCONSISTENT, field, field->value,
                         "the journal %s is written %s in an earlier record",
                         quoted(context, journal->name), quoted(context, first->name));
        relate_place(context, finding, first->place, "the earlier record is here");
    }
}

void journals_add(Journals *journals, const Context *context) {
    const Record *record = context->record;
    if (!is_worth_seeking(context, RULE_JOURNAL_INCONSISTENT) || record->role != ROLE_RECORD ||
        record_kind(record) != KIND_ARTICLE || journals->names.count == MOST_NAMES ||
        format_has(record->format, HABIT_REGISTRY) || format_has(record->format, HABIT_CATALOGUE)) {
        return;
    }
    const Field *field = record_field(record, ROLE_CONTAINER);
    if (!is_usable(field) || field->value.size > LONGEST_NAME) {
        return;
    }
    Buffer *name = &context->batch->scratch;
    name->size = 0;
    retype_as_plain(field->value, record_is_tex(record), name);
    if (name->size > 0 && !table_get(&journals->names, buffer_slice(name))) {
        add_name(journals, context, field, buffer_slice(name));
    }
}

void journals_free(Journals *journals) {
    table_free(&journals->names);
    table_free(&journals->by_initials);
    arena_free(&journals->arena);
    word_pool_free(&journals->pool);
}
