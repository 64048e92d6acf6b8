#include "base/crew.h"

#include "base/memory.h"

#include <stdint.h>

// With several parts for each thread, one that is slow or late holds the others up less.
enum { PARTS_PER_THREAD = 16, SMALLEST_PART = 64 << 10 };

typedef struct SharedWork {
    PartWork *work;
    void *argument;
    size_t parts;
    size_t taken;
    size_t done;
    uint64_t seats; // a bit for each that is in use
    bool is_out_of_memory;
    struct SharedWork *next;
} SharedWork;

typedef struct {
    const SharedWork *shared;
    size_t number;
    size_t seat;
} Part;

size_t crew_parts(const Crew *crew, size_t bytes) {
    if (!crew || crew->size < 2) {
        return 1;
    }
    return larger(1, smaller(bytes / SMALLEST_PART, crew->size * PARTS_PER_THREAD));
}

static void do_part(void *argument) {
    const Part *part = argument;
    part->shared->work(part->shared->argument, part->number, part->seat);
}

bool crew_help(Crew *crew) {
    SharedWork *shared = crew->waiting;
    if (!shared) {
        return false;
    }
    Part part = {shared, shared->taken++, (size_t)__builtin_ctzll(~shared->seats)};
    shared->seats |= UINT64_C(1) << part.seat;
    if (shared->taken == shared->parts) {
        crew->waiting = shared->next;
    }
    os_unlock(crew->lock);
    bool finished = memory_suffices(do_part, &part);
    os_lock(crew->lock);
    shared->seats &= ~(UINT64_C(1) << part.seat);
    shared->is_out_of_memory |= !finished;
    if (++shared->done == shared->parts) {
        os_condition_wake_all(crew->changed);
    }
    return true;
}

void crew_share(Crew *crew, PartWork *work, void *argument, size_t parts) {
    os_lock(crew->lock);
    SharedWork shared = {.work = work, .argument = argument, .parts = parts, .next = crew->waiting};
    crew->waiting = &shared;
    os_condition_wake_all(crew->changed);
    while (shared.done < parts) {
        if (!crew_help(crew)) {
            os_condition_wait(crew->changed, crew->lock);
        }
    }
    os_unlock(crew->lock);
    if (shared.is_out_of_memory) {
        out_of_memory();
    }
}
