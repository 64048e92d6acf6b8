// Judges whether two records that share a title or a DOI are one work. `format` is the later one's.
#pragma once

#include "check/record_keys.h"

// For two records with the same title.
bool are_one_work(const Likeness *a, const Likeness *b, const Format *format);

// For two records with the same DOI: whether they may be parts of the book or supplement it names.
bool may_share_doi(const Likeness *a, const Likeness *b, const Format *format);
