// Threads take whichever step is ready: merging the oldest batch, reading one or checking one.
// A collection is read by one thread at a time, so several threads share one large file by checking
// its batches, and many small files by reading different collections.
#include "engine/engine.h"

#include "engine/stages.h"
#include "os/thread.h"

// Bounds the memory of batches that wait for an earlier one, however many threads there are.
enum { MOST_IN_FLIGHT = 32, MOST_TEXT_IN_FLIGHT = 8 << 20 };

typedef struct Unit {
    Delivery delivery;
    bool checked;
    size_t size; // of its text
    struct Unit *next;
    struct Unit *next_unchecked;
} Unit;

typedef struct {
    Job job;
    bool reading;
    bool exhausted;
    Unit *oldest; // read and not yet merged, in order
    Unit *newest;
} Lane;

typedef struct {
    const Run *run;
    Merger merger;
    OsLock *lock;
    OsCondition *changed;
    Lane lanes[MOST_IN_FLIGHT]; // a ring: collection i is in lane i % MOST_IN_FLIGHT
    size_t first;               // the collection being merged
    size_t started;
    size_t in_flight;
    size_t text_in_flight;
    size_t jobs;
    Unit *first_unchecked; // read, and not yet taken by a thread
    Unit *last_unchecked;
    size_t unchecked;
    bool merging;
    bool stopped;
    bool is_out_of_memory;
    Unit *spares;
} Pool;

static Lane *lane_of(Pool *pool, size_t collection) {
    return &pool->lanes[collection % MOST_IN_FLIGHT];
}

static Lane *lane_to_read(Pool *pool) {
    bool has_room = pool->in_flight < smaller(pool->jobs * 8, MOST_IN_FLIGHT) &&
                    pool->text_in_flight < MOST_TEXT_IN_FLIGHT;
    for (size_t i = pool->first; i < pool->started; i++) {
        Lane *lane = lane_of(pool, i);
        // The first lane may always have one batch, or later ones could fill the room for ever.
        bool is_starved = i == pool->first && !lane->oldest && !pool->merging;
        if (!lane->reading && !lane->exhausted && (has_room || is_starved)) {
            return lane;
        }
    }
    const Plan *plan = pool->run->plan;
    if (!has_room || pool->started == plan->collections.count ||
        pool->started - pool->first == MOST_IN_FLIGHT) {
        return NULL;
    }
    Lane *lane = lane_of(pool, pool->started);
    *lane = (Lane){.job = job_new(plan->project, &plan->collections.items[pool->started++])};
    return lane;
}

static Unit *queue_unit(Pool *pool, Lane *lane) {
    Unit *unit = pool->spares ? pool->spares : allocate_zeroed(1, sizeof *unit);
    pool->spares = unit->next;
    unit->checked = false;
    unit->next = NULL;
    *(lane->oldest ? &lane->newest->next : &lane->oldest) = unit;
    lane->newest = unit;
    pool->in_flight++;
    return unit;
}

static void queue_for_check(Pool *pool, Unit *unit) {
    *(pool->unchecked++ ? &pool->last_unchecked->next_unchecked : &pool->first_unchecked) = unit;
    pool->last_unchecked = unit;
}

// The three steps are entered and left with the lock held.
static void read_next(Pool *pool, Lane *lane) {
    Unit *unit = queue_unit(pool, lane);
    lane->reading = true;
    os_unlock(pool->lock);
    bool more = job_read(&lane->job, &unit->delivery);
    // Records that are held whole see each other across files, so they are checked in turn.
    const Syntax *syntax = unit->delivery.document->syntax;
    bool in_turn = syntax && syntax->held_whole;
    if (in_turn) {
        stage_check(&unit->delivery, pool->run);
    }
    os_lock(pool->lock);
    lane->reading = false;
    lane->exhausted = !more;
    unit->size = unit->delivery.batch.text.size;
    pool->text_in_flight += unit->size;
    unit->checked = in_turn;
    if (!in_turn) {
        queue_for_check(pool, unit);
    }
}

static void check_next(Pool *pool) {
    Unit *unit = pool->first_unchecked;
    pool->first_unchecked = unit->next_unchecked;
    pool->unchecked--;
    os_unlock(pool->lock);
    stage_check(&unit->delivery, pool->run);
    os_lock(pool->lock);
    unit->checked = true;
}

static void merge_oldest(Pool *pool, Lane *lane) {
    Unit *unit = lane->oldest;
    lane->oldest = unit->next;
    bool ends_collection = lane->exhausted && !lane->oldest;
    pool->merging = true;
    os_unlock(pool->lock);
    bool wanted = stage_merge(&pool->merger, &lane->job, &unit->delivery);
    batch_reset(&unit->delivery.batch);
    if (ends_collection) {
        job_free(&lane->job);
    }
    os_lock(pool->lock);
    pool->merging = false;
    pool->stopped |= !wanted;
    pool->first += ends_collection;
    pool->in_flight--;
    pool->text_in_flight -= unit->size;
    unit->next = pool->spares;
    pool->spares = unit;
}

static void take_steps(void *argument) {
    Pool *pool = argument;
    os_lock(pool->lock);
    while (!pool->stopped && pool->first < pool->run->plan->collections.count) {
        Lane *lane = lane_of(pool, pool->first);
        if (!pool->merging && pool->first < pool->started && lane->oldest &&
            lane->oldest->checked) {
            merge_oldest(pool, lane);
        } else if (pool->unchecked < pool->jobs && (lane = lane_to_read(pool))) {
            // Reading cannot be shared, so it must not wait for a sleeping thread to wake.
            read_next(pool, lane);
        } else if (pool->unchecked > 0) {
            check_next(pool);
        } else {
            os_condition_wait(pool->changed, pool->lock);
            continue;
        }
        os_condition_wake_all(pool->changed);
    }
    os_unlock(pool->lock);
}

static void work(void *argument) {
    Pool *pool = argument;
    if (!memory_suffices(take_steps, pool)) {
        os_lock(pool->lock);
        pool->stopped = pool->is_out_of_memory = true;
        os_condition_wake_all(pool->changed);
        os_unlock(pool->lock);
    }
}

static void free_units(Unit *unit) {
    while (unit) {
        Unit *next = unit->next;
        batch_free(&unit->delivery.batch);
        LIST_FREE(&unit->delivery.left_out);
        free(unit);
        unit = next;
    }
}

static void work_on_threads(Pool *pool) {
    OsThread *helpers[MOST_IN_FLIGHT];
    size_t count = 0;
    while (count + 1 < pool->jobs && (helpers[count] = os_thread_start(work, pool))) {
        count++;
    }
    work(pool);
    while (count > 0) {
        os_thread_join(helpers[--count]);
    }
}

void engine_run(const Run *run) {
    Pool pool = {.run = run,
                 .merger = {.run = run},
                 .lock = obtained(os_lock_new()),
                 .changed = obtained(os_condition_new()),
                 .jobs = smaller(larger(run->jobs, 1), MOST_IN_FLIGHT)};
    work_on_threads(&pool);
    if (pool.is_out_of_memory) {
        out_of_memory();
    }
    stage_finish(&pool.merger, !pool.stopped);
    for (size_t i = pool.first; i < pool.started; i++) {
        free_units(lane_of(&pool, i)->oldest);
        job_free(&lane_of(&pool, i)->job);
    }
    free_units(pool.spares);
    os_condition_free(pool.changed);
    os_lock_free(pool.lock);
}
