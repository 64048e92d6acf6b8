// The findings that a project has accepted for now. The caller owns a Baseline.
// Paths in the file are relative to the file's own folder.
#pragma once

#include "model/finding.h"

typedef struct Baseline Baseline;

// Each `error` is set to "PATH: reason" on a fault, and the caller frees it.
Baseline *baseline_load(const char *path, char **error);
Baseline *baseline_new(const char *path);

// Whether the baseline covers this finding. Each entry covers as many as it counts.
bool baseline_covers(Baseline *baseline, const Finding *finding);

// Says that a file was read to its end, so that its entries that covered nothing are not needed.
void baseline_note_file(Baseline *baseline, const char *path);

// How many accepted findings of the files noted no longer occur, among the rules that `ran`.
// Those of files that are gone count too.
size_t baseline_unneeded(const Baseline *baseline, bool (*ran)(void *user, const char *rule),
                         void *user);

void baseline_add(Baseline *baseline, const Finding *finding);
bool baseline_write(const Baseline *baseline, char **error);

void baseline_free(Baseline *baseline);
