// One page that needs no other file. The findings go into it as JSON, which page/page.js shows.
#include "base/utf8.h"
#include "report/catalogue.h"
#include "report/counter.h"
#include "report/emit.h"
#include "report/page.h"
#include "report/passage.h"
#include "report/snippet.h"
#include "report/task.h"
#include "report/terminal.h"
#include "value/readable.h"

enum {
    // To stay within what a browser can load, a full page takes only the findings of rare rules.
    FULL_PAGE = 200000,
    RARE = 1000,
    CONTEXT_LENGTH = 60, // how many characters an excerpt keeps on each side
    MARKED_LENGTH = 200, // and at each end of a long marked text
    TEXT_LENGTH = 4000,
};

typedef struct {
    Catalogue files;
    Catalogue rules; // each item is a Rule
    size_t listed;
    Catalogue
        unlisted; // counts the findings that have no room; each name is the JSON of their kind
    Counter counter;
    Place last_works[2]; // the latest record and reference that were spelt out
    Buffer problems;
    Buffer json; // what is about to go into the page
    Buffer text; // what is about to go into the JSON
    Buffer raw;  // what is about to go into the text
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

static bool is_not_space(char c) {
    return !is_space(c);
}

// A browser can show tabs. A line's end and the indentation after it become one space.
static void append_source(Buffer *out, Slice source) {
    while (source.size > 0) {
        utf8_append_visible(out, slice_take_while(&source, is_not_space));
        Slice space = slice_take_while(&source, is_space);
        Slice rest = space;
        buffer_add(out, slice_take_line(&rest).size < space.size ? SLICE(" ") : space);
    }
}

static Slice last_characters(Slice text, size_t count) {
    text = slice_from(text, text.size - smaller(text.size, (count + 1) * UTF8_LONGEST));
    size_t length = utf8_length(text);
    return slice_from(text, utf8_head(text, length - smaller(length, count)).size);
}

static void append_marked(Buffer *out, Slice marked) {
    Slice head = utf8_head(marked, MARKED_LENGTH);
    Slice tail = last_characters(slice_from(marked, head.size), MARKED_LENGTH);
    if (head.size + tail.size == marked.size) {
        append_source(out, marked);
        return;
    }
    append_source(out, head);
    buffer_add_string(out, " … ");
    append_source(out, tail);
}

static void emit_excerpt(Page *page, Excerpt excerpt) {
    Slice before = last_characters(excerpt.before, CONTEXT_LENGTH);
    bool is_cut = excerpt.cut_before || before.size < excerpt.before.size;
    buffer_add_string(&page->text, is_cut ? "…" : "");
    append_source(&page->text, before);
    emit_pending_text(page, &page->json, ",[");

    append_marked(&page->text, excerpt.marked);
    emit_pending_text(page, &page->json, ",");

    Slice after = utf8_head(excerpt.after, CONTEXT_LENGTH);
    append_source(&page->text, after);
    buffer_add_string(&page->text, excerpt.cut_after || after.size < excerpt.after.size ? "…" : "");
    emit_pending_text(page, &page->json, ",");
    buffer_add_byte(&page->json, ']');
}

// Spells the text as a cell of the worklist does.
static void emit_line(Page *page, const char *lead, Slice text) {
    append_one_line(&page->text, text, TEXT_LENGTH);
    emit_pending_text(page, &page->json, lead);
}

static void emit_pending_line(Page *page) {
    emit_line(page, ",", buffer_slice(&page->raw));
    page->raw.size = 0;
}

// [id, title, people, DOI, year, is counted]; or 1 for the same as the last, or 0 for none.
static void emit_work(Page *page, Batch *batch, const Record *record, Place *last) {
    if (!record || (last->path == batch->path && last->span.start == record->span.start &&
                    last->span.end == record->span.end)) {
        emit_number(&page->json, ",", record != NULL);
        return;
    }
    *last = (Place){.path = batch->path, .span = record->span};
    const Work *work = work_of(batch, record);
    emit_line(page, ",[", record->id);
    task_append_title(&page->raw, work);
    emit_pending_line(page);
    task_append_people(&page->raw, work);
    emit_pending_line(page);
    readable_text(work_text(work, PART_DOI), work->is_tex, &page->raw);
    emit_pending_line(page);
    emit_number(&page->json, ",", work->year > 0 ? (uint64_t)work->year : 0);
    emit_number(&page->json, ",", record->role == ROLE_RECORD);
    buffer_add_byte(&page->json, ']');
}

static void emit_task(Page *page, const Finding *finding) {
    const Record *record = finding->around.record;
    Batch *batch = finding->around.batch;
    emit_work(page, batch, record ? record_top(record) : NULL, &page->last_works[0]);
    emit_work(page, batch, record && record->owner ? record : NULL, &page->last_works[1]);
    emit_line(page, ",", finding->field);
    emit_line(page, ",", task_value(finding));
    task_append_suggestion(&page->raw, finding);
    emit_pending_line(page);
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

// [title, the line as it would be]
static void emit_fix(Page *page, const Finding *finding) {
    append_visible(&page->text, finding->fix->title);
    emit_pending_text(page, &page->json, ",[");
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

// file, rule, level, how it is fixed
static void append_kind(Buffer *out, size_t file, size_t rule, const Finding *finding) {
    const char *fixing = !task_can_be_fixed(finding)        ? ""
                         : finding->fix->safety == FIX_SAFE ? "safe"
                                                            : "unsafe";
    emit_number(out, "", file);
    emit_number(out, ",", rule);
    emit_string(out, ",", level_name(finding->level));
    emit_string(out, ",", fixing);
}

static void count_unlisted(Page *page, size_t file, size_t rule, const Finding *finding) {
    append_kind(&page->text, file, rule, finding);
    buffer_add_byte(&page->text, '\0');
    catalogue_add(&page->unlisted, page->text.data, NULL);
    page->text.size = 0;
}

// page/data.js names the items.
static void write_finding(Report *report, const Finding *finding) {
    Page *page = report->state;
    Buffer *json = &page->json;
    counter_add(&page->counter, finding);
    size_t file = catalogue_add(&page->files, finding->place.path, NULL)->index;
    const CatalogueEntry *rule = catalogue_add(&page->rules, finding->rule->name, finding->rule);
    if (page->listed >= FULL_PAGE && rule->count > RARE) {
        count_unlisted(page, file, rule->index, finding);
        return;
    }
    buffer_add_string(json, page->listed++ == 0 ? "\n[" : ",\n[");
    append_kind(json, file, rule->index, finding);
    emit_number(json, ",", finding->place.start.line);
    emit_number(json, ",", finding->place.start.column);
    emit_string(json, ",", finding->message);
    emit_excerpt(page, passage_of(finding, &page->raw));
    page->raw.size = 0;
    emit_notes(page, finding);
    emit_task(page, finding);
    if (finding->fix) {
        emit_fix(page, finding);
    }
    buffer_add_byte(json, ']');
    write_json(report);
}

static void take_problem(Report *report, const char *path, const char *message) {
    Page *page = report->state;
    append_visible(&page->text, path ? path : "");
    emit_pending_text(page, &page->problems, page->problems.size == 0 ? "[" : ",[");
    append_visible(&page->text, message);
    emit_pending_text(page, &page->problems, ",");
    buffer_add_byte(&page->problems, ']');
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
        buffer_add_byte(json, '}');
    }
    buffer_add_string(json, "],\n\"unlisted\":[");
    for (size_t i = 0; i < page->unlisted.entries.count; i++) {
        const CatalogueEntry *kind = page->unlisted.entries.items[i];
        emit_item(json, "");
        buffer_format(json, "[%s,%zu]", kind->name, kind->count);
    }
    buffer_add_byte(json, ']');
}

static void emit_hidden(Page *page, const Hidden *hidden) {
    Buffer *json = &page->json;
    emit_line(page,
              ",\n\"hidden\":{\"baseline\":", slice_of(hidden->baseline ? hidden->baseline : ""));
    emit_number(json, ",\"inBaseline\":", hidden->in_baseline);
    emit_line(page, ",\"selection\":", slice_of(hidden->selection ? hidden->selection : ""));
    emit_line(page, ",\"idleRules\":", slice_of(hidden->idle_rules ? hidden->idle_rules : ""));
    emit_boolean(json, ",\"hasNotes\":", hidden->has_notes);
    buffer_add_string(json, ",\"rulesOff\":[");
    for (size_t i = 0; i < RULE_COUNT; i++) {
        if (hidden->rules_off[i]) {
            emit_item(json, "");
            emit_string(json, "", RULES[i].name);
        }
    }
    buffer_add_string(json, "]}");
}

static void close_page(Report *report, const Totals *totals) {
    Page *page = report->state;
    Buffer *json = &page->json;
    buffer_add_string(json, "\n],");
    emit_catalogues(page);
    emit_hidden(page, &totals->hidden);
    buffer_add_string(json, ",\n\"problems\":[");
    buffer_add(json, buffer_slice(&page->problems));
    emit_string(json, "],\"version\":", report->options.version);
    emit_number(json, ",\"totals\":{\"files\":", totals->files);
    emit_number(json, ",\"records\":", totals->records);
    emit_number(json, ",\"findings\":", report->findings);
    emit_number(json, ",\"affected\":", page->counter.all.records);
    emit_number(json, ",\"safe\":", page->counter.all.fixable[FIX_SAFE]);
    emit_number(json, ",\"unsafe\":", page->counter.all.fixable[FIX_UNSAFE]);
    emit_number(json, ",\"passedOver\":", totals->passed_over);
    emit_number(json, ",\"partlyRead\":", totals->partly_read);
    buffer_add_string(json, "}}");
    write_json(report);
    buffer_add_string(&report->out, PAGE_AFTER_DATA);

    catalogue_free(&page->files);
    catalogue_free(&page->rules);
    catalogue_free(&page->unlisted);
    counter_free(&page->counter);
    buffer_free(&page->raw);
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
