// The members of a job's archives, as documents. They are found while an archive is read, so no
// plan has them. A member's path is the archive's with its own after a "/", and its settings are
// the archive's. A zeroed Members is ready for use, and owns the documents.
#pragma once

#include "engine/document.h"
#include "input/archive.h"

// The archive that is being read.
typedef struct {
    Archive *archive; // NULL before its first member and after its last
    Shared *shared;   // NULL before its first member
    Document *current;
    LIST(Document *) held; // members that wait for all the others to be opened
    size_t next_held;
    bool has_citations;
} Unpacking;

typedef struct {
    Unpacking unpacking;
    LIST(Document *) all;
    LIST(Shared *) shares; // one for each archive
    Arena arena;
} Members;

// The member to read a batch from, with its reader open. After the last it is NULL, and the
// archive's `open_failure` says if anything is amiss. Unless `together`, each is checked alone.
Document *members_next(Members *members, Document *archive, bool together);

// Says that the last batch of that member has been read.
void members_finish_one(Members *members);

// The project takes over the targets, whose paths the front ends may still hold.
void members_free(Members *members, Project *project);
