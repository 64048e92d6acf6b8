// --fix and --diff: where the fixed text goes. The caller owns a Fixing, which owns the text of
// standard input and lends it to the plan.
#pragma once

#include "cli/options.h"

typedef struct {
    const char *path; // absolute
    Slice hunks;
} FilePatch;

typedef struct {
    const Options *options;
    Checker *checker;
    LIST(FilePatch) patches; // held back until all their paths are known
    Buffer piped;            // standard input, if that is to be fixed; the caller frees it
} Fixing;

// Whether the fixed text or a patch takes standard output, so that findings cannot.
bool fixing_takes_output(const Options *options);

// What the checker's listener does with a fixed file.
const char *fixing_take(Fixing *fixing, const Target *target, const Draft *draft);

// Rewrites the files or prints the patch. A check of the plan then sees what remains.
void fixing_run(Fixing *fixing);

// In place of a run that cannot begin: "--fix -" still hands back the text that it was given.
void fixing_pass_through(const Options *options);
