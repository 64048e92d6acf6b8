// Finds the files that a manuscript names, and those that belong to it by where they are.
#include "base/path.h"
#include "manuscript/loader.h"
#include "os/file.h"

enum { MOST_FOLDERS_UP = 8, EFFORT_A_FOLDER = 2 << 10 };

static TextKind main_kind(const Loader *loader) {
    return loader->manuscript->parts.items[0]->kind;
}

bool loader_is_latex(const Loader *loader) {
    TextKind kind = main_kind(loader);
    return kind == TEXT_LATEX || kind == TEXT_AUX || kind == TEXT_BCF;
}

static void add_folders_above(Loader *loader, Strings *folders) {
    const char *folder = loader->main_folder;
    for (size_t i = 0; i < MOST_FOLDERS_UP; i++) {
        LIST_PUSH(folders, folder);
        folder = path_folder(loader->disk.arena, folder);
    }
}

// Which folder a program starts from depends on how it is run, so all that may be meant are tried.
static Strings folders_for(Loader *loader, const Mention *mention) {
    Arena *arena = loader->disk.arena;
    const ManuscriptPart *part = loader_part_of(loader, mention->text);
    Strings folders = {0};
    if (loader->import_folder) {
        LIST_PUSH(&folders, loader->import_folder);
    }
    if (loader_is_latex(loader)) {
        LIST_PUSH(&folders, loader->main_folder);
    }
    LIST_PUSH(&folders, path_folder(arena, part->file.absolute));
    if (main_kind(loader) == TEXT_TYPST || mention->kind == MENTION_PACKAGE) {
        return folders;
    }
    LIST_PUSH(&folders, loader->main_folder);
    LIST_PUSH(&folders, loader->project_folder ? loader->project_folder : loader->main_folder);
    for (size_t i = 0; i < loader->more_folders.count; i++) {
        LIST_PUSH(&folders, loader->more_folders.items[i]);
    }
    LIST_PUSH(&folders, ".");
    return folders;
}

const char *find_in_tex_path(Loader *loader, TexPathKind kind, const char *name,
                             const char *ending) {
    enum { EFFORT_A_PLACE = 16 };
    TexPath *path = &loader->tex_paths[kind];
    if (!loader_is_latex(loader) || slice_starts(slice_of(name), "./") ||
        slice_starts(slice_of(name), "../")) {
        return NULL;
    }
    tex_path_fill(path, kind, loader->disk.arena, loader->main_folder);
    return scan_spend(&loader->scan, path->folders.count * EFFORT_A_PLACE + path->below.count)
               ? tex_path_find(path, loader->disk, name, ending)
               : NULL;
}

// To Typst and Quarto, "/" is the folder of the project.
const char *find_file(Loader *loader, const Mention *mention, const char *name,
                      const char *ending) {
    bool is_of_project = name[0] == '/' && !loader_is_latex(loader);
    Strings folders = is_of_project ? (Strings){0} : folders_for(loader, mention);
    if (is_of_project) {
        add_folders_above(loader, &folders);
        LIST_PUSH(&folders, "/");
    }
    const char *path = NULL;
    if (scan_spend(&loader->scan, folders.count * EFFORT_A_FOLDER)) {
        path = disk_find(loader->disk, &folders, name + is_of_project, ending);
    }
    if (!path && mention->kind != MENTION_PACKAGE) {
        TexPathKind kind = mention->kind == MENTION_BIBLIOGRAPHY ? OWN_BIBLIOGRAPHIES : OWN_INPUTS;
        path = find_in_tex_path(loader, kind, name, ending);
    }
    if (!path && loader_is_latex(loader) && mention->certainty == CERTAIN &&
        scan_spend(&loader->scan, folders.count * EFFORT_A_FOLDER * 4)) {
        path = disk_find_folded(loader->disk, &folders, name, ending);
    }
    LIST_FREE(&folders);
    return path;
}

Slice with_ending(Loader *loader, Slice name, const char *ending) {
    bool has_one =
        slice_find_byte(file_name_of(arena_copy(loader->disk.arena, name).data), '.') != NOT_FOUND;
    return slice_of(
        arena_format(loader->disk.arena, "%.*s%s", SLICE_PRINTF(name), has_one ? "" : ending));
}

static TextKind kind_of_included(const Loader *loader, const Mention *mention, const char *path) {
    TextKind by_name = text_kind_by_name(path);
    if (loader_is_latex(loader)) {
        bool is_package = mention->kind == MENTION_PACKAGE || by_name == TEXT_LATEX_PACKAGE ||
                          loader->part->kind == TEXT_LATEX_PACKAGE;
        return is_package ? TEXT_LATEX_PACKAGE : TEXT_LATEX;
    }
    if (main_kind(loader) == TEXT_TYPST) {
        return mention->kind == MENTION_DATA ? TEXT_TYPST_DATA : TEXT_TYPST;
    }
    if (mention->kind == MENTION_SETTINGS) {
        return TEXT_SETTINGS;
    }
    return by_name == TEXT_NOTEBOOK || by_name == TEXT_LATEX ? by_name : TEXT_MARKDOWN;
}

// A glossary is small. A table of results may be huge, and has no terms.
static bool is_worth_reading(const Mention *mention, const char *path) {
    enum { LARGEST_GLOSSARY = 256 << 10 };
    OsFileInfo info;
    return mention->kind != MENTION_DATA || os_path_info(path, &info) ||
           info.size <= LARGEST_GLOSSARY;
}

// LaTeX writes the .aux files.
static bool may_be_absent(Loader *loader, const Mention *mention, Slice name) {
    return mention->certainty != CERTAIN ||
           (mention->kind == MENTION_INCLUDE && slice_ends(name, ".aux")) ||
           (slice_find_byte(name, '/') == NOT_FOUND &&
            find_in_tex_path(loader, SYSTEM_INPUTS, name.data, ".tex"));
}

// Code is only searched for a file's own name. Outside LaTeX, filecontents may never be run.
void note_written(Loader *loader, const Mention *mention) {
    Slice name = mention->name;
    slice_skip(&name, "./");
    TableSlot *slot = table_slot(&loader->written, name);
    if (!slot->value || (mention->kind == MENTION_OVERWRITTEN && mention->certainty != DOUBTFUL)) {
        Mention *kept = slot->value = ARENA_NEW(loader->disk.arena, Mention, 1);
        *kept = *mention;
        kept->kind = loader_is_latex(loader) ? mention->kind : MENTION_MADE;
    }
}

Mention *written_as(const Loader *loader, Slice name) {
    slice_skip(&name, "./");
    return table_get(&loader->written, loader_is_latex(loader) ? name : file_name_of(name.data));
}

// The text is read once, since it may include itself.
static void scan_written(Loader *loader, Mention *written, Certainty certainty) {
    Slice text = written->text;
    written->text.size = 0;
    scan_latex(&loader->scan, text, certainty);
}

void follow_include(Loader *loader, const Mention *mention) {
    Arena *arena = loader->disk.arena;
    if (loader->skips_chapters && mention->kind == MENTION_INCLUDE) {
        return;
    }
    if (mention->name.size == 0) {
        loader->manuscript->unfollowed +=
            mention->kind == MENTION_INCLUDE && mention->certainty != DOUBTFUL &&
            loader_part_of(loader, mention->text)->kind != TEXT_LATEX_PACKAGE;
        return;
    }
    const char *name = arena_copy(arena, mention->name).data;
    if (mention->folder.size > 0) {
        name = path_join(arena, arena_copy(arena, mention->folder).data, name);
    }
    bool is_tex = loader_is_latex(loader) && mention->kind == MENTION_INCLUDE;
    const char *ending = is_tex ? ".tex" : "";
    const char *path = find_file(loader, mention, name, ending);
    Slice full_name = with_ending(loader, slice_of(name), ending);
    Mention *written = is_tex ? written_as(loader, full_name) : NULL;
    if (written && !path) {
        scan_written(loader, written, mention->certainty);
    } else if (path && is_worth_reading(mention, path)) {
        const char *around = loader->import_folder;
        loader->import_folder = mention->folder.size > 0 ? path_folder(arena, path) : around;
        load_part(loader, path, kind_of_included(loader, mention, path), mention->certainty);
        loader->import_folder = around;
    } else if (!path && !may_be_absent(loader, mention, full_name)) {
        loader_add_gap(loader, GAP_INCLUDE, mention, full_name);
        loader->manuscript->unfollowed++;
    }
}

void follow_chapters(Loader *loader, const char *folder, size_t depth) {
    Strings files = {0};
    list_folder(loader->disk.arena, folder, depth, &files);
    for (size_t i = 0; i < files.count; i++) {
        Slice name = file_name_of(files.items[i]);
        if (text_kind_by_name(name.data) == TEXT_R_MARKDOWN && name.data[0] != '_' &&
            !slice_starts_folded(name, "readme.") && disk_has(loader->disk, files.items[i])) {
            load_part(loader, files.items[i], TEXT_R_MARKDOWN, CERTAIN);
        }
    }
    LIST_FREE(&files);
}

// NULL if the folder has no such file, with either ending.
static const char *settings_in(Loader *loader, const char *folder, const char *stem) {
    static const char *const ENDINGS[] = {"yml", "yaml"};
    for (size_t i = 0; i < COUNT(ENDINGS); i++) {
        const char *name = arena_format(loader->disk.arena, "%s.%s", stem, ENDINGS[i]);
        const char *path = path_join(loader->disk.arena, folder, name);
        if (disk_has(loader->disk, path)) {
            return path;
        }
    }
    return NULL;
}

void follow_project(Loader *loader) {
    Strings folders = {0};
    add_folders_above(loader, &folders);
    size_t count = 0;
    const char *project = NULL;
    while (count < folders.count && !project) {
        project = settings_in(loader, folders.items[count++], "_quarto");
    }
    if (project) {
        loader->project_folder = folders.items[count - 1];
        loader->skips_chapters = true;
        load_part(loader, project, TEXT_SETTINGS, CERTAIN);
        loader->skips_chapters = false;
    }
    for (; project && count > 0; count--) {
        const char *metadata = settings_in(loader, folders.items[count - 1], "_metadata");
        if (metadata) {
            load_part(loader, metadata, TEXT_SETTINGS, CERTAIN);
        }
    }
    LIST_FREE(&folders);
}

// A book needs no _bookdown.yml if its index says that it is one.
void follow_book(Loader *loader) {
    Signs *signs = &loader->scan.signs;
    const char *index = path_join(loader->disk.arena, loader->main_folder, "index.Rmd");
    if (main_kind(loader) == TEXT_BOOKDOWN_PROJECT) {
        signs->is_book = true;
        if (disk_has(loader->disk, index)) {
            load_part(loader, index, TEXT_R_MARKDOWN, CERTAIN);
        }
    } else if (main_kind(loader) != TEXT_R_MARKDOWN ||
               settings_in(loader, loader->main_folder, "_bookdown")) {
        return;
    }
    if (signs->is_book && !signs->lists_chapters) {
        follow_chapters(loader, loader->main_folder, 0);
    }
}
