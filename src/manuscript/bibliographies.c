// Settles where a manuscript's entries are: in files, in its own text, or in the TeX system.
#include "base/path.h"
#include "manuscript/loader.h"
#include "os/pattern.h"
#include "value/word.h"

// Each is read behind a copy of all the text before it.
enum { MOST_INNER_IN_A_PART = 16 };

// Those of TeX Live and MiKTeX that documents name, for where neither is installed.
static const char SYSTEM_MACROS[] = "IEEEabrv.bib IEEEfull.bib mrabbrev.bib";
static const char SYSTEM_ENTRIES[] = "xampl.bib biblatex-examples.bib IEEEexample.bib";

static bool is_new_file(Manuscript *manuscript, const char *path) {
    TableSlot *slot =
        table_slot(&manuscript->files, slice_of(path_resolved(&manuscript->arena, path)));
    bool is_new = !slot->value;
    slot->value = is_new ? manuscript : slot->value;
    return is_new;
}

static void add_file(void *user, const char *path) {
    Loader *loader = user;
    if (is_new_file(loader->manuscript, path)) {
        LIST_PUSH(&loader->manuscript->bibliographies, loader_name(loader, path));
    }
}

// A part is read as one syntax, so one with a thebibliography environment has no other list.
void add_inner_bibliography(Loader *loader, Slice text) {
    ManuscriptPart *part = loader_part_of(loader, text);
    loader->manuscript->has_inner_entries = true;
    for (size_t i = 0; i < part->inner.count; i++) {
        if (part->inner.items[i].data == text.data) {
            return;
        }
    }
    if (part->has_items || part->inner.count == MOST_INNER_IN_A_PART) {
        loader->manuscript->has_unread_entries = true;
        return;
    }
    LIST_PUSH(&part->inner, text);
    for (Slice *last = &LIST_LAST(&part->inner);
         last > part->inner.items && last[-1].data > text.data; last--) {
        last[0] = last[-1];
        last[-1] = text;
    }
}

// Files are read before the text, and that in its order, whatever the order of their names.
static void add_written(Loader *loader, const Mention *written) {
    add_inner_bibliography(loader, written->text);
    loader->manuscript->lacks_macros |= loader->bibliographies.count > 1 &&
                                        scan_spend(&loader->scan, written->text.size) &&
                                        slice_find_folded(written->text, "@string") != NOT_FOUND;
}

static void follow_absent(Loader *loader, const Mention *mention, Slice full_name) {
    Manuscript *manuscript = loader->manuscript;
    const char *path = full_name.size > 0
                           ? find_in_tex_path(loader, SYSTEM_BIBLIOGRAPHIES, full_name.data, "")
                           : NULL;
    if (path) {
        if (is_new_file(manuscript, path)) {
            LIST_PUSH(&manuscript->system_bibliographies, loader_name(loader, path));
        }
    } else if (word_is_listed(full_name, SYSTEM_MACROS)) {
        manuscript->lacks_macros = true;
    } else if (loader_is_latex(loader) && word_is_listed(full_name, SYSTEM_ENTRIES)) {
        manuscript->unseen += mention->certainty == CERTAIN;
    } else if (mention->certainty == CERTAIN) {
        loader_add_gap(loader, GAP_BIBLIOGRAPHY, mention, full_name);
    }
}

// The option may be given to the class or passed on, anywhere.
static bool may_choose_bibtex(Loader *loader) {
    for (size_t i = 0; i < loader->manuscript->parts.count; i++) {
        Slice text = loader->manuscript->parts.items[i]->source.text;
        for (scan_spend(&loader->scan, text.size);
             scan_skip_past(&loader->scan, &text, "backend");) {
            if (slice_find(slice_head(text, strlen(" = {biber")), "biber") == NOT_FOUND) {
                return true;
            }
        }
    }
    return false;
}

static void follow_named(Loader *loader, const Mention *mention, bool lacks_ending) {
    Arena *arena = loader->disk.arena;
    const char *name = arena_copy(arena, mention->name).data;
    const char *ending = loader_is_latex(loader) ? ".bib" : "";
    const char *path = name[0] ? find_file(loader, mention, name, ending) : NULL;
    Slice full_name = name[0] ? with_ending(loader, mention->name, ending) : SLICE("");
    const Mention *written = name[0] ? written_as(loader, full_name) : NULL;
    if (path && !(written && written->kind == MENTION_OVERWRITTEN)) {
        loader->manuscript->has_unread_entries |= written && written->kind == MENTION_WRITTEN;
        add_file(loader, path);
        if (lacks_ending && slice_ends(slice_of(path), ".bib") && !may_choose_bibtex(loader)) {
            loader_add_gap(loader, GAP_ENDING, mention, mention->name);
        }
    } else if (written && written->kind == MENTION_MADE) {
        loader->manuscript->unseen++;
    } else if (written) {
        add_written(loader, written);
    } else if (!strpbrk(name, "*?[") ||
               !os_path_expand(path_join(arena, loader->main_folder, name), add_file, loader)) {
        follow_absent(loader, mention, full_name);
    }
}

static void follow_all(Loader *loader, bool doubtful) {
    for (size_t i = 0; i < loader->bibliographies.count; i++) {
        NamedBibliography named = loader->bibliographies.items[i];
        if ((named.mention.certainty == DOUBTFUL) == doubtful) {
            loader->import_folder = named.import_folder;
            follow_named(loader, &named.mention, named.lacks_ending);
        }
    }
    loader->import_folder = NULL;
}

// Returns whether there was any.
static bool drop_absent_bibliographies(Manuscript *manuscript) {
    size_t kept = 0;
    for (size_t i = 0; i < manuscript->gaps.count; i++) {
        if (manuscript->gaps.items[i].kind != GAP_BIBLIOGRAPHY) {
            manuscript->gaps.items[kept++] = manuscript->gaps.items[i];
        }
    }
    bool had_any = kept < manuscript->gaps.count;
    manuscript->gaps.count = kept;
    return had_any;
}

// A paper is often handed in with the .bbl file that BibTeX made, and without its sources.
static void follow_printed(Loader *loader) {
    Manuscript *manuscript = loader->manuscript;
    Arena *arena = &manuscript->arena;
    const char *name = arena_format(arena, "%.*s.bbl", SLICE_PRINTF(loader->scan.job_name));
    const char *path = path_join(arena, loader->main_folder, name);
    if (manuscript->parts.items[0]->kind == TEXT_LATEX && manuscript->bibliographies.count == 0 &&
        !manuscript->has_inner_entries && disk_has(loader->disk, path) &&
        drop_absent_bibliographies(manuscript)) {
        manuscript->system_bibliographies.count = manuscript->unseen = 0;
        add_file(loader, path);
    }
}

void follow_bibliographies(Loader *loader) {
    follow_all(loader, false);
    follow_printed(loader);
    if (!manuscript_has_references(loader->manuscript)) {
        follow_all(loader, true);
    }
}
