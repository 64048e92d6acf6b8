#include "manuscript/finder.h"

#include "base/path.h"
#include "manuscript/places.h"
#include "os/file.h"
#include "os/path.h"

enum { MOST_FOLDERS_UP = 3, MOST_FOLDERS_DOWN = 6 };

const Manuscript *finder_load(Finder *finder, const char *path) {
    TableSlot *slot = table_slot(&finder->loaded, slice_of(path_absolute(&finder->arena, path)));
    if (!slot->value) {
        slot->value = manuscript_load(path, finder->memory, NULL);
    }
    return slot->value;
}

typedef struct {
    Finder *finder;
    const char *resolved; // of the file whose manuscripts are sought
    TextKind kind;
    const char *working_folder; // NULL if paths are given in full
    Manuscripts found;
} Search;

static TextKind kind_of(const Manuscript *manuscript) {
    return manuscript->parts.items[0]->kind;
}

// Each document of a Quarto project is a manuscript of its own, unless they make a book.
static bool is_whole(const Manuscript *manuscript) {
    return manuscript_has_references(manuscript) &&
           (kind_of(manuscript) != TEXT_QUARTO_PROJECT || manuscript->signs.is_book);
}

static void try_main_file(Search *search, const char *path) {
    Finder *finder = search->finder;
    if (!disk_has((Disk){&finder->arena, finder->memory}, path)) {
        return;
    }
    if (search->working_folder) {
        path = path_relative(&finder->arena, path_absolute(&finder->arena, path),
                             search->working_folder);
    }
    const Manuscript *manuscript = finder_load(finder, path);
    for (size_t i = 0; i < search->found.count; i++) {
        if (search->found.items[i] == manuscript) {
            return;
        }
    }
    if (is_whole(manuscript) && manuscript_holds(manuscript, search->resolved)) {
        LIST_PUSH(&search->found, manuscript);
    }
}

// Plain Markdown includes nothing, and names only its bibliography.
static bool may_hold(TextKind main, TextKind part) {
    switch (part) {
    case TEXT_LATEX:
    case TEXT_LATEX_PACKAGE:
        return main == TEXT_LATEX;
    case TEXT_TYPST:
        return main == TEXT_TYPST;
    case TEXT_UNKNOWN:
        return true;
    default:
        return main != TEXT_LATEX && main != TEXT_TYPST && main != TEXT_MARKDOWN;
    }
}

static const Strings *documents_in(Finder *finder, const char *folder) {
    TableSlot *slot = table_slot(&finder->documents_in_folder, slice_of(folder));
    if (!slot->value) {
        Strings *documents = slot->value = ARENA_NEW(&finder->arena, Strings, 1);
        list_folder(&finder->arena, folder, 0, documents);
        size_t kept = 0;
        for (size_t i = 0; i < documents->count; i++) {
            if (is_named_as_manuscript(documents->items[i])) {
                documents->items[kept++] = documents->items[i];
            }
        }
        documents->count = kept;
    }
    return slot->value;
}

// The search ends at the top of a repository.
static void try_folders_around(Search *search, const char *folder) {
    Arena *arena = &search->finder->arena;
    for (size_t up = 0; up <= MOST_FOLDERS_UP; up++) {
        const Strings *documents = documents_in(search->finder, folder);
        for (size_t i = 0; i < documents->count; i++) {
            if (may_hold(text_kind_by_name(documents->items[i]), search->kind)) {
                try_main_file(search, documents->items[i]);
            }
        }
        if (path_is_root(folder) || os_path_exists(path_join(arena, folder, ".git"))) {
            return;
        }
        folder = path_folder(arena, folder);
    }
}

// Quarto renders all documents but those whose names start with "_".
static void try_documents_below(Search *search, const char *folder) {
    Strings files = {0};
    list_folder(&search->finder->arena, folder, MOST_FOLDERS_DOWN, &files);
    for (size_t i = 0; i < files.count; i++) {
        if (text_kind_by_name(files.items[i]) == TEXT_QUARTO &&
            file_name_of(files.items[i]).data[0] != '_') {
            try_main_file(search, files.items[i]);
        }
    }
    LIST_FREE(&files);
}

// Editors read "% !TEX root = ../thesis.tex" from the first lines.
static void try_declared_root(Search *search, Slice text, const char *folder) {
    enum { HEAD_BYTES = 1024 };
    Arena *arena = &search->finder->arena;
    Slice head = slice_head(text, HEAD_BYTES);
    Slice line = slice_from(head, slice_find_folded(head, "TEX root"));
    line = slice_take_line(&line);
    slice_split(&line, '=');
    if (slice_trim(line).size > 0) {
        try_main_file(search, path_join(arena, folder, arena_copy(arena, slice_trim(line)).data));
    }
}

// A chapter holds the settings of its book, but not the book.
static bool is_inside(Finder *finder, const Manuscript *inner, const Manuscript *outer) {
    return kind_of(inner) != TEXT_QUARTO_PROJECT &&
           manuscript_holds(outer,
                            path_resolved(&finder->arena, inner->parts.items[0]->file.absolute));
}

// A chapter may name the bibliography itself. It is still only part of the whole.
static Manuscripts outermost(Finder *finder, const Manuscripts *all) {
    Manuscripts kept = {0};
    for (size_t i = 0; i < all->count; i++) {
        bool is_part = false;
        for (size_t j = 0; j < all->count && !is_part; j++) {
            const Manuscript *outer = all->items[j];
            is_part = j != i && outer->parts.count > 1 && is_inside(finder, all->items[i], outer) &&
                      (j < i || !is_inside(finder, outer, all->items[i]));
        }
        if (!is_part) {
            LIST_PUSH(&kept, all->items[i]);
        }
    }
    return kept;
}

Manuscripts finder_find(Finder *finder, const char *path) {
    Arena *arena = &finder->arena;
    const char *folder = path_folder(arena, path_absolute(arena, path));
    Search search = {finder,
                     path_resolved(arena, path),
                     text_kind_by_name(path),
                     os_path_root_size(path) > 0 ? NULL : path_resolved(arena, "."),
                     {0}};
    const Manuscript *own = is_named_as_manuscript(path) ? finder_load(finder, path) : NULL;
    if (own && is_whole(own)) {
        LIST_PUSH(&search.found, own);
        if (own->signs.is_document || search.kind == TEXT_QUARTO_PROJECT ||
            search.kind == TEXT_BOOKDOWN_PROJECT) {
            return search.found;
        }
    }
    if (own && search.kind == TEXT_LATEX) {
        try_declared_root(&search, own->parts.items[0]->source.text, folder);
    }
    (search.kind == TEXT_QUARTO_PROJECT ? try_documents_below : try_folders_around)(&search,
                                                                                    folder);
    Manuscripts found = outermost(finder, &search.found);
    LIST_FREE(&search.found);
    return found;
}

void finder_free(Finder *finder) {
    for (size_t i = 0; i < finder->loaded.capacity; i++) {
        manuscript_free(finder->loaded.slots[i].value);
    }
    for (size_t i = 0; i < finder->documents_in_folder.capacity; i++) {
        Strings *documents = finder->documents_in_folder.slots[i].value;
        if (documents) {
            LIST_FREE(documents);
        }
    }
    table_free(&finder->loaded);
    table_free(&finder->documents_in_folder);
    arena_free(&finder->arena);
}
