#include "input/locate.h"

#include "base/scan.h"
#include "base/utf8.h"

// How many bytes of a long line an excerpt keeps on each side, and of the marked text.
enum { EXCERPT_REACH = 240 };

static bool is_continuation(char byte) {
    return (byte & 0xC0) == 0x80;
}

// The number of line ends, and where the last line starts.
static size_t count_lines(Slice text, char following, const char **last_line) {
    const char *end = slice_end(text);
    size_t lines = scan_count(text.data, end, '\n');
    const char *last = lines ? os_find_last_byte(text.data, text.size, '\n') : NULL;
    for (const char *at = text.data; at < end && (at = memchr(at, '\r', (size_t)(end - at)));
         at++) {
        if ((at + 1 < end ? at[1] : following) != '\n') {
            lines++;
            last = last && last > at ? last : at;
        }
    }
    *last_line = last ? last + 1 : text.data;
    return lines;
}

Position position_after(Position position, Slice passed, char following) {
    const char *last_line = NULL;
    size_t lines = count_lines(passed, following, &last_line);
    size_t length = utf8_length(slice_between(last_line, slice_end(passed)));
    return (Position){position.line + lines, (lines ? 1 : position.column) + length};
}

Locator locator_start(const Batch *batch) {
    return (Locator){batch, 0, batch->origin};
}

static Position locate_by_record(const Batch *batch, uint64_t offset) {
    size_t low = 0;
    for (size_t high = batch->record_starts.count; high - low > 1;) {
        size_t middle = low + (high - low) / 2;
        if (batch->record_starts.items[middle] <= offset) {
            low = middle;
        } else {
            high = middle;
        }
    }
    uint64_t start = batch->record_starts.items[low];
    return (Position){batch->first_record_number + low, offset > start ? offset - start + 1 : 1};
}

static Position position_before(const Locator *locator, size_t target) {
    Slice text = locator->batch->text;
    Slice passed = slice_part(text, target, locator->at);
    const char *last_line = NULL;
    size_t lines = count_lines(passed, slice_at(text, locator->at), &last_line);
    if (lines == 0) {
        return (Position){locator->position.line, locator->position.column - utf8_length(passed)};
    }
    size_t start = target;
    while (start > 0 && text.data[start - 1] != '\n' &&
           (text.data[start - 1] != '\r' || slice_at(text, start) == '\n')) {
        start--;
    }
    uint64_t first_column = start == 0 ? locator->batch->origin.column : 1;
    return (Position){locator->position.line - lines,
                      first_column + utf8_length(slice_part(text, start, target))};
}

// Counting from the middle of a character would count its bytes.
static size_t character_start(Slice text, size_t at) {
    for (size_t back = 1; back < 4 && back <= at && is_continuation(slice_at(text, at - back + 1));
         back++) {
        Slice rest = slice_from(text, at - back);
        if (utf8_take(&rest) != UTF8_INVALID && text.size - rest.size > at) {
            return at - back;
        }
    }
    return at;
}

Position locate(Locator *locator, uint64_t offset) {
    const Batch *batch = locator->batch;
    if (batch->record_starts.count > 0) {
        return locate_by_record(batch, offset);
    }
    size_t target = offset < batch->start ? 0 : smaller(offset - batch->start, batch->text.size);
    target = character_start(batch->text, target);
    if (target < locator->at / 2) {
        *locator = locator_start(batch);
    }
    if (target < locator->at) {
        locator->position = position_before(locator, target);
    } else {
        Slice passed = slice_part(batch->text, locator->at, target);
        locator->position =
            position_after(locator->position, passed, slice_at(batch->text, target));
    }
    locator->at = target;
    return locator->position;
}

static bool is_printable(char c) {
    return c >= ' ' && c <= '~';
}

// Whether the span starts where the locator is, and has a column for each byte, as most keys do.
static bool is_plain_stretch(const Locator *locator, Span span) {
    enum { LONGEST = 64 };
    uint64_t size = span.end - span.start;
    Slice text = slice_head(slice_from(locator->batch->text, locator->at), LONGEST);
    return span.start == locator->batch->start + locator->at && size <= text.size &&
           slice_all(slice_head(text, (size_t)size), is_printable);
}

void locate_place(Locator *locator, Place *place) {
    if (place->start.line != 0) {
        return;
    }
    place->path = locator->batch->path;
    place->start = locate(locator, place->span.start);
    Locator ahead = *locator;
    if (locator->batch->record_starts.count > 0 || is_plain_stretch(locator, place->span)) {
        place->end = place->start;
        place->end.column += place->span.end - place->span.start;
    } else {
        place->end = locate(&ahead, place->span.end);
    }
}

static Excerpt excerpt_of(const Batch *batch, const Place *place) {
    Slice text = batch->text;
    size_t start = character_start(text, smaller(place->span.start - batch->start, text.size));
    size_t first = start;
    while (first > 0 && start - first < EXCERPT_REACH && !is_line_end(text.data[first - 1])) {
        first--;
    }
    first = character_start(text, first);
    size_t length = place->span.end - place->span.start;
    size_t last = character_start(
        text, smaller(start + smaller(length, EXCERPT_REACH) + EXCERPT_REACH, text.size));
    Slice rest = slice_part(text, start, last);
    Slice line = slice_take_line(&rest);
    size_t line_end = start + line.size;
    return (Excerpt){
        .before = slice_part(text, first, start),
        .marked = slice_head(line, length),
        .after = slice_from(line, length),
        .cut_before = first > 0 ? !is_line_end(text.data[first - 1]) : batch->origin.column > 1,
        .cut_after = line_end < text.size && !is_line_end(text.data[line_end]),
    };
}

// The head of a finding's record has been located, which saves counting the lines up to it.
static void skip_to_record(Locator *locator, const Finding *finding) {
    const Batch *batch = locator->batch;
    const Place *head = finding->around.record ? &finding->around.record->head : NULL;
    if (head && head->path == batch->path && head->span.start > batch->start + locator->at &&
        head->span.start <= finding->place.span.start &&
        head->span.start < batch->start + batch->text.size) {
        locator->at = character_start(batch->text, (size_t)(head->span.start - batch->start));
        locator->position = head->start;
    }
}

void locate_finding(Locator *locator, Finding *finding) {
    const Batch *batch = locator->batch;
    skip_to_record(locator, finding);
    locate_place(locator, &finding->place);
    for (Related *related = finding->related; related; related = related->next) {
        Locator aside = *locator;
        locate_place(&aside, &related->place);
    }
    Locator aside = *locator;
    for (Edit *edit = finding->fix ? finding->fix->edits : NULL; edit; edit = edit->next) {
        locate_place(&aside, &edit->place);
    }
    if (batch->record_starts.count == 0) {
        finding->excerpt = excerpt_of(batch, &finding->place);
    }
    if (!finding->subject.data) {
        finding->subject = batch_source(batch, finding->place.span);
    }
}
