// Plans a manuscript: a collection of its bibliographies, and then of its own files.
#pragma once

#include "engine/target.h"

// All in it is borrowed from the project and the manuscript.
Collection paper_collection(Project *project, const Manuscript *manuscript, size_t argument);

// The bibliographies that are compared with a document because the configuration or --cited names
// it, or a document that includes it. The caller frees the list; the project owns the paths.
Strings bibliographies_cited_by(Project *project, const char *path);

// Why a document that was named is not checked. The project owns the text.
const char *why_no_manuscript(Project *project, const char *path, const Manuscript *own);
