// Makes records of tagged lines. Records and findings go to the batch.
#pragma once

#include "model/batch.h"
#include "parse/tagged/layout.h"

typedef struct {
    Layout layout;
    bool writes_ends; // some producers never write the end tag, and then it is not missed
} TaggedFile;

// A batch's `parse`. Its context is a TaggedFile.
void tagged_parse(Batch *batch);
