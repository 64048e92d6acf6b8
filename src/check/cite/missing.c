#include "check/cite/missing.h"

#include "base/nearest.h"

// Each search reads all keys.
enum { MOST_COMPARISONS = 1000000 };

static size_t edits_allowed(Slice key) {
    return key.size < 4 ? 0 : key.size < 9 ? 1 : 2;
}

// Of two keys that are as near, the one that nothing cites is more likely to have been meant.
static void seek_nearest(CitedKeys *cited, CitedKey *key) {
    Slice typed = key->first->key;
    size_t best = edits_allowed(typed) * 2 + 2;
    key->was_sought = true;
    for (size_t i = 0; i < cited->entries.count && cited->searches < MOST_COMPARISONS; i++) {
        EntryKey entry = cited->entries.items[i];
        size_t distance =
            edit_distance(typed, entry.key, edits_allowed(typed)) * 2 + entry.is_cited;
        if (distance < best) {
            best = distance;
            key->nearest = entry.key;
            key->is_tied = false;
        } else if (distance == best && key->nearest.size > 0) {
            key->is_tied |= !slice_equals(entry.key, key->nearest);
        }
    }
    cited->searches += cited->entries.count;
}

// Markdown and Typst end a key at most signs. Those that were typed are known to do no harm.
static bool can_stand_for(Slice key, const Citation *citation) {
    for (size_t i = 0; i < key.size; i++) {
        char c = key.data[i];
        bool joins = c && strchr("-:.", c) && i > 0 && is_alphanumeric(slice_at(key, i + 1));
        if (!is_alphanumeric(c) && c != '_' && is_ascii(c) && !joins &&
            slice_find_byte(citation->key, c) == NOT_FOUND) {
            return false;
        }
    }
    return citation->is_literal;
}

static void offer_key(const Context *context, Finding *finding, const Citation *citation,
                      Slice key) {
    if (can_stand_for(key, citation)) {
        const char *title = arena_format(&context->batch->arena, "Cite %s", quoted(context, key));
        fix_source(context, finding, FIX_UNSAFE, title, citation->span, key);
    }
}

static void report_missing(const Context *context, const Citation *citation, const CitedKey *key) {
    Arena *arena = &context->batch->arena;
    const char *hint = "";
    if (key->nearest.size > 0) {
        hint =
            arena_format(arena,
                         slice_equals_folded(key->nearest, citation->key) ? "; %s differs in case"
                                                                          : "; did you mean %s?",
                         quoted(context, key->nearest));
    }
    Finding *finding =
        report_span(context, RULE_CITE_MISSING, NULL, citation->span,
                    "%s is cited, but no entry %shas that key%s", quoted(context, citation->key),
                    key->consumer == &CONSUMER_TYPST ? "or label " : "", hint);
    finding->subject = citation->key;
    if (key->nearest.size > 0 && !key->is_tied) {
        offer_key(context, finding, citation, key->nearest);
    }
}

// BibTeX finds an entry in either case, but prints it under the first spelling alone.
static void report_other_spelling(const Context *context, const CitedKeys *cited,
                                  const Citation *citation) {
    const CitedKey *first = table_get(&cited->by_folded_key, citation->key);
    Slice spelling = first->first->key;
    if (!slice_equals(spelling, citation->key)) {
        Finding *finding =
            report_span(context, RULE_CITE_MISSING, NULL, citation->span,
                        "%s is cited earlier as %s, and BibTeX refuses a second spelling",
                        quoted(context, citation->key), quoted(context, spelling));
        finding->subject = citation->key;
        offer_key(context, finding, citation, spelling);
    }
}

static bool is_in(const Batch *batch, Span span) {
    return span.start >= batch->start && span.end <= batch->start + batch->text.size;
}

void report_missing_keys(CitedKeys *cited, const Manuscript *manuscript, const ManuscriptPart *part,
                         Repetition repetition, Batch *batch) {
    Context context = {batch, NULL};
    if (cited->lacks_entries || manuscript->signs.has_outside_keys) {
        return;
    }
    for (size_t i = part->first_citation; i < part->end_of_citations; i++) {
        const Citation *citation = manuscript->citations.items[i];
        if (citation->part != part || citation->is_doubtful || !is_in(batch, citation->span)) {
            continue;
        }
        CitedKey *key = table_get(&cited->by_key, citation->key);
        if ((repetition == AT_FIRST_CITATION && key->first != citation) ||
            manuscript_defines(manuscript, citation->key)) {
            continue;
        }
        if (!key->is_supplied) {
            if (!key->was_sought) {
                seek_nearest(cited, key);
            }
            report_missing(&context, citation, key);
        } else if (repetition == AT_EACH_CITATION && manuscript->signs.lists == 1 &&
                   !manuscript->consumer->minds_case) {
            report_other_spelling(&context, cited, citation);
        }
    }
}

static void report_bibliography(const Context *context, const Gap *gap) {
    bool is_remote = slice_find(gap->name, "://") != NOT_FOUND;
    Finding *finding =
        gap->name.size == 0 || is_remote
            ? report_span(context, RULE_CITE_FILE_MISSING, NULL, gap->span,
                          "this bibliography is %s; check the file itself, with --cited",
                          is_remote ? "on the web, and is not fetched" : "named by code")
            : report_span(context, RULE_CITE_FILE_MISSING, NULL, gap->span,
                          "the bibliography %s is not there", quoted(context, gap->name));
    note_unread_file(context->batch, finding, gap->span);
}

void report_missing_files(const Manuscript *manuscript, const ManuscriptPart *part, Batch *batch) {
    Context context = {batch, NULL};
    for (size_t i = 0; i < manuscript->gaps.count; i++) {
        const Gap *gap = &manuscript->gaps.items[i];
        if (gap->part != part || !is_in(batch, gap->span)) {
            continue;
        }
        if (gap->kind == GAP_BIBLIOGRAPHY) {
            report_bibliography(&context, gap);
        } else if (gap->kind == GAP_ENDING) {
            report_span(&context, RULE_CITE_FILE_MISSING, NULL, gap->span,
                        "biber will not find %s; add \".bib\" to the name",
                        quoted(&context, gap->name));
        } else if (gap->kind == GAP_INCLUDE) {
            report_span(&context, RULE_CITE_FILE_MISSING, NULL, gap->span,
                        "%s is included, but is not there", quoted(&context, gap->name));
        }
    }
}

void report_missing_reference(const Context *context, const Field *field, Slice key) {
    report_value(context, RULE_CITE_MISSING, field, key,
                 "%s is cited, but no reference has that id", quoted(context, key));
}
