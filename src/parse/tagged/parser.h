// Makes records of tagged lines. Records and findings go to the batch.
#pragma once

#include "model/batch.h"
#include "parse/tagged/layout.h"

typedef struct {
    Layout layout;
    uint64_t start; // of the first batch
    bool writes_starts;
    bool writes_ends; // where no record has the end tag, it is missed only in the first
} TaggedFile;

// A batch's `parse`. Its context is a TaggedFile.
void tagged_parse(Batch *batch);
