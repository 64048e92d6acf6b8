// A paragraph for each finding: its message, its source line with carets, and its fix. Of a rule
// that recurs in a file, the first few are shown and the rest counted.
#include "os/terminal.h"
#include "report/snippet.h"
#include "report/terminal.h"

#include <inttypes.h>

enum { USUAL_COLUMNS = 100, LEAST_ROOM = 40, MOST_SHOWN = 5 };

// Levels are counted apart, so that notes never crowd out an error.
typedef struct {
    const Rule *rule;
    Level level;
    size_t count;
} Recurrence;

typedef struct {
    size_t columns;
    char *path; // of the file whose findings are being counted
    LIST(Recurrence) recurrences;
} Pretty;

// The margin holds the line's number; the source gets what is left of the screen.
typedef struct {
    int margin;
    size_t room;
} Layout;

static void measure_screen(Report *report) {
    size_t columns = os_terminal_columns(report->sink->stream);
    ((Pretty *)report->state)->columns = columns > 0 ? columns : USUAL_COLUMNS;
}

static Layout layout_for(const Finding *finding, size_t columns) {
    size_t margin = 2;
    for (uint64_t line = finding->place.start.line; line >= 100; line /= 10) {
        margin++;
    }
    size_t frame = margin + strlen(" | ");
    return (Layout){(int)margin, larger(columns, frame + LEAST_ROOM) - frame};
}

// Begins a line with an empty margin and then `sign`.
static void write_frame(Report *report, Layout layout, const char *sign) {
    buffer_format(&report->out, "%*s", layout.margin, "");
    append_painted(report, STYLE_FRAME, sign);
}

static void write_number(Report *report, Layout layout, const Finding *finding) {
    paint(report, STYLE_FRAME);
    buffer_format(&report->out, "%*" PRIu64, layout.margin, finding->place.start.line);
}

static void write_heading(Report *report, const Finding *finding, Layout layout) {
    Buffer *out = &report->out;
    paint(report, level_style(finding->level));
    buffer_format(out, "%s[%s]", level_name(finding->level), finding->rule->name);
    append_painted(report, STYLE_STRONG, ": ");
    append_painted(report, STYLE_STRONG, finding->message);
    buffer_add_byte(out, '\n');
    write_frame(report, layout, "--> ");
    append_place(out, &finding->place);
    buffer_add_byte(out, '\n');
}

static void write_source(Report *report, const Finding *finding, Layout layout) {
    Buffer *out = &report->out;
    const char *style = level_style(finding->level);
    write_frame(report, layout, " |");
    buffer_add_byte(out, '\n');
    write_number(report, layout, finding);
    append_painted(report, STYLE_FRAME, " | ");
    Mark mark = snippet_draw(report, finding->excerpt, layout.room, style);
    buffer_add_byte(out, '\n');

    write_frame(report, layout, " | ");
    buffer_format(out, "%*s", (int)mark.indent, "");
    paint(report, style);
    for (size_t i = 0; i < larger(mark.width, 1); i++) {
        buffer_add_byte(out, '^');
    }
    Position end = finding->place.end;
    uint64_t last_line = end.column > 1 ? end.line : end.line - 1;
    if (last_line > finding->place.start.line) {
        buffer_format(out, " to line %" PRIu64, last_line);
    }
    paint(report, STYLE_PLAIN);
    buffer_add_byte(out, '\n');
}

static void write_related(Report *report, const Related *related, Layout layout) {
    write_frame(report, layout, " = ");
    append_painted(report, STYLE_STRONG, "note: ");
    append_place(&report->out, &related->place);
    buffer_format(&report->out, ": %s\n", related->message);
}

static void write_fix(Report *report, const Finding *finding, Layout layout) {
    Buffer *out = &report->out;
    write_frame(report, layout, " = ");
    append_painted(report, STYLE_STRONG, "fix: ");
    append_visible(out, finding->fix->title);
    append_painted(report, STYLE_FAINT,
                   finding->fix->safety == FIX_SAFE ? " (--fix)" : " (--fix --unsafe)");
    buffer_add_byte(out, '\n');

    Buffer storage = {0};
    Excerpt fixed;
    if (snippet_after_fix(finding, &storage, &fixed)) {
        write_number(report, layout, finding);
        append_painted(report, STYLE_FIX, " + ");
        snippet_draw(report, fixed, layout.room, STYLE_FIX);
        buffer_add_byte(out, '\n');
    }
    buffer_free(&storage);
}

static void write_finding(Report *report, const Finding *finding) {
    const Pretty *pretty = report->state;
    const Excerpt *excerpt = &finding->excerpt;
    Layout layout = layout_for(finding, pretty->columns);
    write_heading(report, finding, layout);
    if (excerpt->before.size + excerpt->marked.size + excerpt->after.size > 0) {
        write_source(report, finding, layout);
    }
    for (const Related *related = finding->related; related; related = related->next) {
        write_related(report, related, layout);
    }
    if (finding->fix) {
        write_fix(report, finding, layout);
    }
    buffer_add_byte(&report->out, '\n');
}

static void write_rest(Report *report, const char *path, Recurrence recurrence) {
    Buffer *out = &report->out;
    paint(report, level_style(recurrence.level));
    buffer_format(out, "%s[%s]", level_name(recurrence.level), recurrence.rule->name);
    paint(report, STYLE_PLAIN);
    buffer_format(out, ": %zu more in ", recurrence.count - MOST_SHOWN);
    append_visible(out, path);
    append_painted(report, STYLE_FAINT, " (--verbose shows all)");
    buffer_add_byte(out, '\n');
}

static void end_file(Report *report) {
    Pretty *pretty = report->state;
    bool has_rest = false;
    for (size_t i = 0; i < pretty->recurrences.count; i++) {
        if (pretty->recurrences.items[i].count > MOST_SHOWN) {
            write_rest(report, pretty->path, pretty->recurrences.items[i]);
            has_rest = true;
        }
    }
    buffer_add_string(&report->out, has_rest ? "\n" : "");
    LIST_FREE(&pretty->recurrences);
    free(pretty->path);
    pretty->path = NULL;
}

// Returns how many such findings its file has had, with this one.
static size_t count_finding(Pretty *pretty, const Finding *finding) {
    for (size_t i = 0; i < pretty->recurrences.count; i++) {
        Recurrence *each = &pretty->recurrences.items[i];
        if (each->rule == finding->rule && each->level == finding->level) {
            return ++each->count;
        }
    }
    LIST_PUSH(&pretty->recurrences, (Recurrence){finding->rule, finding->level, 1});
    return 1;
}

static void take_finding(Report *report, const Finding *finding) {
    Pretty *pretty = report->state;
    if (!pretty->path || strcmp(pretty->path, finding->place.path) != 0) {
        end_file(report);
        pretty->path = copy_string(finding->place.path);
    }
    if (report->options.verbose || count_finding(pretty, finding) <= MOST_SHOWN) {
        write_finding(report, finding);
    }
}

static void finish(Report *report, const Totals *totals) {
    (void)totals;
    end_file(report);
}

const Writer PRETTY_WRITER = {
    .state_size = sizeof(Pretty),
    .open = measure_screen,
    .finding = take_finding,
    .close = finish,
};
