#include "input/archive.h"

#include "input/bytes.h"
#include "model/limits.h"

enum { CHUNK_BYTES = 64 << 10, TAR_BLOCK = 512 };

struct Archive {
    Input *input;
    Unpacker *unpacker;
    Slice head; // what the input has read already, until it has been passed on
    Buffer chunk;
    Buffer path;
    size_t members;
    bool is_tar;
    size_t final_zeros; // of all that has been passed on; counted up to a block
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
    size_t zeros = 0;
    while (zeros < smaller(bytes.size, TAR_BLOCK) && bytes.data[bytes.size - zeros - 1] == '\0') {
        zeros++;
    }
    archive->final_zeros = zeros + (zeros == bytes.size ? archive->final_zeros : 0);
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

// A compressed tar has its check sum at the very end.
static void finish(Archive *archive) {
    const ByteStream *bytes = input_bytes(archive->input);
    const char *reason = unpacker_failure(archive->unpacker);
    while (!reason && feed(archive).size > 0) {
    }
    if (!reason && archive->is_tar && archive->final_zeros < TAR_BLOCK) {
        reason = "it lacks the empty block that ends a tar file";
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
        free(archive->failure);
        free(archive);
    }
}
