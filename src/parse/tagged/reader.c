// The reader for formats that give each field a line with a tag: RIS, MEDLINE, EndNote.
#include "parse/lines.h"
#include "parse/tagged/edit.h"
#include "parse/tagged/parser.h"

// How much of a file shows how its producer starts and ends records.
#define SAMPLE_BYTES ((size_t)64 << 10)

typedef struct {
    Input *input;
    TaggedFile file;
} Reader;

static bool is_field(const void *layout, Slice before, Slice text) {
    (void)before;
    TaggedLine line;
    return layout_split(layout, text, &line);
}

// Where a separator sets tags off from prose and a tag ends each record, any known tag may start
// one.
static bool is_start(const void *context, Slice before, Slice text) {
    (void)before;
    const Layout *layout = context;
    TaggedLine line;
    if (layout->separator[0] && layout->end.size > 0) {
        return layout_split(layout, text, &line) && line.spec != layout->tags->any_member;
    }
    return layout_start_of(layout, text).size > 0;
}

// A record starts after an end tag, or at a start tag unless that comes late in its own record.
static bool starts_record(const void *context, Slice before, Slice text) {
    const Layout *layout = context;
    TaggedLine line;
    if (!layout_split(layout, text, &line)) {
        return false;
    }
    bool starts = slice_equals(line.tag, layout->start);
    if (!starts && layout->end.size == 0) {
        return false;
    }
    for (bool passed_field = false; before.size > 0 && (starts || !passed_field);) {
        Slice earlier = lines_last(before);
        before = slice_between(before.data, earlier.data);
        if (layout_split(layout, earlier, &line)) {
            if (slice_equals(line.tag, layout->end)) {
                return !passed_field && line.value.size == 0;
            }
            if (slice_equals(line.tag, layout->start)) {
                return starts;
            }
            passed_field = true;
        }
    }
    return false;
}

static bool claims(Slice head, const char *path, Trust trust) {
    for (const Format *const *format = FORMATS; *format; format++) {
        if (strcmp((*format)->syntax, "tagged") == 0) {
            Layout layout = layout_of(*format);
            LineSyntax syntax = {&layout, is_start, is_field, format_fact(*format, "extensions")};
            if (lines_claim(&syntax, head, path, trust)) {
                return true;
            }
        }
    }
    return false;
}

static bool has_tag(const Layout *layout, Slice text, Slice tag) {
    while (tag.size > 0 && text.size > 0) {
        if (layout_has_tag(layout, lines_take(&text), tag)) {
            return true;
        }
    }
    return false;
}

static Slice first_start_tag(const Layout *layout, Slice text) {
    Slice tag = SLICE("");
    while (tag.size == 0 && text.size > 0) {
        tag = layout_start_of(layout, lines_take(&text));
    }
    return tag.size > 0 ? tag : layout->start;
}

static void *open_reader(const Source *source) {
    Layout layout = layout_of(source->format);
    input_fill(source->input, SAMPLE_BYTES);
    Slice sample = slice_head(source->input->window, SAMPLE_BYTES);
    layout.start = first_start_tag(&layout, sample);
    bool writes_ends = has_tag(&layout, sample, layout.end);
    bool writes_starts = !writes_ends || has_tag(&layout, sample, layout.start);
    Reader *reader = allocate(sizeof *reader);
    *reader = (Reader){source->input, {layout, source->input->offset, writes_starts, writes_ends}};
    return reader;
}

static bool read_batch(void *tagged_reader, Batch *batch) {
    const Reader *reader = tagged_reader;
    batch->parse = tagged_parse;
    batch->parse_context = &reader->file;
    return lines_read(reader->input, starts_record, &reader->file.layout, batch);
}

const Syntax TAGGED_SYNTAX = {
    .name = "tagged",
    .claims = claims,
    .skips_prose = true,
    .open = open_reader,
    .read = read_batch,
    .close = free,
    .editing = &TAGGED_EDITING,
};
