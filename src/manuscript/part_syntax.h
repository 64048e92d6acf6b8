// Reads one file of a manuscript as a single batch with no records, for the findings in it.
#pragma once

#include "parse/syntax.h"

extern const Syntax PART_SYNTAX;
