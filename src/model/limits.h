// The limits past which a file is refused, and the words that say so.
#pragma once

#include <stddef.h>

#define MOST_NESTING 256
#define MOST_RECORD_BYTES ((size_t)256 << 20)
#define MOST_VALUE_BYTES ((size_t)16 << 20)
#define MOST_WHOLE_FILE_BYTES ((size_t)2 << 30)

#define PAST_NESTING_LIMIT "nesting is deeper than the limit of 256 levels"
#define PAST_RECORD_LIMIT "a record is larger than the limit of 256 MiB"
#define PAST_VALUE_LIMIT "a value is larger than the limit of 16 MiB"
#define PAST_WHOLE_FILE_LIMIT "a BibTeX file is larger than the limit of 2 GiB"
