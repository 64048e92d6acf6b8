#include "parse/bibtex/reader.h"

#include "model/limits.h"
#include "os/memory.h"
#include "parse/bibtex/file.h"
#include "parse/bibtex/links.h"

// What the files of a collection share.
typedef struct {
    Macros macros;
    Keys keys;
    LIST(Batch *) files;
    bool linked;
} Library;

typedef struct {
    Batch parsed;
    Library *library;
} BibtexReader;

static void release_library(void *state) {
    Library *library = state;
    macros_free(&library->macros);
    keys_free(&library->keys);
    LIST_FREE(&library->files);
    free(library);
}

static Library *library_of(Shared *shared) {
    if (!shared->state) {
        *shared = (Shared){allocate_zeroed(1, sizeof(Library)), release_library};
    }
    return shared->state;
}

// The user's word comes first, and then JabRef's: "@Comment{jabref-meta: databaseType:biblatex;}".
static const Format *choose_dialect(const Source *source, Slice text) {
    static const char MARK[] = "{jabref-meta: databaseType:";
    const Format *dialect = settings_dialect(source->settings, source->format);
    size_t at = dialect ? NOT_FOUND : slice_find(text, MARK);
    if (at != NOT_FOUND) {
        Slice rest = slice_from(text, at + strlen(MARK));
        dialect = format_dialect(source->format, slice_take_while(&rest, is_letter));
    }
    return dialect ? dialect : source->format;
}

// Reads in steps, so that an entry without an end is refused long before the file would be.
static bool read_whole(Input *input) {
    const size_t step = MOST_RECORD_BYTES / 8;
    size_t last_entry = 0;
    while (!input->ended && larger(input->file_size, input->window.size) <= MOST_WHOLE_FILE_BYTES) {
        size_t known = input->window.size;
        input_fill(input, known + step);
        const char *at =
            os_find_last_byte(input->window.data + known, input->window.size - known, '@');
        last_entry = at ? (size_t)(at - input->window.data) : last_entry;
        if (input->window.size - last_entry > MOST_RECORD_BYTES) {
            input->failure = PAST_RECORD_LIMIT;
            input->ended = true;
        } else if (input->window.size >
                   MOST_RECORD_BYTES + step + MOST_PACKING * input->stored_size) {
            input->failure = PAST_DENSITY_LIMIT;
            input->ended = true;
        }
    }
    return input->ended && input->window.size <= MOST_WHOLE_FILE_BYTES;
}

static void *open_file(const Source *source) {
    BibtexReader *reader = allocate_zeroed(1, sizeof *reader);
    Batch *parsed = &reader->parsed;
    Input *input = source->input;
    bool is_whole = read_whole(input);
    *parsed = (Batch){.path = source->path,
                      .settings = source->settings,
                      .format = choose_dialect(source, input->window),
                      .editing = &BIBTEX_EDITING};
    size_t size = input->window.size;
    if (!is_whole) {
        parsed->failure = PAST_WHOLE_FILE_LIMIT;
        size = 0;
    } else if (input->failure && strcmp(input->failure, PAST_DENSITY_LIMIT) == 0) {
        size = 0;
    } else if (input->failure) {
        // The text stops for that reason, which is no fault in the entry that it cuts short.
        while (size > 0 && input->window.data[--size] != '@') {
        }
    }
    input_hand_over(input, size, parsed);
    reader->library = library_of(source->shared);
    LIST_PUSH(&reader->library->files, parsed);
    bib_read_file(parsed, &reader->library->macros, input->stored_size, source->crew);
    return reader;
}

static bool read_file(void *state, Batch *batch) {
    BibtexReader *reader = state;
    Library *library = reader->library;
    if (!library->linked) {
        keys_collect(&library->keys, library->files.items, library->files.count);
        links_resolve(&library->keys, library->files.items, library->files.count);
        library->linked = true;
    }
    const Batch *parsed = &reader->parsed;
    batch->format = parsed->format;
    batch->text = parsed->text;
    batch->start = parsed->start;
    batch->origin = parsed->origin;
    batch->failure = parsed->failure;
    batch->may_lack_records = parsed->may_lack_records;
    batch->neighbours = keys_table(&library->keys, parsed->format);
    for (size_t i = 0; i < parsed->records.count; i++) {
        LIST_PUSH(&batch->records, parsed->records.items[i]);
    }
    for (size_t i = 0; i < parsed->findings.count; i++) {
        LIST_PUSH(&batch->findings, parsed->findings.items[i]);
    }
    for (size_t i = 0; i < parsed->ignores.count; i++) {
        LIST_PUSH(&batch->ignores, parsed->ignores.items[i]);
    }
    for (size_t i = 0; i < parsed->unread.count; i++) {
        LIST_PUSH(&batch->unread, parsed->unread.items[i]);
    }
    return false;
}

static void close_file(void *state) {
    BibtexReader *reader = state;
    batch_free(&reader->parsed);
    free(reader);
}

const Syntax BIBTEX_SYNTAX = {
    .name = "bibtex",
    .claims = bibtex_claims,
    .open = open_file,
    .read = read_file,
    .close = close_file,
    .editing = &BIBTEX_EDITING,
    .held_whole = true,
    .skips_prose = true,
};
