#include "verify/memo.h"

typedef struct {
    Lookup lookup;
    // With these of the notes on, it is known to give no finding, and so needs no comparison.
    int quiet_with;
} Answer;

enum { NOT_QUIET = -1 };

static bool are_same_paths(const Strings *a, const Strings *b) {
    bool are_same = a->count == b->count;
    for (size_t i = 0; i < a->count && are_same; i++) {
        are_same = strcmp(a->items[i], b->items[i]) == 0;
    }
    return are_same;
}

MemoPage *memo_page(Memo *memo, const char *own_file, const Strings *against) {
    for (size_t i = 0; i < memo->pages.count; i++) {
        MemoPage *page = memo->pages.items[i];
        if (strcmp(page->own_file, own_file) == 0 && are_same_paths(&page->against, against)) {
            return page;
        }
    }
    MemoPage *page = ARENA_NEW(&memo->arena, MemoPage, 1);
    page->own_file = arena_copy(&memo->arena, slice_of(own_file)).data;
    for (size_t i = 0; i < against->count; i++) {
        LIST_PUSH(&page->against, arena_copy(&memo->arena, slice_of(against->items[i])).data);
    }
    LIST_PUSH(&memo->pages, page);
    return page;
}

static Slice question_of(Memo *memo, const Inquiry *inquiry) {
    memo->question.size = 0;
    buffer_add_byte(&memo->question, inquiry->is_submission ? 's' : 'c');
    work_pack(inquiry->cited, &memo->question);
    return buffer_slice(&memo->question);
}

static void note_gap(Memo *memo, MemoPage *page, const Inquiry *inquiry, Slice question) {
    Errand *errand = memo->errand;
    memo->has_gaps = true;
    if (!errand || errand->inquiries.count == errand->most ||
        (errand->page && errand->page != page)) {
        return;
    }
    const Work *cited = work_unpack(slice_from(question, 1), &errand->arena);
    if (cited) {
        errand->page = page;
        LIST_PUSH(&errand->inquiries, (Inquiry){.cited = cited,
                                                .arena = &errand->arena,
                                                .is_submission = inquiry->is_submission});
    }
}

// A confirmed citation can draw nothing but these.
static int notes_on(const Settings *settings) {
    return (settings->levels[RULE_WORK_DOI_MISSING] != LEVEL_OFF) +
           2 * (settings->levels[RULE_WORK_PUBLISHED] != LEVEL_OFF);
}

void memo_report(Memo *memo, MemoPage *page, Batch *batch, const Inquiry *inquiry) {
    Slice question = question_of(memo, inquiry);
    Answer *answer = table_get(&page->answers, question);
    if (!answer) {
        note_gap(memo, page, inquiry, question);
    } else if (answer->quiet_with != notes_on(batch->settings)) {
        size_t before = batch->findings.count;
        CitationStatus status =
            report_lookup(&(Context){batch, inquiry->cited->record}, &answer->lookup);
        bool is_quiet = status == CITATION_CONFIRMED && batch->findings.count == before;
        answer->quiet_with = is_quiet ? notes_on(batch->settings) : NOT_QUIET;
    }
}

void memo_learn(Memo *memo, Errand *errand) {
    for (size_t i = 0; i < errand->inquiries.count; i++) {
        Inquiry *inquiry = &errand->inquiries.items[i];
        Answer *answer = ARENA_NEW(&memo->arena, Answer, 1);
        *answer = (Answer){inquiry_conclude(inquiry), NOT_QUIET};
        Slice question = arena_copy(&memo->arena, question_of(memo, inquiry));
        table_slot(&errand->page->answers, question)->value = answer;
        inquiry_free(inquiry);
    }
    LIST_PUSH(&memo->errands_done, errand->arena);
    LIST_FREE(&errand->inquiries);
    *errand = (Errand){0};
}

void memo_free(Memo *memo) {
    for (size_t i = 0; i < memo->pages.count; i++) {
        LIST_FREE(&memo->pages.items[i]->against);
        table_free(&memo->pages.items[i]->answers);
    }
    for (size_t i = 0; i < memo->errands_done.count; i++) {
        arena_free(&memo->errands_done.items[i]);
    }
    LIST_FREE(&memo->pages);
    LIST_FREE(&memo->errands_done);
    buffer_free(&memo->question);
    arena_free(&memo->arena);
    *memo = (Memo){0};
}
