// Judges from how two works agree in each aspect how they are related.
#pragma once

#include "works/comparison.h"

Relation relation_of(const Comparison *comparison, const Format *format);

// For two works with one DOI: whether they may be parts of the book or supplement that it names.
bool may_share_doi(const Comparison *comparison, const Format *format);
