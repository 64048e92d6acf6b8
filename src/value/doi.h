// DOIs: what stands in front of one, whether it is well formed, and what looks like damage.
// Returned slices are parts of the text given.
#pragma once

#include "base/buffer.h"

typedef enum {
    DOI_BARE,
    DOI_LABELLED,   // "doi:", "DOI ", "info:doi/"
    DOI_LINK,       // at doi.org
    DOI_OTHER_LINK, // at a publisher's resolver or a library's proxy
} DoiForm;

typedef struct {
    DoiForm form;
    Slice front; // every resolver and label
    Slice name;  // the rest, as written
} WrittenDoi;

WrittenDoi doi_split(Slice text);

// Whether this is the usual DOI, in which there is nothing to undo and nothing to doubt.
bool doi_is_plain(Slice text);

// Appends the name with its TeX escapes undone, and its percent-encoding if it is in a link.
void doi_append_name(WrittenDoi doi, bool is_tex, Buffer *out);

// The size of a leading "10.5555/", or 0.
size_t doi_prefix_size(Slice text);

typedef enum {
    DOI_WELL_FORMED,
    DOI_NO_PREFIX,
    DOI_NO_SUFFIX,
    DOI_SEVERAL,
    DOI_HAS_SPACE,
} DoiSyntax;

// Judges a bare name. A shortDOI, 10/abc12, is well formed.
DoiSyntax doi_syntax(Slice name);

// What a DOI may hold, but hardly ever does unless it was damaged.
typedef enum {
    DOUBT_HYPHEN = 1 << 0, // Unicode's own hyphens
    DOUBT_DASH = 1 << 1,   // a longer dash, which may stand for one hyphen or two
    DOUBT_ENTITY = 1 << 2,
    DOUBT_PERCENT = 1 << 3,
    DOUBT_PREFIX_TWICE = 1 << 4,
    DOUBT_FINAL_STOP = 1 << 5, // or a comma or semicolon
    DOUBT_BRACKET = 1 << 6,
    DOUBT_SHORT_PREFIX = 1 << 7,
    DOUBT_PAGE_NAME = 1 << 8,  // "/abstract", from the address of the article's page
    DOUBT_UNDERSCORE = 1 << 9, // a hyphen before the number of a chapter of Springer's
} DoiDoubt;

// The DoiDoubts about a bare name. Unless `mended` is NULL, appends the name to it with all but
// a bracket and a short prefix put right.
unsigned doi_doubts(Slice name, Buffer *mended);

// Appends the form in which two spellings of one DOI are equal: in lower case, with the resolver,
// percent-encoding, TeX and any damage that can be mended undone. If `text` is not one DOI, appends
// nothing and returns false.
bool doi_comparable(Slice text, Buffer *out);

// The first DOI in prose, without the sentence's punctuation. Empty if there is none.
Slice doi_find(Slice text);
