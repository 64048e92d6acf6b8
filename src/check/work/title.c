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

// The tokens from `start` up to `end`.
typedef struct {
    const Tokens *tokens;
    size_t start;
    size_t end;
} Stretch;

static Slice text_of(Stretch stretch) {
    return slice_between(stretch.tokens->items[stretch.start].data,
                         slice_end(stretch.tokens->items[stretch.end - 1]));
}

// Moves the letters of the first or last token out, unless it is the only one.
static bool take_token(Stretch *stretch, bool from_end, Slice *letters) {
    if (stretch->end - stretch->start < 2) {
        return false;
    }
    *letters = stretch->tokens->letters[from_end ? --stretch->end : stretch->start++];
    return true;
}

static Slice take_letters(Slice *text, size_t size, bool from_end) {
    Slice whole = *text;
    size_t rest = whole.size - size;
    *text = from_end ? slice_head(whole, rest) : slice_from(whole, size);
    return from_end ? slice_from(whole, rest) : slice_head(whole, size);
}

// Drops as many letters as the shorter has from one end of both, and says if they were the same.
static bool drop_common(Slice *a, Slice *b, bool from_end) {
    size_t size = smaller(a->size, b->size);
    return slice_equals(take_letters(a, size, from_end), take_letters(b, size, from_end));
}

// Leaves out the tokens at one end that have the same letters, however those are divided:
// "cross section" is "cross-section".
static void trim_same(Stretch *a, Stretch *b, bool from_end) {
    Stretch rest_a = *a;
    Stretch rest_b = *b;
    Slice of_a = {0};
    Slice of_b = {0};
    while ((of_a.size > 0 || take_token(&rest_a, from_end, &of_a)) &&
           (of_b.size > 0 || take_token(&rest_b, from_end, &of_b)) &&
           drop_common(&of_a, &of_b, from_end)) {
        if (of_a.size == 0 && of_b.size == 0) {
            *a = rest_a;
            *b = rest_b;
        }
    }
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
    Stretch of_a = {a, 0, a->count};
    Stretch of_b = {b, 0, b->count};
    trim_same(&of_a, &of_b, false);
    trim_same(&of_a, &of_b, true);
    if (stands_alone(text_of(of_a)) && stands_alone(text_of(of_b))) {
        *wrong = text_of(of_a);
        *right = text_of(of_b);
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
