// A line for each finding, as a compiler writes it.
#include "report/terminal.h"
#include "report/writer.h"

static void write_line(Report *report, const Place *place, Level level, const char *message) {
    Buffer *out = &report->out;
    paint(report, STYLE_STRONG);
    append_place(out, place);
    buffer_add_string(out, ": ");
    paint(report, level_style(level));
    buffer_add_string(out, level_name(level));
    buffer_add_byte(out, ':');
    paint(report, STYLE_PLAIN);
    buffer_add_byte(out, ' ');
    buffer_add_string(out, message);
}

static void write_finding(Report *report, const Finding *finding) {
    Buffer *out = &report->out;
    write_line(report, &finding->place, finding->level, finding->message);
    buffer_add_string(out, " [");
    buffer_add_string(out, finding->rule->name);
    buffer_add_string(out, "]\n");
    for (const Related *related = finding->related; related; related = related->next) {
        write_line(report, &related->place, LEVEL_NOTE, related->message);
        buffer_add_byte(out, '\n');
    }
}

const Writer TEXT_WRITER = {.finding = write_finding};
