// What a file seems to be when it gives no records, and whether it was meant to give some.
// All text returned here is static.
#pragma once

#include "model/format.h"

// Completes "it is": "a PDF document". NULL if the first bytes tell nothing.
const char *appearance_of(Slice head);

// Whether the first bytes rule out every format, whatever the file's name or the user says.
bool appears_foreign(Slice head);

// Whether the name ends as files of this format do, or of any format if that is NULL.
bool is_named_as_citation_data(const char *path, const Format *format);

// Programs and packages are often made as zip files too, under other names.
bool is_named_as_archive(const char *path);

// Whether `text` is JSON or XML that begins as citation data does, and stops short.
bool is_cut_off_citation_data(Slice text);

// Whether an entry comes first, after comments at most.
bool begins_as_bibtex(Slice text);
