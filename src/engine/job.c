#include "engine/job.h"

#include "engine/recognise.h"

Job job_new(const Collection *collection) {
    Job job = {.documents = allocate_zeroed(collection->count, sizeof(Document)),
               .count = collection->count,
               .seen = seen_new()};
    for (size_t i = 0; i < job.count; i++) {
        job.documents[i].outcome.target = &collection->items[i];
    }
    return job;
}

static const char *why_unread(const Target *target, const Input *input) {
    if (input->failure && (input->window.size == 0 || target->trust == NAMED_BY_USER)) {
        return input->failure;
    }
    if (target->trust == MET_IN_FOLDER) {
        return NULL;
    }
    if (slice_trim(input->window).size == 0) {
        return "it is empty";
    }
    if (slice_find_byte(slice_head(input->window, 2), '\0') != NOT_FOUND) {
        return "it is in no known format; if it is UTF-16, name that with --encoding";
    }
    return "it is in no known format; see --list-formats, or name one with --from";
}

// Opens the input and finds its format, which is as far as one can go without reading it all.
static void identify(Job *job, Document *document) {
    const Target *target = document->outcome.target;
    const Profile *profile = target->profile;
    if (target->failure) {
        document->opened = true;
        document->source =
            (Source){.path = target->path, .input = input_open_memory(SLICE(""), NULL)};
        document->open_failure = target->failure;
        return;
    }
    Input *input =
        target->bytes.data
            ? input_open_memory(target->bytes, target->is_text ? "UTF-8" : profile->encoding)
            : input_open(target->file, profile->encoding);
    Recognition found = {profile->from, NULL};
    if (!found.format || target->trust == MET_IN_FOLDER) {
        found = recognise(input, target->path, target->trust);
    }
    bool unwanted = profile->from && found.format != profile->from;
    if (unwanted || (input->failure && input->window.size == 0)) {
        found = (Recognition){0};
    }
    document->opened = true;
    document->source =
        (Source){target->path, input, found.format, &profile->settings, &job->shared};
    document->open_failure = found.format ? found.refusal : why_unread(target, input);
    document->syntax = found.format && !found.refusal ? syntax_named(found.format->syntax) : NULL;
}

static bool is_held_whole(const Document *document) {
    return document->syntax && document->syntax->held_whole;
}

// A link may point into a later file, so all such files are parsed before the first is checked.
static void open_those_held_whole(Job *job) {
    for (size_t i = job->current + 1; i < job->count; i++) {
        Document *document = &job->documents[i];
        identify(job, document);
        if (is_held_whole(document)) {
            document->reader = document->syntax->open(&document->source);
        } else if (document->source.input->reopenable) {
            // Held open until its turn, each file of a large collection would cost a descriptor.
            input_close(document->source.input);
            *document = (Document){.outcome = document->outcome};
        }
    }
}

static void open_document(Job *job, Document *document) {
    if (!document->opened) {
        identify(job, document);
    }
    if (document->syntax && !document->reader) {
        document->reader = document->syntax->open(&document->source);
        if (is_held_whole(document)) {
            open_those_held_whole(job);
        }
    }
}

bool job_read(Job *job, Delivery *delivery) {
    Document *document = &job->documents[job->current];
    open_document(job, document);
    Batch *batch = &delivery->batch;
    batch->path = document->source.path;
    batch->settings = document->source.settings;
    batch->format = document->source.format;
    batch->failure = document->open_failure;
    delivery->document = document;
    delivery->last = true;
    if (document->syntax) {
        batch->editing = document->syntax->editing;
        delivery->last = !document->syntax->read(document->reader, batch);
        if (delivery->last && !batch->failure) {
            batch->failure = document->source.input->failure;
        }
    }
    job->current += delivery->last;
    return job->current < job->count;
}

static void close_document(Document *document) {
    if (document->reader) {
        document->syntax->close(document->reader);
    }
    input_close(document->source.input);
    free(document->read_failure);
    *document = (Document){0};
}

void job_close_document(Document *document) {
    // Records that are held whole lend their fields to the collection's other files.
    if (!is_held_whole(document)) {
        close_document(document);
    }
}

void job_free(Job *job) {
    for (size_t i = 0; i < job->count; i++) {
        close_document(&job->documents[i]);
    }
    if (job->shared.state) {
        job->shared.release(job->shared.state);
    }
    seen_free(job->seen);
    free(job->documents);
}
