#include "manuscript/tex_path.h"

#include "base/listing.h"
#include "base/path.h"
#include "input/input.h"
#include "os/file.h"
#include "os/pattern.h"
#include "os/process.h"

enum { MOST_BELOW = 20000, LARGEST_SETTINGS = 64 << 10 };

typedef struct {
    TexPath *path;
    Arena *arena;
    const char *main_folder;
} Filling;

// The nearest come first, in case the limit is reached.
static void add_all_below(const Filling *filling, const char *folder) {
    Strings *below = &filling->path->below;
    for (size_t next = below->count; folder && below->count < MOST_BELOW;) {
        Strings entries = {0};
        list_visible(filling->arena, folder, &entries);
        for (size_t i = 0; i < entries.count; i++) {
            LIST_PUSH(below, entries.items[i]);
        }
        LIST_FREE(&entries);
        folder = next < below->count ? below->items[next++] : NULL;
    }
}

// Which folder TeX is started in is not known, so one that is relative is taken both ways.
static void add_folder(const Filling *filling, Slice written) {
    Arena *arena = filling->arena;
    const char *home = os_environment("HOME");
    slice_skip(&written, "!!");
    bool is_at_home = home && (slice_skip(&written, "~/") || slice_skip(&written, "$HOME/"));
    bool is_deep = slice_ends(written, "//");
    const char *name =
        arena_copy(arena, slice_head(written, written.size - 2 * (size_t)is_deep)).data;
    const char *folder = path_join(arena, is_at_home ? home : filling->main_folder, name);
    LIST_PUSH(&filling->path->folders, folder);
    if (!is_at_home && strcmp(folder, name) != 0) {
        LIST_PUSH(&filling->path->folders, name);
    }
    if (is_deep) {
        add_all_below(filling, folder);
    }
}

// A drive's letter is followed by a colon, so Windows parts the folders with semicolons.
static char separator_of(Slice list) {
    bool has_drive = is_letter(slice_at(list, 0)) && slice_at(list, 1) == ':';
    return has_drive || slice_find_byte(list, ';') != NOT_FOUND ? ';' : ':';
}

static void add_list(const Filling *filling, Slice list) {
    for (char separator = separator_of(list); list.size > 0;) {
        Slice folder = slice_split(&list, separator);
        if (folder.size > 0) {
            add_folder(filling, folder);
        }
    }
}

static Slice variable(const char *name) {
    const char *value = os_environment(name);
    return slice_of(value ? value : "");
}

static bool is_no_quote(char c) {
    return c != '\'' && c != '"';
}

// ensure_path('BIBINPUTS', './bib//'); or $ENV{'BIBINPUTS'} = './bib//:' . $ENV{'BIBINPUTS'};
static void add_those_of_latexmk(const Filling *filling, const char *file, const char *name) {
    const char *path = path_join(filling->arena, filling->main_folder, file);
    if (os_path_kind(path) != OS_REGULAR_FILE) {
        return;
    }
    Input *input = input_open(path, NULL);
    input_fill(input, LARGEST_SETTINGS);
    for (Slice rest = input->window; rest.size > 0;) {
        Slice line = slice_trim(slice_take_line(&rest));
        bool sets_it = slice_at(line, 0) != '#' && slice_find(line, name) != NOT_FOUND;
        for (bool is_quoted = false; sets_it && line.size > 0; is_quoted = !is_quoted) {
            Slice text = slice_take_while(&line, is_no_quote);
            line = slice_from(line, 1);
            if (is_quoted && !slice_is(text, name)) {
                add_list(filling, text);
            }
        }
    }
    input_close(input);
}

static void add_own(const Filling *filling, const char *name, const char *branch) {
    add_list(filling, variable(name));
    add_those_of_latexmk(filling, "latexmkrc", name);
    add_those_of_latexmk(filling, ".latexmkrc", name);
    Slice trees = variable("TEXMFHOME");
    trees = trees.size > 0 ? trees : SLICE("~/texmf:~/Library/texmf");
    for (char separator = separator_of(trees); trees.size > 0;) {
        Slice tree = slice_split(&trees, separator);
        add_folder(filling,
                   slice_of(arena_format(filling->arena, "%.*s/%s//", SLICE_PRINTF(tree), branch)));
    }
}

// NULL if no TeX is installed.
static const char *folder_of_programs(Arena *arena) {
    static const char *const NAMES[] = {"kpsewhich", "kpsewhich.exe"};
    Slice list = variable("PATH");
    for (char separator = separator_of(list); list.size > 0;) {
        const char *folder = arena_copy(arena, slice_split(&list, separator)).data;
        for (size_t i = 0; i < COUNT(NAMES) && folder[0]; i++) {
            const char *program = path_join(arena, folder, NAMES[i]);
            if (os_path_exists(program)) {
                return path_folder(arena, path_resolved(arena, program));
            }
        }
    }
    return NULL;
}

static void add_match(void *user, const char *folder) {
    const Filling *filling = user;
    LIST_PUSH(&filling->path->folders, arena_copy(filling->arena, slice_of(folder)).data);
}

// The inputs are too many to list, and nearly all are in tex/FORMAT/PACKAGE.
static void add_system(Filling *filling, TexPathKind kind) {
    // From the programs of TeX Live, of its packages for Linux, and of MiKTeX.
    static const char *const TREES[] = {
        "../../../texmf-local", "../../texmf-dist",    "../local/share/texmf",
        "../share/texmf",       "../share/texmf-dist", "../share/texlive/texmf-dist",
        "../../../miktex/..",
    };
    Arena *arena = filling->arena;
    const char *programs = folder_of_programs(arena);
    for (size_t i = 0; programs && i < COUNT(TREES); i++) {
        const char *tree = path_join(arena, programs, TREES[i]);
        if (!os_path_exists(tree)) {
            continue;
        }
        if (kind == SYSTEM_BIBLIOGRAPHIES) {
            add_all_below(filling, path_join(arena, tree, "bibtex/bib"));
        } else {
            os_path_expand(path_join(arena, tree, "tex/*/*"), add_match, filling);
        }
    }
}

void tex_path_fill(TexPath *path, TexPathKind kind, Arena *arena, const char *main_folder) {
    Filling filling = {path, arena, main_folder};
    if (path->is_filled) {
        return;
    }
    path->is_filled = true;
    if (kind == OWN_BIBLIOGRAPHIES) {
        add_own(&filling, "BIBINPUTS", "bibtex/bib");
    } else if (kind == OWN_INPUTS) {
        add_own(&filling, "TEXINPUTS", "tex");
    } else {
        add_system(&filling, kind);
    }
}

const char *tex_path_find(const TexPath *path, Disk disk, const char *name, const char *ending) {
    Arena scratch = {0};
    const char *found = disk_find((Disk){&scratch, disk.memory}, &path->folders, name, ending);
    const char *tails[] = {arena_format(&scratch, "/%s%s", name, ending),
                           arena_format(&scratch, "/%s", name)};
    for (size_t tail = 0; tail < COUNT(tails); tail++) {
        for (size_t i = 0; i < path->below.count && !found; i++) {
            const char *other = path->below.items[i];
            found =
                slice_ends(slice_of(other), tails[tail]) && disk_has(disk, other) ? other : NULL;
        }
    }
    found = found ? arena_copy(disk.arena, slice_of(found)).data : NULL;
    arena_free(&scratch);
    return found;
}

void tex_path_free(TexPath *path) {
    LIST_FREE(&path->folders);
    LIST_FREE(&path->below);
}
