// libarchive, reading from a ByteStream: a compressed file as its one entry, or the entries of a
// zip or tar archive in turn. Nothing is sought or written to disk. The caller owns an Unpacker.
#pragma once

#include "base/slice.h"

typedef enum {
    PACKED_NOT,
    PACKED_GZIP,
    PACKED_BZIP2,
    PACKED_XZ,
    PACKED_ZSTD,
    PACKED_ZIP,
    PACKED_TAR
} Packing;

// How much of a file's start tells its packing.
#define PACKING_BYTES 512

// A Word, Excel or OpenDocument file is a document, although it is made as a zip archive.
Packing packing_of(Slice head);

// Archivers pad with zeros.
Slice without_final_zeros(Slice bytes);

typedef struct Unpacker Unpacker;

// Gives the next packed bytes, which stay valid until the next call; none at the end.
typedef Slice UnpackerFeed(void *user);

// For any packing but gzip. NULL if libarchive is missing here, or lacks this packing.
Unpacker *unpacker_open(Packing packing, UnpackerFeed *feed, void *user);

typedef struct {
    const char *name; // NULL if it cannot be decoded; valid until the next entry
    bool is_file;
} UnpackerEntry;

// Passes over what is left of the present entry. Returns false at the end, or on a failure.
bool unpacker_next(Unpacker *unpacker, UnpackerEntry *entry);

// Reads `size` bytes of the entry, or fewer at its end or on a failure.
size_t unpacker_read(Unpacker *unpacker, char *out, size_t size);

// The library's reason why the last of those two calls failed, or NULL if it did not.
const char *unpacker_failure(const Unpacker *unpacker);

void unpacker_close(Unpacker *unpacker);
