#include "engine/indexing.h"

#include "engine/engine.h"
#include "os/file.h"
#include "verify/index_writer.h"

#include <inttypes.h>

typedef struct {
    Indexing *indexing;
    Index *index;
    IndexWriter writer;
    IndexedFile *files; // as they were before they were read, in the plan's order
    size_t current;
    uint64_t added; // from the current file
    bool is_spoilt; // some of it could not be read
    Entries entries;
    Arena arena;
} Indexer;

static void note_problem(Indexer *indexer, const char *path, const char *message) {
    indexer->indexing->on_problem(indexer->indexing->user, path, message);
}

static void show_progress(Indexer *indexer, size_t bytes, size_t records, bool is_sorting) {
    if (indexer->indexing->on_progress) {
        indexer->indexing->on_progress(indexer->indexing->user, bytes, records, is_sorting);
    }
}

static IndexedFile file_of(const Target *target, Arena *arena) {
    OsFileInfo info = {0};
    bool is_regular = strcmp(target->file, "-") != 0 && os_path_info(target->file, &info) == 0 &&
                      info.kind == OS_REGULAR_FILE;
    return (IndexedFile){
        .path = target->absolute,
        .name = target->path,
        .stamp =
            is_regular ? arena_format(arena, "%" PRIu64 " %" PRIu64, info.size, info.changed) : ""};
}

// Files that lend each other macros or parents are read together, or not at all.
static void drop_unchanged(Indexer *indexer, Plan *plan) {
    LIST(IndexedFile) files = {0};
    size_t kept = 0;
    for (size_t i = 0; i < plan->collections.count; i++) {
        Collection collection = plan->collections.items[i];
        bool has_all = true;
        for (size_t j = 0; j < collection.count; j++) {
            LIST_PUSH(&files, file_of(&collection.items[j], &indexer->arena));
            has_all = has_all && index_writer_has(&indexer->writer, &LIST_LAST(&files));
        }
        if (has_all) {
            indexer->indexing->unchanged += collection.count;
            files.count -= collection.count;
            LIST_FREE(&collection);
        } else {
            plan->collections.items[kept++] = collection;
        }
    }
    plan->collections.count = kept;
    indexer->files = files.items;
}

static const char *source_name(const Format *format, const char *path, Arena *arena) {
    const char *slash = strrchr(path, '/');
    const char *name = slash ? slash + 1 : path;
    const char *const *words = format_fact(format, "source");
    const char *source = "";
    for (size_t i = 0; words && words[i]; i++) {
        source = arena_format(arena, "%s%s ", source, words[i]);
    }
    return words ? arena_format(arena, "%s(%s)", source, name) : name;
}

static bool take_batch(void *user, Batch *batch, const Target *target) {
    Indexer *indexer = user;
    if (!indexer->writer.file) {
        index_writer_begin_file(&indexer->writer, &indexer->files[indexer->current],
                                source_name(batch->format, target->path, &batch->arena));
    }
    for (size_t i = 0; i < batch->records.count && !target->excluded; i++) {
        indexer->entries.count = 0;
        indexer->indexing->damaged +=
            !entries_of_record(batch, batch->records.items[i], &indexer->entries);
        for (size_t j = 0; j < indexer->entries.count; j++) {
            index_writer_add(&indexer->writer, &indexer->entries.items[j]);
        }
        indexer->added += indexer->entries.count;
    }
    show_progress(indexer, batch->text.size, batch->records.count, false);
    const atomic_bool *cancelled = indexer->indexing->cancelled;
    return !index_failure(indexer->index) && !(cancelled && atomic_load(cancelled));
}

static void take_outcome(void *user, const Outcome *outcome) {
    Indexer *indexer = user;
    const char *problem = outcome->failure ? outcome->failure : outcome->unread;
    if (problem) {
        note_problem(indexer, outcome->target->path, problem);
    }
    indexer->is_spoilt |= problem != NULL;
    if (outcome->target->is_member) {
        return; // the index takes an archive as one file
    }
    bool is_kept =
        indexer->writer.file && (outcome->format || outcome->is_archive) && !indexer->is_spoilt;
    if (indexer->writer.file) {
        index_writer_end_file(&indexer->writer, is_kept);
    }
    indexer->is_spoilt = false;
    indexer->indexing->files += is_kept;
    indexer->indexing->added += is_kept ? indexer->added : 0;
    indexer->added = 0;
    indexer->current++;
}

void index_files(Index *index, const Choices *choices, const Request *request, Indexing *indexing) {
    // A configuration says how its files are checked, and may well exclude a source from that.
    Choices reading = NO_CHOICES;
    reading.no_config = true;
    reading.from = choices->from;
    reading.encoding = choices->encoding;
    reading.dialects = choices->dialects;
    reading.together = choices->together;
    Project *project = project_new(&reading);
    Plan plan = plan_make(project, request);
    Indexer indexer = {.indexing = indexing, .index = index, .writer = index_writer_start(index)};
    drop_unchanged(&indexer, &plan);
    engine_run(&(Run){.plan = &plan,
                      .jobs = choices->jobs,
                      .read_only = true,
                      .user = &indexer,
                      .on_batch = take_batch,
                      .on_file = take_outcome});
    if (indexing->files + indexing->unchanged == 0 && plan.folders.count > 0 &&
        !index_failure(index)) {
        note_problem(&indexer, plan.folders.items[0].path,
                     "there is no citation file in this folder");
    }
    show_progress(&indexer, 0, 0, true);
    indexing->held = index_writer_finish(&indexer.writer);
    free(indexer.files);
    LIST_FREE(&indexer.entries);
    arena_free(&indexer.arena);
    plan_free(&plan);
    project_free(project);
}
