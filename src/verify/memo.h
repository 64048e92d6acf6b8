// The sources' answers as an editor keeps them, so that a check after a keystroke reports what is
// known and waits for nothing. Someone else looks up what is not (lsp/background.h).
// The caller owns a Memo, which owns all that it points to. A zeroed one is empty.
#pragma once

#include "base/table.h"
#include "verify/inquiry.h"

// The answers for one file and one list of sources.
typedef struct {
    const char *own_file;
    Strings against;
    Table answers; // by question: the cited work, packed
} MemoPage;

// Citations of one page that have no answer yet.
typedef struct {
    MemoPage *page;
    LIST(Inquiry) inquiries;
    size_t most;
    Arena arena; // owns their works, and what the sources will add
} Errand;

typedef struct Memo {
    bool has_gaps;  // some check has met a citation that has no answer
    Errand *errand; // while it is set, such citations are added to it

    LIST(MemoPage *) pages;
    LIST(Arena) errands_done;
    Buffer question;
    Arena arena;
} Memo;

MemoPage *memo_page(Memo *memo, const char *own_file, const Strings *against);

// Adds the findings for a cited work of the batch, if it has an answer.
void memo_report(Memo *memo, MemoPage *page, Batch *batch, const Inquiry *inquiry);

// Takes over an errand whose inquiries have been put to the sources, and leaves it empty.
void memo_learn(Memo *memo, Errand *errand);

// Leaves it empty.
void memo_free(Memo *memo);
