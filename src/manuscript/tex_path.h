// Where TeX looks for a file that is not beside the document. No program is asked: the places come
// from the environment, from latexmk's settings, and from where TeX's programs are.
// The caller owns a TexPath, which is filled on first use. The arena owns all paths.
#pragma once

#include "manuscript/places.h"

typedef enum {
    OWN_BIBLIOGRAPHIES, // BIBINPUTS and the user's texmf tree
    OWN_INPUTS,         // the same for TEXINPUTS
    SYSTEM_BIBLIOGRAPHIES,
    SYSTEM_INPUTS,
    TEX_PATH_KINDS
} TexPathKind;

typedef struct {
    bool is_filled;
    Strings folders;
    Strings below; // all that is in the folders that end in "//", at any depth
} TexPath;

void tex_path_fill(TexPath *path, TexPathKind kind, Arena *arena, const char *main_folder);

// As disk_find.
const char *tex_path_find(const TexPath *path, Disk disk, const char *name, const char *ending);

void tex_path_free(TexPath *path);
