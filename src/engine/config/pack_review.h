// What a finished run showed of its house rules: which name a field or type that does not exist,
// and which never applied. Either would let faulty data pass unnoticed.
//
// A name cannot be judged when its pack is loaded, since a file may have fields that no description
// lists, and a pack may be about those.
#pragma once

#include "engine/config/project.h"

typedef struct {
    Strings refusals; // each is "PATH:LINE:COLUMN: reason"
    Strings idle;     // the names of rules
} PackReview;

// The caller frees the lists. The project owns their text.
PackReview packs_review(Project *project);
