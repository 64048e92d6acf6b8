#include "engine/job.h"

Job job_new(Project *project, const Collection *collection, Crew *crew) {
    Job job = {.documents = allocate_zeroed(collection->count, sizeof(Document)),
               .count = collection->count,
               .project = project,
               .crew = crew,
               .earlier_records = earlier_records_new()};
    for (size_t i = 0; i < job.count; i++) {
        job.documents[i].outcome.target = &collection->items[i];
    }
    return job;
}

// A link may point into a later file, so all such files are parsed before the first is checked.
static void open_those_held_whole(Job *job) {
    for (size_t i = job->current + 1; i < job->count; i++) {
        Document *document = &job->documents[i];
        document_open(document, &job->shared);
        if (document_is_held(document)) {
            document_start_reader(document, job->crew);
        } else if (document->source.input->reopenable) {
            // Held open until its turn, each file of a large collection would cost a descriptor.
            input_close(document->source.input);
            free(document->open_failure);
            *document = (Document){.outcome = document->outcome, .part = document->part};
        }
    }
}

static void open_document(Job *job, Document *document) {
    if (!document->opened) {
        document_open(document, &job->shared);
    }
    if (document->syntax && !document->reader) {
        document_start_reader(document, job->crew);
        if (document_is_held(document)) {
            open_those_held_whole(job);
        }
    }
}

// Its text may have been fixed since it was planned, on disk or in memory.
static void load_manuscript(Job *job, const Manuscript *planned) {
    MemoryFiles memory = {0};
    const char *encoding = NULL;
    for (size_t i = 0; i < job->count; i++) {
        const Target *target = job->documents[i].outcome.target;
        if (target->bytes.data) {
            memory_files_add(&memory, target->absolute,
                             (MemoryFile){target->bytes, target->is_text});
        }
        encoding = target->is_part ? target->profile->encoding : encoding;
    }
    job->cited = cited_new();
    const Manuscript *manuscript =
        cited_add(job->cited, planned->parts.items[0]->file.path, &memory, encoding);
    job->cited->keys.lacks_entries = manuscript_lacks_entries(manuscript);
    for (size_t i = 0; i < job->count; i++) {
        const Target *target = job->documents[i].outcome.target;
        job->documents[i].part =
            target->is_part ? manuscript_part(manuscript, target->absolute) : NULL;
    }
    memory_files_free(&memory);
}

static void address(const Job *job, Document *document, Delivery *delivery) {
    Batch *batch = &delivery->batch;
    batch->path = document->source.path;
    batch->settings = document->source.settings;
    batch->format = document->source.format;
    batch->failure = document->open_failure;
    if (document->syntax) {
        batch->editing = document->syntax->editing;
        batch->is_packed = document->source.input->compressed;
    }
    delivery->document = document;
    delivery->cited = job->cited;
}

bool job_guess(Job *job, Delivery *delivery) {
    Document *document = job->unfinished;
    if (!document || !document->syntax->guess) {
        return false;
    }
    address(job, document, delivery);
    delivery->last = false;
    return document->syntax->guess(document->reader, &delivery->batch);
}

bool job_read(Job *job, Delivery *delivery) {
    Document *document = &job->documents[job->current];
    if (document->outcome.target->manuscript && !job->cited) {
        load_manuscript(job, document->outcome.target->manuscript);
    }
    open_document(job, document);
    bool together = job->count > 1 || job->project->choices->together;
    Document *member =
        document->outcome.is_archive ? members_next(&job->members, document, together) : NULL;
    document = member ? member : document;
    address(job, document, delivery);
    delivery->last = true;
    if (document->syntax) {
        Batch *batch = &delivery->batch;
        delivery->last = !document->syntax->read(document->reader, batch);
        if (delivery->last && !batch->failure) {
            batch->failure = document->source.input->failure;
        }
    }
    if (member && delivery->last) {
        members_finish_one(&job->members);
    }
    job->unfinished = delivery->last ? NULL : document;
    job->current += delivery->last && !member;
    return job->current < job->count;
}

void job_start_afresh(Job *job) {
    earlier_records_free(job->earlier_records);
    job->earlier_records = earlier_records_new();
    journals_free(&job->journals);
    job->journals = (Journals){0};
    own_identifiers_free(&job->own_identifiers);
    job->own_identifiers = (OwnIdentifiers){0};
}

void job_close_document(Document *document) {
    // Records that are held whole lend their fields to the collection's other files.
    if (!document_is_held(document)) {
        document_close(document);
    }
}

void job_free(Job *job) {
    members_free(&job->members, job->project);
    for (size_t i = 0; i < job->count; i++) {
        document_close(&job->documents[i]);
    }
    if (job->shared.state) {
        job->shared.release(job->shared.state);
    }
    earlier_records_free(job->earlier_records);
    own_identifiers_free(&job->own_identifiers);
    journals_free(&job->journals);
    cited_free(job->cited);
    free(job->documents);
}
