#include "input/archive.h"

#include "input/bytes.h"
#include "model/limits.h"

enum { CHUNK_BYTES = 64 << 10, TAR_BLOCK = 512, TAIL_BYTES = 128 << 10 };

struct Archive {
    Input *input;
    Unpacker *unpacker;
    Slice head; // what the input has read already, until it has been passed on
    Buffer chunk;
    Buffer path;
    size_t members;
    bool is_tar;
    uint64_t fed;
    Buffer tail; // the last of those bytes
    char *failure;
};

static Slice feed(void *user) {
    Archive *archive = user;
    Slice bytes = archive->head;
    archive->head.size = 0;
    if (bytes.size == 0) {
        char *room = buffer_reserve(&archive->chunk, CHUNK_BYTES);
        bytes = (Slice){room, bytes_read(input_bytes(archive->input), room, CHUNK_BYTES)};
    }
    Buffer *tail = &archive->tail;
    if (tail->size > (size_t)4 * TAIL_BYTES) {
        memmove(tail->data, tail->data + tail->size - TAIL_BYTES, TAIL_BYTES);
        tail->size = TAIL_BYTES;
    }
    buffer_add(tail, bytes);
    archive->fed += bytes.size;
    return bytes;
}

Archive *archive_open(Input *input) {
    Archive *archive = allocate_zeroed(1, sizeof *archive);
    archive->input = input;
    archive->head = input->window;
    archive->is_tar = packing_of(input->window) == PACKED_TAR;
    archive->unpacker = unpacker_open(packing_of(input->window), feed, archive);
    if (!archive->unpacker) {
        archive_close(archive);
        return NULL;
    }
    return archive;
}

// Returns false for a file that a folder would hide too, or that macOS keeps beside the real one.
static bool set_path(Archive *archive, const char *name) {
    Buffer *path = &archive->path;
    path->size = 0;
    for (Slice rest = slice_of(name ? name : ""); rest.size > 0;) {
        Slice step = slice_split(&rest, '/');
        if (step.size == 0 || slice_is(step, ".") || slice_is(step, "..")) {
            continue;
        }
        if (step.data[0] == '.' || slice_is(step, "__MACOSX")) {
            return false;
        }
        buffer_format(path, "%s%.*s", path->size > 0 ? "/" : "", SLICE_PRINTF(step));
    }
    if (path->size == 0) {
        buffer_format(path, "member-%zu", archive->members);
    }
    return true;
}

static const char *fault_in_end_of_tar(Slice tail) {
    return tail.size - without_final_zeros(tail).size < TAR_BLOCK
               ? "it lacks the empty block that ends a tar file"
               : NULL;
}

static uint32_t number_at(Slice bytes, size_t at, size_t size) {
    uint32_t number = 0;
    while (size-- > 0) {
        number = number << 8 | (uint8_t)slice_at(bytes, at + size);
    }
    return number;
}

// The members end at the first directory, which must be the one that the file's last record
// places (APPNOTE 4.3.16). With zip64 that record follows a locator, and need not place it.
static const char *fault_in_end_of_zip(Slice tail, uint64_t file_size) {
    enum { SIZE_AT = 12, OFFSET_AT = 16, COMMENT_SIZE_AT = 20, RECORD = 22, LOCATOR = 20 };
    size_t end_of_data = without_final_zeros(tail).size;
    for (size_t at = end_of_data; at-- > 0;) {
        Slice last = slice_from(tail, at);
        if (!slice_starts(last, "PK\5\6")) {
            continue;
        }
        bool is_zip64 = at >= LOCATOR && slice_starts(slice_from(tail, at - LOCATOR), "PK\6\7");
        bool is_placed = number_at(last, OFFSET_AT, 4) + number_at(last, SIZE_AT, 4) ==
                         (uint32_t)(file_size - last.size);
        if ((is_zip64 || is_placed) &&
            at + RECORD + number_at(last, COMMENT_SIZE_AT, 2) >= end_of_data) {
            return NULL;
        }
    }
    return "it does not end with its directory; other data may follow that";
}

// A compressed tar has its check sum at the very end.
static void finish(Archive *archive) {
    const ByteStream *bytes = input_bytes(archive->input);
    const char *reason = unpacker_failure(archive->unpacker);
    while (!reason && feed(archive).size > 0) {
    }
    if (!reason) {
        Slice tail = buffer_slice(&archive->tail);
        reason =
            archive->is_tar ? fault_in_end_of_tar(tail) : fault_in_end_of_zip(tail, archive->fed);
    }
    if (bytes->failure) {
        archive->failure = copy_string(bytes->failure);
    } else if (reason) {
        archive->failure = format_string("the archive is cut off or damaged (%.*s)",
                                         SLICE_PRINTF(slice_trim(slice_of(reason))));
    }
}

const char *archive_next(Archive *archive) {
    ByteStream *bytes = input_bytes(archive->input);
    for (UnpackerEntry entry;
         bytes_count_unpacked(bytes, MEMBER_COST) && unpacker_next(archive->unpacker, &entry);) {
        archive->members++;
        if (entry.is_file && set_path(archive, entry.name)) {
            return buffer_string(&archive->path);
        }
    }
    finish(archive);
    return NULL;
}

Input *archive_open_member(Archive *archive, const char *encoding) {
    return input_open_member(archive->input, archive->unpacker, encoding);
}

const char *archive_failure(const Archive *archive) {
    return archive->failure;
}

void archive_close(Archive *archive) {
    if (archive) {
        unpacker_close(archive->unpacker);
        buffer_free(&archive->chunk);
        buffer_free(&archive->path);
        buffer_free(&archive->tail);
        free(archive->failure);
        free(archive);
    }
}
