// Reads a manuscript's files, and keeps what their scanners mention.
#include "base/path.h"
#include "input/input.h"
#include "manuscript/loader.h"
#include "model/limits.h"
#include "os/path.h"

enum {
    DEEPEST_INCLUDE = 32,
    EFFORT_AT_FIRST = 16 << 20,
    EFFORT_A_BYTE = 64,
    EFFORT_A_MENTION = 64
};

static void fail(Loader *loader, const ManuscriptPart *part, const char *reason) {
    Manuscript *manuscript = loader->manuscript;
    if (!manuscript->failure) {
        manuscript->failure = arena_copy(&manuscript->arena, slice_of(reason)).data;
        manuscript->failed = part;
    }
}

NamedFile loader_name(Loader *loader, const char *path) {
    Arena *arena = loader->disk.arena;
    const char *absolute = path_absolute(arena, path);
    const char *folder = loader->working_folder;
    return (NamedFile){folder ? path_relative(arena, absolute, folder) : absolute, absolute};
}

static bool is_within(const ManuscriptPart *part, Slice text) {
    uintptr_t offset = (uintptr_t)text.data - (uintptr_t)part->source.text.data;
    return offset <= part->source.text.size;
}

// A macro's text may be in another file than the one that uses it.
ManuscriptPart *loader_part_of(const Loader *loader, Slice text) {
    if (loader->part && is_within(loader->part, text)) {
        return loader->part;
    }
    for (size_t i = 0; i < loader->manuscript->parts.count; i++) {
        if (is_within(loader->manuscript->parts.items[i], text)) {
            return loader->manuscript->parts.items[i];
        }
    }
    return NULL;
}

// Where what was kept of an earlier mention in the same place is noted. A macro's text is read at
// each use.
static TableSlot *slot_of_place(Loader *loader, const Mention *mention) {
    Slice address = {(const char *)&mention->text.data, sizeof mention->text.data};
    return table_slot(&loader->places, arena_copy(loader->disk.arena, address));
}

void loader_add_gap(Loader *loader, GapKind kind, const Mention *mention, Slice name) {
    const ManuscriptPart *part = loader_part_of(loader, mention->text);
    if (part) {
        LIST_PUSH(&loader->manuscript->gaps,
                  (Gap){kind, part, batch_span(&part->source, mention->text), name});
    }
}

static void add_citation(Loader *loader, const Mention *mention, ManuscriptPart *part) {
    TableSlot *slot = slot_of_place(loader, mention);
    Citation *citation = slot->value;
    if (!citation || !slice_equals(citation->key, mention->name)) {
        citation = slot->value = ARENA_NEW(loader->disk.arena, Citation, 1);
        *citation = (Citation){mention->name, part, batch_span(&part->source, mention->text), true,
                               slice_equals(mention->name, mention->text)};
        size_t index = loader->manuscript->citations.count;
        part->first_citation = part->end_of_citations > 0 ? part->first_citation : index;
        part->end_of_citations = index + 1;
        LIST_PUSH(&loader->manuscript->citations, citation);
    }
    citation->is_doubtful &= mention->certainty == DOUBTFUL;
}

static void add_entry(Manuscript *manuscript, const Mention *mention, ManuscriptPart *part) {
    if (mention->certainty != DOUBTFUL) {
        part->has_items |= part->kind == TEXT_LATEX;
        LIST_PUSH(&manuscript->own_keys, mention->name);
    }
    table_slot(&manuscript->labels, mention->name)->value = manuscript;
}

static void take_file_mention(Loader *loader, const Mention *mention) {
    Arena *arena = loader->disk.arena;
    const char *name = arena_copy(arena, mention->name).data;
    if (mention->kind == MENTION_BIBLIOGRAPHY) {
        LIST_PUSH(&loader->bibliographies,
                  (NamedBibliography){*mention, loader->import_folder, false});
    } else if (mention->kind == MENTION_NO_ENDING) {
        LIST_LAST(&loader->bibliographies).lacks_ending = true;
    } else if (mention->kind == MENTION_FOLDER) {
        LIST_PUSH(&loader->more_folders, path_join(arena, loader->main_folder, name));
    } else if (mention->kind == MENTION_CHAPTERS) {
        follow_chapters(loader, path_join(arena, loader->main_folder, name), 4);
    } else {
        follow_include(loader, mention);
    }
}

static void take_mention(void *user, const Mention *given) {
    Loader *loader = user;
    Manuscript *manuscript = loader->manuscript;
    ManuscriptPart *part = loader_part_of(loader, given->text);
    if (!part || !scan_spend(&loader->scan, EFFORT_A_MENTION)) {
        return;
    }
    // What a class or a template does depends on its options.
    Mention mention = *given;
    if (part->kind == TEXT_LATEX_PACKAGE) {
        bool is_file = mention.kind != MENTION_CITATION && mention.kind != MENTION_ENTRY;
        mention.certainty = less_certain(mention.certainty, is_file ? CONDITIONAL : DOUBTFUL);
    }
    switch (mention.kind) {
    case MENTION_CITATION:
        add_citation(loader, &mention, part);
        break;
    case MENTION_ENTRY:
        add_entry(manuscript, &mention, part);
        break;
    case MENTION_LABEL:
    case MENTION_WORD:
        table_slot(mention.kind == MENTION_WORD ? &manuscript->words : &manuscript->labels,
                   mention.name)
            ->value = manuscript;
        break;
    case MENTION_MADE:
    case MENTION_WRITTEN:
    case MENTION_OVERWRITTEN:
        note_written(loader, &mention);
        break;
    case MENTION_REFERENCES:
        add_inner_bibliography(loader, mention.text);
        break;
    case MENTION_FAULT:
        loader_add_gap(loader, GAP_SYNTAX, &mention, mention.name);
        break;
    default:
        take_file_mention(loader, &mention);
    }
}

static void scan_part(Scan *scan, const ManuscriptPart *part, Certainty certainty) {
    Slice text = part->source.text;
    switch (part->kind) {
    case TEXT_LATEX:
    case TEXT_AUX:
        scan_latex(scan, text, certainty);
        break;
    case TEXT_LATEX_PACKAGE:
        scan_latex_package(scan, text);
        break;
    case TEXT_BCF:
        scan_bcf(scan, text);
        break;
    case TEXT_MARKDOWN:
    case TEXT_QUARTO:
    case TEXT_R_MARKDOWN:
        scan_markdown(scan, text, certainty);
        break;
    case TEXT_NOTEBOOK:
        scan_code(scan, text);
        break;
    case TEXT_QUARTO_PROJECT:
    case TEXT_BOOKDOWN_PROJECT:
    case TEXT_SETTINGS:
        scan_settings(scan, text);
        break;
    case TEXT_TYPST:
        scan_typst(scan, text, certainty);
        break;
    case TEXT_TYPST_DATA:
        scan_typst_data(scan, text);
        break;
    case TEXT_UNKNOWN:
        break;
    }
}

static void read_source(Loader *loader, ManuscriptPart *part) {
    const MemoryFile *given = memory_files_find(loader->disk.memory, part->file.absolute);
    const char *encoding = given && given->is_unsaved ? "UTF-8" : loader->encoding;
    Input *input =
        given ? input_open_memory(given->bytes, encoding) : input_open(part->file.path, encoding);
    input_fill(input, MOST_RECORD_BYTES);
    const char *failure = input->ended ? input->failure : "it is larger than the limit of 256 MiB";
    input_hand_over(input, failure ? 0 : input->window.size, &part->source);
    if (failure) {
        fail(loader, part, failure);
    }
    input_close(input);
    loader->scan.effort_left +=
        smaller(part->source.text.size, SIZE_MAX / 4 / EFFORT_A_BYTE) * EFFORT_A_BYTE;
}

// NULL if the file is a part already.
static ManuscriptPart *add_part(Loader *loader, NamedFile file, TextKind kind) {
    Manuscript *manuscript = loader->manuscript;
    TableSlot *slot =
        table_slot(&manuscript->files, slice_of(path_resolved(&manuscript->arena, file.absolute)));
    if (slot->value) {
        return NULL;
    }
    ManuscriptPart *part = slot->value = ARENA_NEW(&manuscript->arena, ManuscriptPart, 1);
    *part = (ManuscriptPart){.file = file, .kind = kind};
    LIST_PUSH(&manuscript->parts, part);
    part->source.path = file.path;
    read_source(loader, part);
    return part;
}

static void enter_part(Loader *loader, ManuscriptPart *part, Certainty certainty) {
    if (loader->depth == DEEPEST_INCLUDE) {
        fail(loader, part, "includes are nested deeper than the limit of 32");
        return;
    }
    ManuscriptPart *around = loader->part;
    loader->part = part;
    loader->depth++;
    scan_part(&loader->scan, part, certainty);
    if (loader->scan.is_exhausted) {
        fail(loader, part,
             "its macros, or brackets that are nested or never closed, take too long to follow");
    }
    loader->depth--;
    loader->part = around;
}

void load_part(Loader *loader, const char *path, TextKind kind, Certainty certainty) {
    ManuscriptPart *part = add_part(loader, loader_name(loader, path), kind);
    if (part) {
        enter_part(loader, part, certainty);
    }
}

static const Consumer *consumer_of(TextKind kind, Signs signs) {
    if (kind == TEXT_TYPST) {
        return &CONSUMER_TYPST;
    }
    if (kind != TEXT_LATEX && kind != TEXT_AUX && kind != TEXT_BCF) {
        return &CONSUMER_PANDOC;
    }
    return signs.uses_biblatex ? &CONSUMER_BIBER : &CONSUMER_BIBTEX;
}

static void load_main_part(Loader *loader, ManuscriptPart *part) {
    if (part->kind == TEXT_UNKNOWN || part->kind == TEXT_LATEX_PACKAGE) {
        part->kind = text_kind_by_content(part->source.text);
    }
    if (part->kind == TEXT_UNKNOWN) {
        fail(loader, part,
             "it is no kind of document that citevet reads: LaTeX, .aux, .bcf, Markdown, Quarto, "
             "R Markdown or Typst");
    }
    Slice name = file_name_of(part->file.path);
    const char *dot = strrchr(name.data, '.');
    loader->scan.job_name = dot ? slice_between(name.data, dot) : name;
    loader->scan.is_quarto = part->kind == TEXT_QUARTO || part->kind == TEXT_QUARTO_PROJECT;
    loader->part = part;
    if (part->kind == TEXT_QUARTO) {
        follow_project(loader);
    }
    enter_part(loader, part, CERTAIN);
    follow_book(loader);
    follow_bibliographies(loader);
    if (loader->scan.is_exhausted) {
        fail(loader, part, "it names more files than can be looked for");
    }
}

Manuscript *manuscript_load(const char *path, const MemoryFiles *memory, const char *encoding) {
    Manuscript *manuscript = allocate_zeroed(1, sizeof *manuscript);
    Arena *arena = &manuscript->arena;
    NamedFile file = {arena_copy(arena, slice_of(path)).data, path_absolute(arena, path)};
    Loader loader = {
        .manuscript = manuscript,
        .scan = {.arena = arena,
                 .user = &loader,
                 .take = take_mention,
                 .effort_left = EFFORT_AT_FIRST},
        .disk = {arena, memory},
        .encoding = encoding,
        .working_folder = os_path_root_size(path) > 0 ? NULL : path_resolved(arena, "."),
        .main_folder = path_folder(arena, file.absolute),
    };
    ManuscriptPart *part = add_part(&loader, file, text_kind_by_name(path));
    load_main_part(&loader, part);
    manuscript->signs = loader.scan.signs;
    manuscript->consumer = consumer_of(part->kind, manuscript->signs);
    scan_end(&loader.scan);
    LIST_FREE(&loader.more_folders);
    LIST_FREE(&loader.bibliographies);
    for (size_t i = 0; i < COUNT(loader.tex_paths); i++) {
        tex_path_free(&loader.tex_paths[i]);
    }
    table_free(&loader.written);
    table_free(&loader.places);
    return manuscript;
}
