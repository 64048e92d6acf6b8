#include "engine/fix/patch.h"

#include "base/scan.h"

enum { CONTEXT_LINES = 3 };

// Sweeps the present text. Outside the differences, an offset there maps to the original text and
// to the next one by a constant distance; the arithmetic is modular, so it may be negative.
void patch_add(Patch *patch, const EditSet *edits) {
    Patch merged = {0};
    const Difference *old = patch->items;
    const Change *change = edits->changes.items;
    size_t olds_left = patch->count;
    size_t changes_left = edits->changes.count;
    uint64_t to_original = 0;
    uint64_t to_next = 0;
    while (olds_left + changes_left > 0) {
        uint64_t start = smaller(olds_left ? old->after.start : SIZE_MAX,
                                 changes_left ? change->span.start : SIZE_MAX);
        uint64_t end = start;
        Difference joined = {{start + to_original, 0}, {start + to_next, 0}};
        for (;;) {
            if (olds_left > 0 && old->after.start <= end) {
                end = larger(end, old->after.end);
                to_original = old->before.end - old->after.end;
                old++, olds_left--;
            } else if (changes_left > 0 && change->span.start <= end) {
                end = larger(end, change->span.end);
                to_next += change->text.size - (change->span.end - change->span.start);
                change++, changes_left--;
            } else {
                break;
            }
        }
        joined.before.end = end + to_original;
        joined.after.end = end + to_next;
        LIST_PUSH(&merged, joined);
    }
    LIST_FREE(patch);
    *patch = merged;
}

static void write_name(const char *marker, const char *side, const char *path, Buffer *out) {
    bool is_plain = true;
    for (const char *at = path; *at; at++) {
        is_plain &= (unsigned char)*at >= ' ' && *at != '"' && *at != '\\' && *at != 0x7F;
    }
    if (is_plain) {
        buffer_format(out, "%s %s%s%s\n", marker, side, path, strchr(path, ' ') ? "\t" : "");
        return;
    }
    buffer_format(out, "%s \"%s", marker, side);
    for (const char *at = path; *at; at++) {
        buffer_format(out, is_alphanumeric(*at) || strchr("/.-_", *at) ? "%c" : "\\%03o",
                      (unsigned char)*at);
    }
    buffer_add_string(out, "\"\n");
}

void patch_write_header(const char *path, Buffer *out) {
    write_name("---", "a/", path, out);
    write_name("+++", "b/", path, out);
}

static bool starts_line(Slice text, size_t at) {
    return at == 0 || text.data[at - 1] == '\n';
}

static size_t next_line(Slice text, size_t at) {
    size_t found = slice_find_byte(slice_from(text, at), '\n');
    return found == NOT_FOUND ? text.size : at + found + 1;
}

static size_t line_start(Slice text, size_t at) {
    while (!starts_line(text, at)) {
        at--;
    }
    return at;
}

// Widens the differences to whole lines, and joins those that share one or are neighbours.
static Patch by_lines(const Patch *patch, Slice before, Slice after) {
    Patch lines = {0};
    for (size_t i = 0; i < patch->count; i++) {
        Difference next = patch->items[i];
        size_t reached = lines.count > 0 ? LIST_LAST(&lines).before.end : 0;
        bool goes_on = lines.count > 0 && (next.before.start <= reached ||
                                           line_start(before, next.before.start) == reached);
        if (!goes_on) {
            size_t lead = next.before.start - line_start(before, next.before.start);
            LIST_PUSH(&lines,
                      (Difference){{next.before.start - lead, 0}, {next.after.start - lead, 0}});
        }
        Difference *last = &LIST_LAST(&lines);
        size_t end = next.before.end;
        if (end < last->before.end) {
            end = last->before.end;
        } else if (!starts_line(before, end) || !starts_line(after, next.after.end)) {
            end = next_line(before, end);
        }
        last->after.end = next.after.end + (end - next.before.end);
        last->before.end = end;
    }
    return lines;
}

static size_t count_lines(Slice text) {
    return scan_count(text.data, slice_end(text), '\n') + !starts_line(text, text.size);
}

static void write_lines(char marker, Slice text, Buffer *out) {
    while (text.size > 0) {
        Slice line = slice_head(text, next_line(text, 0));
        buffer_add_byte(out, marker);
        buffer_add(out, line);
        buffer_add_string(out, slice_last(line) == '\n' ? "" : "\n\\ No newline at end of file\n");
        text = slice_from(text, line.size);
    }
}

static size_t context_start(Slice text, size_t at) {
    for (int i = 0; i < CONTEXT_LINES && at > 0; i++) {
        at = line_start(text, at - 1);
    }
    return at;
}

static size_t context_end(Slice text, size_t at) {
    for (int i = 0; i < CONTEXT_LINES; i++) {
        at = next_line(text, at);
    }
    return at;
}

// One side of a diff, with the number of the line that has been reached.
typedef struct {
    Slice text;
    size_t at;
    size_t line;
} Side;

static void write_range(char marker, Side *side, size_t start, size_t end, Buffer *out) {
    side->line += count_lines(slice_part(side->text, side->at, start));
    side->at = start;
    size_t count = count_lines(slice_part(side->text, start, end));
    buffer_format(out, "%c%zu,%zu ", marker, side->line - (count == 0), count);
}

static void write_hunk(const Difference *first, const Difference *last, Side *before, Side *after,
                       Buffer *out) {
    size_t at = context_start(before->text, first->before.start);
    size_t end = context_end(before->text, last->before.end);
    buffer_add_string(out, "@@ ");
    write_range('-', before, at, end, out);
    write_range('+', after, first->after.start - (first->before.start - at),
                last->after.end + (end - last->before.end), out);
    buffer_add_string(out, "@@\n");
    for (const Difference *lines = first; lines <= last; lines++) {
        write_lines(' ', slice_part(before->text, at, lines->before.start), out);
        write_lines('-', slice_part(before->text, lines->before.start, lines->before.end), out);
        write_lines('+', slice_part(after->text, lines->after.start, lines->after.end), out);
        at = lines->before.end;
    }
    write_lines(' ', slice_part(before->text, at, end), out);
}

void patch_write_hunks(const Patch *patch, Slice before, Slice after, Buffer *out) {
    Patch lines = by_lines(patch, before, after);
    Side sides[] = {{before, 0, 1}, {after, 0, 1}};
    for (size_t first = 0, last = 0; first < lines.count; first = ++last) {
        while (last + 1 < lines.count &&
               context_start(before, lines.items[last + 1].before.start) <=
                   context_end(before, lines.items[last].before.end)) {
            last++;
        }
        write_hunk(&lines.items[first], &lines.items[last], &sides[0], &sides[1], out);
    }
    LIST_FREE(&lines);
}
