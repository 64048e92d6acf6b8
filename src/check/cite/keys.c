#include "check/cite/keys.h"

#include "base/nearest.h"

// Each is compared with every uncited entry, so only the first few get a suggestion.
enum { MOST_SUGGESTIONS = 20 };

void cited_keys_add(CitedKeys *cited, size_t document, const Mention *mention, Slice key) {
    if (slice_is(mention->text, "*")) {
        cited->cites_all = true;
        return;
    }
    TableSlot *slot = table_slot(&cited->by_key, key);
    if (!slot->value) {
        Citation *added = ARENA_NEW(&cited->arena, Citation, 1);
        *added = (Citation){.mention = *mention, .key = key, .document = document};
        slot->value = added;
        cited->by_folded_key.folded = true;
        table_slot(&cited->by_folded_key, key)->value = added;
        LIST_PUSH(&cited->citations, added);
    }
    Citation *citation = slot->value;
    citation->supplied |= mention->kind == MENTION_BIBITEM;
    if (citation->mention.kind == MENTION_GUESS) {
        citation->mention = *mention;
        citation->document = document;
    }
}

// The records of a collection that are cited, or that a cited one needs.
typedef struct {
    const Table *neighbours;
    Table keys;
    LIST(const Record *) to_follow;
    LIST(Citation *) unsupplied;
} Needed;

static bool need(Needed *needed, Slice key) {
    const Record *record = table_get(needed->neighbours, key);
    if (record && !table_get(&needed->keys, record->id)) {
        table_slot(&needed->keys, record->id)->value = needed;
        LIST_PUSH(&needed->to_follow, record);
    }
    return record != NULL;
}

// Its parents, the members of its set, and whatever its notes cite.
static void need_linked(Needed *needed, const Record *record) {
    Mentions mentions = {0};
    EACH_FIELD (field, record) {
        for (Slice keys = field->value; field_role(field) == ROLE_LINK && keys.size > 0;) {
            need(needed, slice_trim(slice_split(&keys, ',')));
        }
        if (field_has(field, TRAIT_TYPESET)) {
            mentions_in_tex(field->value, &mentions);
        }
    }
    for (size_t i = 0; i < mentions.count; i++) {
        need(needed, mentions.items[i].text);
    }
    LIST_FREE(&mentions);
}

static void find_needed(CitedKeys *cited, Needed *needed) {
    needed->keys.folded = needed->neighbours->folded;
    for (size_t i = 0; i < cited->citations.count; i++) {
        Citation *citation = cited->citations.items[i];
        citation->supplied |= need(needed, citation->key);
        if (!citation->supplied && citation->mention.kind == MENTION_CITATION &&
            needed->unsupplied.count < MOST_SUGGESTIONS) {
            LIST_PUSH(&needed->unsupplied, citation);
        }
    }
    while (needed->to_follow.count > 0) {
        need_linked(needed, needed->to_follow.items[--needed->to_follow.count]);
    }
}

static void offer_key(CitedKeys *cited, const Needed *needed, Slice key) {
    for (size_t i = 0; i < needed->unsupplied.count && key.size >= 4; i++) {
        Citation *citation = needed->unsupplied.items[i];
        if (citation->nearest.size == 0 && edit_distance(citation->key, key, 1) <= 1) {
            citation->nearest = arena_copy(&cited->arena, key);
        }
    }
}

static void compare_record(CitedKeys *cited, const Needed *needed, const Context *context) {
    const Record *record = context->record;
    Citation *citation = table_get(&cited->by_key, record->id);
    if (citation) {
        citation->supplied = true;
    }
    if (citation || table_get(&needed->keys, record->id)) {
        return;
    }
    // A citation in the wrong case is one fault, which is reported where it is made.
    citation = table_get(&cited->by_folded_key, record->id);
    if (citation && !citation->supplied) {
        citation->other_case = arena_copy(&cited->arena, record->id);
        return;
    }
    offer_key(cited, needed, record->id);
    if (!cited->cites_all) {
        report_span(context, RULE_CITE_UNUSED, NULL, record->head.span,
                    "no document cites this entry");
    }
}

// Documents cite by keys that people chose, and not by a registry's or a library's numbers.
static bool can_be_cited(const Batch *batch, const Record *record) {
    return record->role == ROLE_RECORD && record->id.size > 0 &&
           (batch->neighbours || record_has_role(record, ROLE_KEY)) &&
           !format_has(record->format, HABIT_REGISTRY) &&
           !format_has(record->format, HABIT_CATALOGUE);
}

void cited_keys_compare(CitedKeys *cited, Batch *batch) {
    Needed needed = {.neighbours = batch->neighbours};
    if (needed.neighbours) {
        find_needed(cited, &needed);
    }
    for (size_t i = 0; i < batch->records.count; i++) {
        if (can_be_cited(batch, batch->records.items[i])) {
            compare_record(cited, &needed, &(Context){batch, batch->records.items[i]});
        }
    }
    table_free(&needed.keys);
    LIST_FREE(&needed.to_follow);
    LIST_FREE(&needed.unsupplied);
}

static void report_missing(const Context *context, const Citation *citation) {
    Slice key = citation->key;
    const char *hint = "";
    if (citation->other_case.size > 0) {
        hint = arena_format(&context->batch->arena, "; %s differs in case",
                            quoted(context, citation->other_case));
    } else if (citation->nearest.size > 0) {
        hint = arena_format(&context->batch->arena, "; did you mean %s?",
                            quoted(context, citation->nearest));
    }
    Finding *finding = report_span(
        context, RULE_CITE_MISSING, NULL, batch_span(context->batch, citation->mention.text),
        "%s is cited, but no entry has that key%s", quoted(context, key), hint);
    finding->subject = key;
}

void cited_keys_report_missing(const CitedKeys *cited, size_t document, Batch *batch) {
    for (size_t i = 0; i < cited->citations.count; i++) {
        const Citation *citation = cited->citations.items[i];
        if (citation->document == document && !citation->supplied &&
            citation->mention.kind == MENTION_CITATION) {
            report_missing(&(Context){batch, NULL}, citation);
        }
    }
}

void cited_keys_free(CitedKeys *cited) {
    LIST_FREE(&cited->citations);
    table_free(&cited->by_key);
    table_free(&cited->by_folded_key);
    arena_free(&cited->arena);
}
