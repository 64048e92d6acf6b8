#include "works/words.h"

#include "base/utf8.h"
#include "value/fold.h"
#include "value/mojibake.h"

void word_pool_free(WordPool *pool) {
    arena_free(&pool->arena);
    buffer_free(&pool->scratch);
}

static Slice without_mojibake(Slice text, WordPool *pool) {
    Buffer *meant = &pool->scratch;
    meant->size = 0;
    for (Slice rest = text; rest.size > 0;) {
        buffer_add(meant, slice_take_while(&rest, is_ascii));
        if (rest.size == 0) {
            break;
        }
        const char *start = rest.data;
        Mojibake found = mojibake_take(text, &rest);
        if (found == MOJIBAKE_NONE) {
            utf8_take(&rest);
        }
        if (found == MOJIBAKE_CERTAIN) {
            mojibake_undo(slice_between(start, rest.data), meant);
        } else {
            buffer_add(meant, slice_between(start, rest.data));
        }
    }
    return arena_copy(&pool->arena, buffer_slice(meant));
}

Words words_of(Slice text, bool is_tex, WordPool *pool) {
    text = slice_head(text, LONGEST_COMPARED);
    text = text.size == 0 || slice_all(text, is_ascii) ? text : without_mojibake(text, pool);
    pool->scratch.size = 0;
    fold_text(text, is_tex, &pool->scratch);
    Slice rest = arena_copy(&pool->arena, buffer_slice(&pool->scratch));
    size_t most = smaller(rest.size / 2 + 1, MOST_WORDS);
    Words words = {arena_allocate(&pool->arena, most * sizeof(Slice)), 0};
    while (rest.size > 0 && words.count < most) {
        words.items[words.count] = slice_split(&rest, ' ');
        words.count += words.items[words.count].size > 0;
    }
    return words;
}

Slice words_joined(Words words, WordPool *pool) {
    if (words.count == 1) {
        return words.items[0];
    }
    pool->scratch.size = 0;
    for (size_t i = 0; i < words.count; i++) {
        buffer_add(&pool->scratch, words.items[i]);
    }
    return arena_copy(&pool->arena, buffer_slice(&pool->scratch));
}

bool words_are_in_other_script(Words words) {
    size_t other = 0;
    size_t all = 0;
    for (size_t i = 0; i < words.count; i++) {
        other += is_ascii(words.items[i].data[0]) ? 0 : words.items[i].size;
        all += words.items[i].size;
    }
    return other * 2 > all;
}

bool word_abbreviates(Slice brief, Slice word) {
    size_t found = 0;
    for (size_t i = 0; i < word.size && found < brief.size && (found > 0 || i == 0); i++) {
        found += word.data[i] == brief.data[found];
    }
    return found == brief.size;
}
