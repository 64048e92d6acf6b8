// Judges from how two works agree in each aspect how they are related.
#pragma once

#include "works/compare.h"

Relation relation_of(const Comparison *comparison, const Format *format);
