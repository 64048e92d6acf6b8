// What the prefix of a cited DOI shows about who registered it.
#pragma once

#include "works/work.h"

// Whether the work has a DOI, and it is not that of a copy in a repository or an archive.
bool has_publishers_doi(const Work *work);

// Whether `known` is on the site of a publisher that gives no DOIs like the cited one.
bool is_foreign_doi(const Work *cited, const Work *known);

// Whether the two DOIs look like an old and a new one for one work, rather than like a mistake.
bool may_be_alias(const Work *cited, const Work *known);
