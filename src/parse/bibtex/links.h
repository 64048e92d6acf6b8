// The links between the entries of one collection: crossref, xdata and their kin.
#pragma once

#include "parse/bibtex/keys.h"

// Sets each record's links and its parent.
void links_resolve(const Keys *keys, Batch *const *files, size_t count);
