#include "input/unpacker.h"

#include "base/memory.h"
#include "os/library.h"
#include "os/locale.h"

static bool is_office_document(Slice head) {
    enum { FIRST_NAME_AT = 30 };
    static const char *const FIRST_NAMES[] = {"[Content_Types].xml", "mimetype", "_rels/",
                                              "docProps/",           "xl/",      "word/"};
    for (size_t i = 0; i < COUNT(FIRST_NAMES); i++) {
        if (slice_starts(slice_from(head, FIRST_NAME_AT), FIRST_NAMES[i])) {
            return true;
        }
    }
    return false;
}

static bool is_tar(Slice head) {
    enum { MAGIC_AT = 257, LONGEST_NAME = 100 };
    return slice_starts(slice_from(head, MAGIC_AT), "ustar") &&
           slice_find_byte(slice_part(head, LONGEST_NAME, MAGIC_AT), '\0') != NOT_FOUND;
}

Packing packing_of(Slice head) {
    if (slice_starts(head, "\x1F\x8B")) {
        return PACKED_GZIP;
    }
    if (slice_starts(head, "BZh") && slice_starts(slice_from(head, 4), "1AY&SY")) {
        return PACKED_BZIP2;
    }
    if (slice_starts(head, "\xFD\x37zXZ")) {
        return PACKED_XZ;
    }
    // pzstd begins with a frame that is to be skipped.
    if (slice_starts(head, "\x28\xB5\x2F\xFD") || slice_starts(head, "\x50\x2A\x4D\x18")) {
        return PACKED_ZSTD;
    }
    if (slice_starts(head, "PK\3\4")) {
        return is_office_document(head) ? PACKED_NOT : PACKED_ZIP;
    }
    return is_tar(head) ? PACKED_TAR : PACKED_NOT;
}

Slice without_final_zeros(Slice bytes) {
    while (bytes.size > 0 && slice_last(bytes) == '\0') {
        bytes.size--;
    }
    return bytes;
}

#ifdef ARCHIVE_LIBRARY
#include <archive.h>
#include <archive_entry.h>

// clang-format off
#define FUNCTIONS(X) \
    X(create, archive_read_new) \
    X(open, archive_read_open) \
    X(next, archive_read_next_header) \
    X(read, archive_read_data) \
    X(error, archive_error_string) \
    X(release, archive_read_free) \
    X(bzip2, archive_read_support_filter_bzip2) \
    X(xz, archive_read_support_filter_xz) \
    X(zstd, archive_read_support_filter_zstd) \
    X(raw, archive_read_support_format_raw) \
    X(zip, archive_read_support_format_zip_streamable) \
    X(tar, archive_read_support_format_tar) \
    X(filters, archive_filter_count) \
    X(consumed, archive_filter_bytes) \
    X(set_options, archive_read_set_options) \
    X(name, archive_entry_pathname) \
    X(utf8_name, archive_entry_pathname_utf8) \
    X(type, archive_entry_filetype) \
    X(hard_link, archive_entry_hardlink)
// clang-format on
OS_LIBRARY(libarchive, ARCHIVE_LIBRARY, FUNCTIONS)

struct Unpacker {
    struct archive *archive;
    UnpackerFeed *feed;
    void *user;
    OsLocale *locale; // libarchive drops a name that the locale cannot spell
    bool is_compression;
    bool is_open;
    const char *failure;
    uint64_t fed;
    uint64_t end_of_data; // of what was fed, but for the zeros that pad it
};

static Slice take_more(Unpacker *unpacker) {
    Slice next = unpacker->feed(unpacker->user);
    size_t size = without_final_zeros(next).size;
    unpacker->end_of_data = size > 0 ? unpacker->fed + size : unpacker->end_of_data;
    unpacker->fed += next.size;
    return next;
}

static la_ssize_t on_read(struct archive *archive, void *user, const void **bytes) {
    (void)archive;
    Slice next = take_more(user);
    *bytes = next.data;
    return (la_ssize_t)next.size;
}

// Anything but ARCHIVE_OK from a filter means that it would start another program.
static bool allow(struct archive *archive, Packing packing) {
    if (packing == PACKED_ZIP) {
        return libarchive.zip(archive) == ARCHIVE_OK;
    }
    if (packing == PACKED_TAR) {
        return libarchive.tar(archive) == ARCHIVE_OK &&
               libarchive.set_options(archive, "read_concatenated_archives") == ARCHIVE_OK;
    }
    int result = packing == PACKED_BZIP2 ? libarchive.bzip2(archive)
                 : packing == PACKED_XZ  ? libarchive.xz(archive)
                                         : libarchive.zstd(archive);
    return result == ARCHIVE_OK && libarchive.raw(archive) == ARCHIVE_OK;
}

Unpacker *unpacker_open(Packing packing, UnpackerFeed *feed, void *user) {
    if (libarchive_load()) {
        return NULL;
    }
    Unpacker *unpacker = allocate(sizeof *unpacker);
    *unpacker = (Unpacker){.archive = obtained(libarchive.create()),
                           .feed = feed,
                           .user = user,
                           .is_compression = packing != PACKED_ZIP && packing != PACKED_TAR};
    unpacker->locale = unpacker->is_compression ? NULL : os_locale_new_utf8();
    if (!allow(unpacker->archive, packing)) {
        unpacker_close(unpacker);
        return NULL;
    }
    return unpacker;
}

static bool fail(Unpacker *unpacker) {
    const char *reason = libarchive.error(unpacker->archive);
    unpacker->failure = reason ? reason : "it is cut off";
    return false;
}

static bool read_header(Unpacker *unpacker, UnpackerEntry *entry) {
    struct archive *archive = unpacker->archive;
    unpacker->failure = NULL;
    if (!unpacker->is_open &&
        libarchive.open(archive, unpacker, NULL, on_read, NULL) != ARCHIVE_OK) {
        return fail(unpacker);
    }
    unpacker->is_open = true;
    // Besides that of its source, a stream has one filter, unless it was too short or too deep.
    if (unpacker->is_compression && libarchive.filters(archive) != 2) {
        unpacker->failure = "it is cut off, or compressed twice";
        return false;
    }
    struct archive_entry *header = NULL;
    int result = libarchive.next(archive, &header);
    if (result != ARCHIVE_OK && result != ARCHIVE_WARN) {
        return result != ARCHIVE_EOF && fail(unpacker);
    }
    const char *name = libarchive.utf8_name(header);
    *entry = (UnpackerEntry){name ? name : libarchive.name(header),
                             libarchive.type(header) == AE_IFREG && !libarchive.hard_link(header)};
    return true;
}

bool unpacker_next(Unpacker *unpacker, UnpackerEntry *entry) {
    OsLocale *previous = os_locale_use(unpacker->locale);
    bool found = read_header(unpacker, entry);
    os_locale_use(previous);
    return found;
}

// libarchive ends at whatever follows a bzip2 stream and is not another.
static void refuse_what_follows(Unpacker *unpacker) {
    enum { OF_SOURCE = -1 };
    uint64_t consumed = (uint64_t)libarchive.consumed(unpacker->archive, OF_SOURCE);
    while (unpacker->end_of_data <= consumed && take_more(unpacker).size > 0) {
    }
    if (unpacker->end_of_data > consumed) {
        unpacker->failure = "other data follows its end";
    }
}

size_t unpacker_read(Unpacker *unpacker, char *out, size_t size) {
    unpacker->failure = NULL;
    size_t total = 0;
    for (la_ssize_t count = 1; total < size && count > 0;) {
        count = libarchive.read(unpacker->archive, out + total, size - total);
        if (count < 0) {
            fail(unpacker);
        } else if (count == 0 && unpacker->is_compression) {
            refuse_what_follows(unpacker);
        } else {
            total += (size_t)count;
        }
    }
    return total;
}

const char *unpacker_failure(const Unpacker *unpacker) {
    return unpacker->failure;
}

void unpacker_close(Unpacker *unpacker) {
    if (unpacker) {
        libarchive.release(unpacker->archive);
        os_locale_free(unpacker->locale);
        free(unpacker);
    }
}
#else
Unpacker *unpacker_open(Packing packing, UnpackerFeed *feed, void *user) {
    (void)packing, (void)feed, (void)user;
    return NULL;
}

// There is no Unpacker to call these on.
bool unpacker_next(Unpacker *unpacker, UnpackerEntry *entry) {
    (void)unpacker, (void)entry;
    return false;
}

size_t unpacker_read(Unpacker *unpacker, char *out,
                     size_t size) { // NOLINT(readability-non-const-parameter)
    (void)unpacker, (void)out, (void)size;
    return 0;
}

const char *unpacker_failure(const Unpacker *unpacker) {
    (void)unpacker;
    return NULL;
}

void unpacker_close(Unpacker *unpacker) {
    (void)unpacker;
}
#endif
