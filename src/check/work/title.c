#include "check/work/title.h"

#include "check/work/source.h"
#include "value/fold.h"
#include "works/titles.h"

// A title as it is written, cut at white space.
typedef struct {
    Slice items[MOST_WORDS];
    Slice letters[MOST_WORDS]; // folded
    size_t count;
} Tokens;

static bool is_not_space(char c) {
    return !is_space(c);
}

// The last token takes all that there is no room for.
static Tokens *tokens_of(const Context *context, Slice text, bool is_tex) {
    Batch *batch = context->batch;
    Tokens *tokens = ARENA_NEW(&batch->arena, Tokens, 1);
    for (text = slice_trim(text); text.size > 0 && tokens->count < MOST_WORDS; tokens->count++) {
        Slice token = tokens->count + 1 < MOST_WORDS ? slice_take_while(&text, is_not_space) : text;
        text = slice_trim(text);
        batch->scratch.size = 0;
        fold_letters(token, is_tex, &batch->scratch);
        tokens->items[tokens->count] = token;
        tokens->letters[tokens->count] = arena_copy(&batch->arena, buffer_slice(&batch->scratch));
    }
    return tokens;
}

static Slice stretch(const Tokens *tokens, size_t front, size_t back) {
    return slice_between(tokens->items[front].data,
                         slice_end(tokens->items[tokens->count - 1 - back]));
}

static size_t count_same_in_front(const Tokens *a, const Tokens *b, size_t most) {
    size_t count = 0;
    while (count < most && slice_equals(a->letters[count], b->letters[count])) {
        count++;
    }
    return count;
}

static size_t count_same_behind(const Tokens *a, const Tokens *b, size_t most) {
    size_t count = 0;
    while (count < most &&
           slice_equals(a->letters[a->count - 1 - count], b->letters[b->count - 1 - count])) {
        count++;
    }
    return count;
}

// Whether it can be cut out of its value without breaking a group, a formula or an element.
static bool stands_alone(Slice text) {
    int depth = 0;
    size_t dollars = 0;
    for (size_t i = 0; i < text.size && depth >= 0; i++) {
        depth += (text.data[i] == '{') - (text.data[i] == '}');
        dollars += text.data[i] == '$';
    }
    return depth == 0 && dollars % 2 == 0 && slice_find_byte(text, '<') == NOT_FOUND;
}

// Leaves out the words at each end that both have, but at least one word of each.
static void narrow(const Context *context, const Work *cited, Slice *wrong, const Work *known,
                   Slice *right) {
    const Tokens *a = tokens_of(context, *wrong, cited->is_tex);
    const Tokens *b = tokens_of(context, *right, known->is_tex);
    if (a->count == 0 || b->count == 0) {
        return;
    }
    size_t most = smaller(a->count, b->count) - 1;
    size_t front = count_same_in_front(a, b, most);
    size_t back = count_same_behind(a, b, most - front);
    if (stands_alone(stretch(a, front, back)) && stands_alone(stretch(b, front, back))) {
        *wrong = stretch(a, front, back);
        *right = stretch(b, front, back);
    }
}

static bool is_in_joint(char c) {
    return is_space(c) || strchr(":;.?!-", c);
}

void report_title(const Context *context, const Work *cited, const Candidate *candidate) {
    const Work *known = candidate->work;
    Slice whole = whole_title(context, known);
    Slice main = title_main_part(whole);
    Written at = cited->parts[PART_TITLE];
    at.text = slice_trim(at.text);
    Slice right = whole;
    if (work_has(cited, PART_SUBTITLE)) {
        right = main;
        if (fold_alike(at.text, cited->is_tex, main, known->is_tex, &context->batch->scratch)) {
            at = cited->parts[PART_SUBTITLE];
            right = slice_from(whole, main.size);
            slice_take_while(&right, is_in_joint);
        }
    }
    // dblp and PubMed end each title with a stop.
    right.size -= slice_last(right) == '.' && slice_last(at.text) != '.';
    narrow(context, cited, &at.text, known, &right);
    Finding *finding =
        report_difference(context, candidate, at, "the title differs at %s: %s has %s",
                          quoted_from(context, cited, at.text), candidate->source,
                          quoted_from(context, known, whole));
    fix_written(context, finding, "Use the source's title", at,
                retyped_from(context, known, right));
}
