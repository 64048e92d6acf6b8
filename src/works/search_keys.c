#include "works/search_keys.h"

#include "value/doi.h"
#include "value/fold.h"
#include "works/titles.h"

enum {
    TITLE_END_LETTERS = 12, // at most, from each end
    PEOPLE_IN_KEY = 3,
    FAMILY_LETTERS = 4, // its last, which particles and a first surname leave alone
};

// FNV-1a.
static uint64_t extended(uint64_t hash, Slice text) {
    for (size_t i = 0; i < text.size; i++) {
        hash = (hash ^ (unsigned char)to_lower(text.data[i])) * 0x100000001B3U;
    }
    return hash;
}

static uint64_t key_of(SearchKey kind, uint64_t beside, Slice text) {
    const char tag = (char)('0' + kind);
    uint64_t hash = extended(extended(0xCBF29CE484222325U ^ beside, (Slice){&tag, 1}), text);
    return text.size == 0 ? 0 : hash ? hash : 1;
}

static Slice letters_of(const Work *work, Slice text, Buffer *scratch) {
    scratch->size = 0;
    fold_letters(text, work->is_tex, scratch);
    return buffer_slice(scratch);
}

static Slice final_bytes(Slice text, size_t size) {
    return slice_from(text, text.size - smaller(size, text.size));
}

static uint64_t person_hash(const Work *work, size_t index, Buffer *scratch) {
    Slice family = index < work->people_count ? work->people[index].family : SLICE("");
    scratch->size = 0;
    fold_text(family, work->is_tex, scratch);
    Slice word = SLICE("");
    for (Slice words = buffer_slice(scratch); words.size > 0;) {
        word = slice_split(&words, ' ');
    }
    return key_of(BY_PEOPLE, 0, final_bytes(word, FAMILY_LETTERS));
}

static void add_title_keys(const Work *work, uint64_t author, Buffer *scratch, uint64_t *keys) {
    Slice title = title_without_notes(work_text(work, PART_TITLE));
    keys[BY_TITLE] = key_of(BY_TITLE, 0, letters_of(work, title_main_part(title), scratch));
    letters_of(work, title, scratch);
    fold_letters(work_text(work, PART_SUBTITLE), work->is_tex, scratch);
    Slice letters = buffer_slice(scratch);
    keys[BY_WHOLE_TITLE] = key_of(BY_WHOLE_TITLE, 0, letters);
    if (author) {
        keys[BY_TITLE_START] =
            key_of(BY_TITLE_START, author, slice_head(letters, TITLE_END_LETTERS));
        keys[BY_TITLE_END] = key_of(BY_TITLE_END, author, final_bytes(letters, TITLE_END_LETTERS));
    }
}

// In any order. With the year, since a team may write hundreds of papers.
static uint64_t people_key(const Work *work, uint64_t author, Buffer *scratch) {
    uint64_t sum = author;
    for (size_t i = 1; i < PEOPLE_IN_KEY; i++) {
        sum += person_hash(work, i, scratch);
    }
    return key_of(BY_PEOPLE, sum, work_text(work, PART_YEAR));
}

void work_search_keys(const Work *work, Buffer *scratch, uint64_t keys[SEARCH_KEY_COUNT]) {
    memset(keys, 0, SEARCH_KEY_COUNT * sizeof *keys);
    scratch->size = 0;
    if (work_has(work, PART_DOI) && doi_comparable(work_text(work, PART_DOI), scratch)) {
        keys[BY_DOI] = key_of(BY_DOI, 0, buffer_slice(scratch));
    }
    keys[BY_ARXIV] = key_of(BY_ARXIV, 0, work_text(work, PART_ARXIV));
    keys[BY_PMID] = key_of(BY_PMID, 0, slice_trim(work_text(work, PART_PMID)));
    uint64_t author = person_hash(work, 0, scratch);
    add_title_keys(work, author, scratch, keys);
    keys[BY_PEOPLE] = author ? people_key(work, author, scratch) : 0;
    Slice page =
        work_text(work, work_has(work, PART_FIRST_PAGE) ? PART_FIRST_PAGE : PART_ARTICLE_NUMBER);
    if (author && work_has(work, PART_VOLUME)) {
        Slice volume = letters_of(work, work_text(work, PART_VOLUME), scratch);
        keys[BY_PAGE] = key_of(BY_PAGE, extended(author, volume), page);
    }
}
