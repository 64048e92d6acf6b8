// A table of the groups of duplicates in all the files of a run, and remarks on what they come to.
#include "base/utf8.h"
#include "report/csv.h"
#include "report/writer.h"
#include "value/retype.h"
#include "works/groups.h"

// Beyond so many files, the pairs of them are too many to read.
enum { MOST_FILES_PAIRED = 12 };

typedef struct {
    const char *path;
    size_t records;
    size_t repeats;    // of a work that the file has already
    size_t shared;     // works that another file has too
    size_t last_group; // that it was counted in
} File;

typedef struct {
    size_t file;
    uint64_t line;
    Slice id;
} Origin;

typedef struct {
    Groups *groups;
    LIST(Origin) origins; // of each work
    LIST(File) files;
    size_t overlap[MOST_FILES_PAIRED][MOST_FILES_PAIRED];
    Arena arena;
} State;

static void open_duplicates(Report *report) {
    ((State *)report->state)->groups = groups_new();
}

static void take_records(Report *report, Batch *batch) {
    State *state = report->state;
    for (size_t i = 0; i < batch->records.count; i++) {
        const Record *record = batch->records.items[i];
        if (record->role != ROLE_RECORD || record->stub) {
            continue;
        }
        if (state->files.count == 0 || LIST_LAST(&state->files).path != batch->path) {
            LIST_PUSH(&state->files, (File){.path = batch->path});
        }
        LIST_LAST(&state->files).records++;
        LIST_PUSH(&state->origins, ((Origin){state->files.count - 1, record->head.start.line,
                                             arena_copy(&state->arena, record->id)}));
        groups_add(state->groups, work_of(batch, record));
    }
}

static void write_row(Report *report, Member member, bool is_first) {
    static const char *const REASONS[] = {[TIE_DOI] = "same DOI",
                                          [TIE_PMID] = "same PMID",
                                          [TIE_ARXIV] = "same arXiv number",
                                          [TIE_PAGES] = "same work on the same pages",
                                          [TIE_TITLE] = "same title, and nothing tells them apart"};
    const State *state = report->state;
    const Origin *origin = &state->origins.items[member.work];
    Arena arena = {0};
    Buffer title = {0};
    const Work *work = groups_work(state->groups, member.work, &arena);
    retype_as_plain(work_text(work, PART_TITLE), work->is_tex, &title);
    csv_number(&report->out, member.group);
    csv_text(&report->out, slice_of(state->files.items[origin->file].path));
    csv_number(&report->out, origin->line);
    csv_text(&report->out, origin->id);
    csv_text(&report->out, buffer_slice(&title));
    csv_text(&report->out, slice_of(is_first ? "keep" : REASONS[member.tie]));
    csv_end_row(&report->out);
    report_flush(report);
    buffer_free(&title);
    arena_free(&arena);
}

static void count_group(State *state, const Member *members, size_t count) {
    LIST(size_t) holders = {0};
    for (size_t i = 0; i < count; i++) {
        size_t index = state->origins.items[members[i].work].file;
        File *file = &state->files.items[index];
        if (file->last_group == members[i].group) {
            file->repeats++;
        } else {
            file->last_group = members[i].group;
            LIST_PUSH(&holders, index);
        }
    }
    for (size_t i = 0; i < holders.count; i++) {
        state->files.items[holders.items[i]].shared += holders.count > 1;
        for (size_t j = 0; j < holders.count && state->files.count <= MOST_FILES_PAIRED; j++) {
            state->overlap[holders.items[i]][holders.items[j]]++;
        }
    }
    LIST_FREE(&holders);
}

static const char *plural(size_t count) {
    return count == 1 ? "" : "s";
}

static void add_path(Buffer *out, const State *state, size_t file) {
    utf8_append_visible(out, slice_of(state->files.items[file].path));
}

static void remark_on_files(Buffer *out, const State *state) {
    buffer_add_string(out, "records   unique  only here  file\n");
    for (size_t i = 0; i < state->files.count; i++) {
        const File *file = &state->files.items[i];
        size_t unique = file->records - file->repeats;
        buffer_format(out, "%7zu %8zu %10zu  ", file->records, unique, unique - file->shared);
        add_path(out, state, i);
        buffer_add_byte(out, '\n');
    }
    for (size_t i = 0; i < state->files.count && state->files.count <= MOST_FILES_PAIRED; i++) {
        for (size_t j = i + 1; j < state->files.count; j++) {
            size_t shared = state->overlap[i][j];
            if (shared > 0) {
                add_path(out, state, i);
                buffer_add_string(out, " and ");
                add_path(out, state, j);
                buffer_format(out, " share %zu work%s\n", shared, plural(shared));
            }
        }
    }
}

static void remark(Buffer *out, const State *state, const Members *members) {
    if (state->files.count > 1) {
        remark_on_files(out, state);
    }
    size_t groups = members->count > 0 ? LIST_LAST(members).group : 0;
    size_t repeats = members->count - groups;
    size_t records = state->origins.count;
    buffer_format(out, "%zu unique of %zu record%s: %zu duplicate%s in %zu group%s\n",
                  records - repeats, records, plural(records), repeats, plural(repeats), groups,
                  plural(groups));
}

static void close_duplicates(Report *report, const Totals *totals) {
    State *state = report->state;
    Members members = groups_find(state->groups);
    csv_begin(&report->out, "group,path,line,record,title,reason");
    for (size_t start = 0, end = 0; start < members.count; start = end) {
        for (; end < members.count && members.items[end].group == members.items[start].group;
             end++) {
            write_row(report, members.items[end], end == start);
        }
        count_group(state, members.items + start, end - start);
    }
    if (report->options.remarks && totals->files > 0) {
        remark(report->options.remarks, state, &members);
    }
    LIST_FREE(&members);
    groups_free(state->groups);
    LIST_FREE(&state->origins);
    LIST_FREE(&state->files);
    arena_free(&state->arena);
}

const Writer DUPLICATES_WRITER = {
    .state_size = sizeof(State),
    .open = open_duplicates,
    .records = take_records,
    .close = close_duplicates,
};
