// Compares the years, volumes and pages of two works whose marks for them differ.
// As in works/compare.h, `a` is the citation.
#pragma once

#include "works/agreement.h"
#include "works/words.h"
#include "works/work.h"

Agreement years_compare(const Work *a, const Work *b, WordPool *pool);
Agreement volumes_compare(const Work *a, const Work *b);
Agreement first_pages_compare(const Work *a, const Work *b, WordPool *pool);
