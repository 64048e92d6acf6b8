#include "manuscript/part_syntax.h"

#include "model/limits.h"

typedef struct {
    Source source;
    Span span;
    const Syntax *syntax;
    void *reader;
} Inner;

typedef struct {
    Input *input;
    Inner *inner;
    size_t count;
    size_t next;
} PartReader;

static void pass_over(Input *input, size_t size) {
    Batch passed = {0};
    input_hand_over(input, smaller(size, input->window.size), &passed);
    batch_free(&passed);
}

// Its reader sees a file that ends where it does, and stands where it starts, so that its places
// are those of the part.
static void open_inner(Inner *inner, const Source *source, const ManuscriptPart *part, Slice text) {
    bool is_tex = part->kind == TEXT_LATEX || part->kind == TEXT_LATEX_PACKAGE;
    Slice before = slice_between(part->source.text.data, text.data);
    Input *input = input_open_memory(slice_between(before.data, slice_end(text)), "UTF-8");
    input_fill(input, MOST_RECORD_BYTES);
    input->offset += part->source.start;
    pass_over(input, before.size);
    *inner = (Inner){.source = *source, .span = batch_span(&part->source, text)};
    inner->source.input = input;
    inner->source.format = format_named(is_tex ? SLICE("bibtex") : SLICE("csl-yaml"));
    inner->syntax = syntax_named(inner->source.format->syntax);
    inner->reader = inner->syntax->open(&inner->source);
}

void *part_open(const Source *source, const ManuscriptPart *part) {
    PartReader *reader = allocate_zeroed(1, sizeof *reader);
    reader->input = source->input;
    reader->count = part ? part->inner.count : 0;
    reader->inner = allocate_zeroed(reader->count + 1, sizeof(Inner));
    for (size_t i = 0; i < reader->count; i++) {
        open_inner(&reader->inner[i], source, part, part->inner.items[i]);
    }
    return reader;
}

// Both syntaxes make one batch of a file.
static bool read_part(void *state, Batch *batch) {
    PartReader *reader = state;
    Input *input = reader->input;
    const Inner *inner = reader->next < reader->count ? &reader->inner[reader->next] : NULL;
    input_fill(input, MOST_RECORD_BYTES);
    if (inner && (input->offset >= inner->span.start || input->window.size == 0)) {
        reader->next++;
        batch->format = inner->source.format;
        batch->editing = inner->syntax->editing;
        inner->syntax->read(inner->reader, batch);
        pass_over(input, (size_t)(inner->span.end - inner->span.start));
    } else {
        size_t size = inner ? (size_t)(inner->span.start - input->offset) : SIZE_MAX;
        input_hand_over(input, smaller(size, input->window.size), batch);
        batch->may_lack_records = true;
    }
    return inner != NULL;
}

static void close_part(void *state) {
    PartReader *reader = state;
    for (size_t i = 0; i < reader->count; i++) {
        reader->inner[i].syntax->close(reader->inner[i].reader);
        input_close(reader->inner[i].source.input);
    }
    free(reader->inner);
    free(reader);
}

// It has no fields, and a key is put in as it is.
static const Editing PLAIN_EDITING = {0};

const Syntax PART_SYNTAX = {
    .name = "manuscript",
    .read = read_part,
    .close = close_part,
    .editing = &PLAIN_EDITING,
};
