// The limits past which a file is refused, and the words that say so.
#pragma once

#include <stddef.h>

#define MOST_NESTING 256
#define MOST_RECORD_BYTES ((size_t)256 << 20)
#define MOST_FIELDS ((size_t)1000000) // in a record, with its children and theirs
#define MOST_VALUE_BYTES ((size_t)16 << 20)
#define MOST_WHOLE_FILE_BYTES ((size_t)2 << 30)
#define MOST_PACKING 100 // how many times its compressed size a file that is held whole may be
// All that is unpacked from a file may be FREE_UNPACKING, plus so many times what was read of it.
// gzip alone cannot pass this.
#define MOST_UNPACKING 1100
#define FREE_UNPACKING ((uint64_t)272 << 20)
#define MEMBER_COST ((size_t)32 << 10) // what an archive's member counts for, beside its contents
// No real row of a table packs into a byte, and each costs time however small it is.
#define MOST_PACKED_ROWS(file_size) ((size_t)500000 + (file_size))

#define PAST_PACKED_ROWS_LIMIT                                                                     \
    "it holds more rows than the limit for a compressed table of its size"
#define PAST_UNPACKING_LIMIT                                                                       \
    "it unpacks to more than the limit of 272 MiB plus 1,100 times its size"
#define PAST_NESTING_LIMIT "nesting is deeper than the limit of 256 levels"
#define PAST_RECORD_LIMIT "a record is larger than the limit of 256 MiB"
#define PAST_FIELD_LIMIT PAST_RECORD_LIMIT ", or of 1 million fields"
#define PAST_VALUE_LIMIT "a value is larger than the limit of 16 MiB"
#define PAST_DENSITY_LIMIT "it holds more than the limit for a BibTeX file of its size on disk"
#define PAST_WHOLE_FILE_LIMIT "a BibTeX file is larger than the limit of 2 GiB"

// For YAML and for typeset bibliographies. In YAML, names, lists and maps count as values too.
#define MOST_SMALL_FILE_BYTES ((size_t)64 << 20)
#define MOST_SMALL_FILE_VALUES ((size_t)2000000)
#define MOST_ALIASED_BYTES(file_size) (((size_t)1 << 20) + 4 * (file_size))

#define PAST_SMALL_FILE_LIMIT                                                                      \
    "it is larger than the limit for its format: 64 MiB, or 2 million values"
#define PAST_ALIAS_LIMIT                                                                           \
    "its aliases stand for more than the limit of 1 MiB plus four times the file's size"
