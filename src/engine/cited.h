// The keys that documents cite, read from .aux, .bcf and .tex files and their includes, and
// compared with the records of a run. The caller owns a Cited. One thread uses it at a time.
#pragma once

#include "model/diagnose.h"

typedef struct Cited Cited;

// On a fault, returns NULL and sets `*error` to "PATH: reason", which the caller frees.
Cited *cited_load(const Strings *paths, char **error);

// Notes which keys the batch's records supply, and reports those records that nothing cites.
void cited_compare(Cited *cited, Batch *batch);

// After the last comparison: fills an empty batch, whose `settings` are set, with the path, text
// and findings of the document file numbered `index`. Returns false when there is no such file.
bool cited_report_missing(Cited *cited, size_t index, Batch *batch);

// The path of a document, counting those that are included; NULL past the last.
const char *cited_path(const Cited *cited, size_t index);

void cited_free(Cited *cited);
