#include "engine/job.h"

#include "engine/appearance.h"
#include "engine/recognise.h"
#include "manuscript/part_syntax.h"

Job job_new(const Collection *collection) {
    Job job = {.documents = allocate_zeroed(collection->count, sizeof(Document)),
               .count = collection->count,
               .earlier_records = earlier_records_new()};
    for (size_t i = 0; i < job.count; i++) {
        job.documents[i].outcome.target = &collection->items[i];
    }
    return job;
}

// Whether the file should have been citation data, so that it is not to be passed over.
static bool is_expected(const Target *target) {
    return target->trust == NAMED_BY_USER ||
           is_named_as_citation_data(target->path, target->profile->from);
}

// NULL for a file that is none of our business.
static char *why_unknown(const Target *target, const Input *input, const char *appearance) {
    bool is_cut_off =
        input->ended && !target->profile->from && is_cut_off_citation_data(input->window);
    if (input->failure && (input->window.size == 0 || is_cut_off || is_expected(target))) {
        return copy_string(input->failure);
    }
    if (is_cut_off) {
        return copy_string("it begins as citation data, but is cut off before its first record");
    }
    if (!is_expected(target)) {
        return NULL;
    }
    if (slice_trim(input->window).size == 0) {
        return copy_string("it is empty");
    }
    if (appearance) {
        return format_string("it is in no known format; it seems to be %s", appearance);
    }
    if (slice_ends_folded(slice_of(target->path), ".csv") ||
        slice_ends_folded(slice_of(target->path), ".tsv")) {
        return copy_string("it is in no known format; if it is a table of works, say what its "
                           "headings mean under \"columns\" in the configuration");
    }
    return copy_string("it is in no known format; see --list-formats, or name one with --from");
}

static Recognition find_format(const Target *target, Input *input) {
    const Format *from = target->profile->from;
    if ((input->failure && input->window.size == 0) || appears_foreign(input->window)) {
        return (Recognition){0};
    }
    if (from && target->trust == NAMED_BY_USER) {
        return (Recognition){from, NULL};
    }
    return recognise(input, target->path, &target->profile->settings,
                     is_expected(target) ? NAMED_BY_USER : MET_IN_FOLDER);
}

// Opens the input and finds its format, which is as far as one can go without reading it all.
static void identify(Job *job, Document *document) {
    const Target *target = document->outcome.target;
    const Profile *profile = target->profile;
    if (target->failure) {
        document->opened = true;
        document->source =
            (Source){.path = target->path, .input = input_open_memory(SLICE(""), NULL)};
        document->open_failure = copy_string(target->failure);
        return;
    }
    Input *input =
        target->bytes.data
            ? input_open_memory(target->bytes, target->is_text ? "UTF-8" : profile->encoding)
            : input_open(target->file, profile->encoding);
    if (target->is_part && !profile->from) {
        document->opened = true;
        document->source = (Source){target->path, input, NULL, &profile->settings, &job->shared};
        document->syntax = &PART_SYNTAX;
        return;
    }
    Recognition found = find_format(target, input);
    if (!found.format) {
        document->outcome.appearance = appearance_of(input->window);
        document->outcome.may_be_manuscript = may_be_main_file(target->path, input->window);
        document->open_failure = why_unknown(target, input, document->outcome.appearance);
    } else if (profile->from && found.format != profile->from) {
        document->outcome.appearance = found.format->title;
        found = (Recognition){0};
    } else if (found.refusal) {
        document->open_failure = copy_string(found.refusal);
    }
    document->opened = true;
    document->source =
        (Source){target->path, input, found.format, &profile->settings, &job->shared};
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
            free(document->open_failure);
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
    memory_files_free(&memory);
}

bool job_read(Job *job, Delivery *delivery) {
    Document *document = &job->documents[job->current];
    if (document->outcome.target->manuscript && !job->cited) {
        load_manuscript(job, document->outcome.target->manuscript);
    }
    open_document(job, document);
    delivery->cited = job->cited;
    Batch *batch = &delivery->batch;
    batch->path = document->source.path;
    batch->settings = document->source.settings;
    batch->format = document->source.format;
    batch->failure = document->open_failure;
    delivery->document = document;
    delivery->last = true;
    if (document->syntax) {
        batch->editing = document->syntax->editing;
        batch->is_packed = document->source.input->compressed;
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
    free(document->open_failure);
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
    earlier_records_free(job->earlier_records);
    journals_free(&job->journals);
    cited_free(job->cited);
    free(job->documents);
}
