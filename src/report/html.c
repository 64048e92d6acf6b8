// One page that needs no other file. The findings go into it as JSON, which page/page.js shows.
#include "base/utf8.h"
#include "report/catalogue.h"
#include "report/emit.h"
#include "report/page.h"
#include "report/snippet.h"
#include "report/terminal.h"

enum {
    // To stay within what a browser can load, a full page takes only the findings of rare rules.
    FULL_PAGE = 200000,
    RARE = 1000,
    CONTEXT_LENGTH = 60, // how many characters an excerpt keeps on each side
    MARKED_LENGTH = 160,
};

typedef struct {
    Catalogue files;
    Catalogue rules; // each item is a Rule
    size_t listed;
    Buffer problems;
    Buffer json; // what is about to go into the page
    Buffer text; // what is about to go into the JSON
} Page;

// Moves the pending JSON into the page. Without "<", nothing in it can end its script element.
static void write_json(Report *report) {
    Page *page = report->state;
    Slice rest = buffer_slice(&page->json);
    for (size_t at; (at = slice_find_byte(rest, '<')) != NOT_FOUND;) {
        buffer_add(&report->out, slice_head(rest, at));
        buffer_add_string(&report->out, "\\u003c");
        rest = slice_from(rest, at + 1);
    }
    buffer_add(&report->out, rest);
    page->json.size = 0;
}

static void emit_pending_text(Page *page, Buffer *json, const char *lead) {
    emit_text(json, lead, buffer_slice(&page->text));
    page->text.size = 0;
}

// Tabs stay as they are, since a browser can show them.
static void append_source(Buffer *out, Slice source) {
    for (size_t at; (at = slice_find_byte(source, '\t')) != NOT_FOUND;) {
        utf8_append_visible(out, slice_head(source, at));
        buffer_add_byte(out, '\t');
        source = slice_from(source, at + 1);
    }
    utf8_append_visible(out, source);
}

static void emit_excerpt(Page *page, Excerpt excerpt) {
    size_t length = utf8_length(excerpt.before);
    Slice dropped = utf8_head(excerpt.before, length - smaller(length, CONTEXT_LENGTH));
    buffer_add_string(&page->text, excerpt.cut_before || dropped.size > 0 ? "…" : "");
    append_source(&page->text, slice_from(excerpt.before, dropped.size));
    emit_pending_text(page, &page->json, ",[");

    Slice marked = utf8_head(excerpt.marked, MARKED_LENGTH);
    append_source(&page->text, marked);
    emit_pending_text(page, &page->json, ",");

    bool is_whole = marked.size == excerpt.marked.size;
    Slice after = utf8_head(excerpt.after, is_whole ? CONTEXT_LENGTH : 0);
    append_source(&page->text, after);
    bool is_cut = excerpt.cut_after || !is_whole || after.size < excerpt.after.size;
    buffer_add_string(&page->text, is_cut ? "…" : "");
    emit_pending_text(page, &page->json, ",");
    buffer_add_byte(&page->json, ']');
}

static void emit_notes(Page *page, const Finding *finding) {
    buffer_add_string(&page->json, ",[");
    for (const Related *related = finding->related; related; related = related->next) {
        append_place(&page->text, &related->place);
        buffer_format(&page->text, ": %s", related->message);
        emit_item(&page->json, "");
        emit_pending_text(page, &page->json, "");
    }
    buffer_add_byte(&page->json, ']');
}

// [title, is safe, the line as it would be]
static void emit_fix(Page *page, const Finding *finding) {
    append_visible(&page->text, finding->fix->title);
    emit_pending_text(page, &page->json, ",[");
    emit_boolean(&page->json, ",", finding->fix->safety == FIX_SAFE);
    Buffer storage = {0};
    Excerpt fixed;
    if (snippet_after_fix(finding, &storage, &fixed)) {
        emit_excerpt(page, fixed);
    }
    buffer_free(&storage);
    buffer_add_byte(&page->json, ']');
}

static void open_page(Report *report) {
    buffer_add_string(&report->out, PAGE_BEFORE_DATA);
    buffer_add_string(&report->out, "{\"findings\":[");
}

// [file, line, column, level, rule, message, [before, marked, after], notes, fix]
static void write_finding(Report *report, const Finding *finding) {
    Page *page = report->state;
    Buffer *json = &page->json;
    const CatalogueEntry *rule = catalogue_add(&page->rules, finding->rule->name, finding->rule);
    if (page->listed >= FULL_PAGE && rule->count > RARE) {
        return;
    }
    page->listed++;
    emit_number(json, report->findings == 0 ? "\n[" : ",\n[",
                catalogue_add(&page->files, finding->place.path, NULL)->index);
    emit_number(json, ",", finding->place.start.line);
    emit_number(json, ",", finding->place.start.column);
    emit_string(json, ",", level_name(finding->level));
    emit_number(json, ",", rule->index);
    emit_string(json, ",", finding->message);
    emit_excerpt(page, finding->excerpt);
    emit_notes(page, finding);
    if (finding->fix) {
        emit_fix(page, finding);
    }
    buffer_add_byte(json, ']');
    write_json(report);
}

static void take_problem(Report *report, const char *path, const char *message) {
    Page *page = report->state;
    if (path) {
        append_visible(&page->text, path);
        buffer_add_string(&page->text, ": ");
    }
    append_visible(&page->text, message);
    emit_pending_text(page, &page->problems, page->problems.size == 0 ? "" : ",");
}

static void emit_catalogues(Page *page) {
    Buffer *json = &page->json;
    buffer_add_string(json, "\n\"files\":[");
    for (size_t i = 0; i < page->files.entries.count; i++) {
        append_visible(&page->text, page->files.entries.items[i]->name);
        emit_pending_text(page, json, i == 0 ? "" : ",");
    }
    buffer_add_string(json, "],\n\"rules\":[");
    for (size_t i = 0; i < page->rules.entries.count; i++) {
        const Rule *rule = page->rules.entries.items[i]->item;
        emit_item(json, "\n");
        emit_string(json, "{\"name\":", rule->name);
        emit_string(json, ",\"summary\":", rule->summary);
        emit_string(json, ",\"help\":", rule->help);
        emit_number(json, ",\"count\":", page->rules.entries.items[i]->count);
        buffer_add_byte(json, '}');
    }
    buffer_add_byte(json, ']');
}

static void close_page(Report *report, const Totals *totals) {
    Page *page = report->state;
    Buffer *json = &page->json;
    buffer_add_string(json, "\n],");
    emit_catalogues(page);
    buffer_add_string(json, ",\n\"problems\":[");
    buffer_add(json, buffer_slice(&page->problems));
    emit_string(json, "],\"version\":", report->options.version);
    emit_number(json, ",\"totals\":{\"files\":", totals->files);
    emit_number(json, ",\"records\":", totals->records);
    emit_number(json, ",\"findings\":", report->findings);
    buffer_add_string(json, "}}");
    write_json(report);
    buffer_add_string(&report->out, PAGE_AFTER_DATA);

    catalogue_free(&page->files);
    catalogue_free(&page->rules);
    buffer_free(&page->problems);
    buffer_free(&page->json);
    buffer_free(&page->text);
}

const Writer HTML_WRITER = {
    .state_size = sizeof(Page),
    .open = open_page,
    .finding = write_finding,
    .problem = take_problem,
    .close = close_page,
};
