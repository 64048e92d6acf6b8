#include "report/task.h"

#include "base/utf8.h"
#include "value/readable.h"

// Each of many findings in one record repeats these.
enum { LONGEST_VALUE = 1000, LONGEST_TITLE = 1000, LONGEST_LIST = 4000 };

const Work *task_work(const Finding *finding) {
    const Surroundings *around = &finding->around;
    return around->record ? work_of(around->batch, record_top(around->record)) : NULL;
}

static void append_part(Buffer *out, const Work *work, Slice text) {
    readable_text(utf8_head(text, LONGEST_TITLE), work->is_tex, out);
}

// A catalogue ends each part of a title with the sign that leads to the next.
static Slice without_last_sign(Slice title) {
    title = slice_trim(title);
    bool has_sign = slice_ends(title, " /") || slice_ends(title, " =") || slice_ends(title, ":");
    return slice_trim(slice_head(title, title.size - has_sign));
}

void task_append_title(Buffer *out, const Work *work) {
    // The journal around deposited articles has only its own name.
    bool is_container = work->record->role == ROLE_PARENT && !work_has(work, PART_TITLE);
    append_part(out, work,
                without_last_sign(work_text(work, is_container ? PART_CONTAINER : PART_TITLE)));
    if (work_has(work, PART_SUBTITLE)) {
        buffer_add_string(out, ": ");
        append_part(out, work, without_last_sign(work_text(work, PART_SUBTITLE)));
    }
}

void task_append_people(Buffer *out, const Work *work) {
    size_t start = out->size;
    for (size_t i = 0; i < work->people_count && out->size - start < LONGEST_LIST; i++) {
        const Person *person = &work->people[i];
        buffer_add_string(out, i > 0 ? "; " : "");
        append_part(out, work, person->family);
        buffer_add_string(out, person->family.size > 0 && person->given.size > 0 ? ", " : "");
        append_part(out, work, person->given);
    }
}

Slice task_value(const Finding *finding) {
    Slice value = finding->around.value;
    if (value.size > 0 && value.size <= LONGEST_VALUE) {
        return value;
    }
    // What a record lacks is reported at its key, which is not at fault.
    bool is_at_head = finding->around.record &&
                      finding->around.record->head.span.start == finding->place.span.start;
    bool is_shown = finding->subject.size <= LONGEST_VALUE && (value.size > 0 || !is_at_head);
    return is_shown ? finding->subject : SLICE("");
}

static bool append_edited(Buffer *out, Slice value, const Edit *edits) {
    for (const Edit *edit = edits; edit; edit = edit->next) {
        if (!slice_holds(value, edit->part)) {
            return false;
        }
        buffer_add(out, slice_between(value.data, edit->part.data));
        buffer_add(out, edit->plain);
        value = slice_between(slice_end(edit->part), slice_end(value));
    }
    buffer_add(out, value);
    return true;
}

void task_append_suggestion(Buffer *out, const Finding *finding) {
    size_t start = out->size;
    const Fix *fix = finding->fix;
    if (fix && (!append_edited(out, task_value(finding), fix->edits) || out->size == start)) {
        out->size = start;
        buffer_add_string(out, fix->title);
    }
}
