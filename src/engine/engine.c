// Threads take whichever step is ready: merging the oldest batch, reading one or checking one.
// A collection is read by one thread at a time, so several threads share one large file by checking
// its batches, and many small files by reading different collections.
//
// A reader may guess where a batch ends (Syntax.guess). The oldest guess is known to start in the
// right place, so it stands if it parsed. If not, it is taken back with all that follow it.
#include "engine/engine.h"

#include "engine/stages.h"
#include "os/thread.h"

// Bounds the memory of batches that wait for an earlier one, however many threads there are.
enum { MOST_IN_FLIGHT = 32, MOST_TEXT_IN_FLIGHT = 8 << 20 };

// How many batches are read without guessing after a wrong guess, at most.
enum { LONGEST_PAUSE = 64 };

typedef struct Unit {
    Delivery delivery;
    bool is_guess;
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
    size_t guesses; // that have been neither merged nor taken back
    bool waits;     // for those, since no more can be made
    size_t pause;   // grows with each wrong guess, and shrinks with each right one
    size_t pause_left;
} Lane;

typedef struct {
    const Run *run;
    Merger merger;
    OsLock *lock;
    OsCondition *changed;
    Crew crew;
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
        if (!lane->reading && !lane->exhausted && !lane->waits && (has_room || is_starved)) {
            return lane;
        }
    }
    const Plan *plan = pool->run->plan;
    if (!has_room || pool->started == plan->collections.count ||
        pool->started - pool->first == MOST_IN_FLIGHT) {
        return NULL;
    }
    Lane *lane = lane_of(pool, pool->started);
    *lane = (Lane){
        .job = job_new(plan->project, &plan->collections.items[pool->started++], &pool->crew)};
    return lane;
}

static Unit *queue_unit(Pool *pool, Lane *lane) {
    Unit *unit = pool->spares ? pool->spares : allocate_zeroed(1, sizeof *unit);
    pool->spares = unit->next;
    unit->checked = false;
    unit->size = 0;
    unit->next = NULL;
    *(lane->oldest ? &lane->newest->next : &lane->oldest) = unit;
    lane->newest = unit;
    pool->in_flight++;
    return unit;
}

static void release_unit(Pool *pool, Unit *unit) {
    pool->in_flight--;
    pool->text_in_flight -= unit->size;
    unit->next = pool->spares;
    pool->spares = unit;
}

static void drop_newest(Pool *pool, Lane *lane) {
    Unit *dropped = lane->newest;
    Unit **link = &lane->oldest;
    for (; *link != dropped; link = &(*link)->next) {
        lane->newest = *link;
    }
    *link = NULL;
    batch_reset(&dropped->delivery.batch);
    LIST_FREE(&dropped->delivery.left_out);
    release_unit(pool, dropped);
}

static void queue_for_check(Pool *pool, Unit *unit) {
    *(pool->unchecked++ ? &pool->last_unchecked->next_unchecked : &pool->first_unchecked) = unit;
    pool->last_unchecked = unit;
}

// The steps are entered and left with the lock held.
static void read_next(Pool *pool, Lane *lane) {
    Unit *unit = queue_unit(pool, lane);
    bool may_guess = lane->pause_left == 0;
    bool may_read = lane->guesses == 0;
    lane->pause_left -= !may_guess;
    lane->reading = true;
    os_unlock(pool->lock);
    unit->is_guess = may_guess && job_guess(&lane->job, &unit->delivery);
    if (!unit->is_guess && !may_read) {
        os_lock(pool->lock);
        lane->reading = false;
        lane->waits = lane->guesses > 0;
        drop_newest(pool, lane);
        return;
    }
    bool more = unit->is_guess || job_read(&lane->job, &unit->delivery);
    // Records that are held whole see each other across files, so they are checked in turn.
    const Syntax *syntax = unit->delivery.document->syntax;
    bool in_turn = syntax && syntax->held_whole;
    if (in_turn) {
        stage_check(&unit->delivery, pool->run);
    }
    os_lock(pool->lock);
    lane->reading = false;
    lane->exhausted = !more;
    lane->guesses += unit->is_guess;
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

static void take_back_guesses(Pool *pool, Lane *lane) {
    while (lane->oldest) {
        Delivery *delivery = &lane->newest->delivery;
        input_take_back(delivery->document->source.input, &delivery->batch);
        drop_newest(pool, lane);
    }
    lane->guesses = 0;
    lane->waits = false;
    lane->pause = lane->pause_left = smaller(2 * lane->pause + 1, LONGEST_PAUSE);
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
    if (unit->is_guess) {
        lane->pause /= 2;
        lane->guesses--;
        lane->waits &= lane->guesses > 0;
    }
    release_unit(pool, unit);
}

static bool is_at_rest(const Lane *lane) {
    const Unit *unit = lane->oldest;
    while (unit && unit->checked) {
        unit = unit->next;
    }
    return !unit;
}

// Returns whether the oldest batch of all could be dealt with.
static bool settle_oldest(Pool *pool) {
    Lane *lane = lane_of(pool, pool->first);
    if (pool->merging || pool->first == pool->started || !lane->oldest || !lane->oldest->checked) {
        return false;
    }
    if (!lane->oldest->delivery.batch.is_miscut) {
        merge_oldest(pool, lane);
        return true;
    }
    lane->waits = true;
    if (!is_at_rest(lane)) {
        return false;
    }
    take_back_guesses(pool, lane);
    return true;
}

// Returns false if none is ready.
static bool take_step(Pool *pool) {
    if (settle_oldest(pool) || crew_help(&pool->crew)) {
        return true;
    }
    // Reading cannot be shared, so it must not wait for a sleeping thread to wake.
    Lane *lane = pool->unchecked < pool->jobs ? lane_to_read(pool) : NULL;
    if (lane) {
        read_next(pool, lane);
    } else if (pool->unchecked > 0) {
        check_next(pool);
    } else {
        return false;
    }
    return true;
}

static void take_steps(void *argument) {
    Pool *pool = argument;
    os_lock(pool->lock);
    while (!pool->stopped && pool->first < pool->run->plan->collections.count) {
        if (take_step(pool)) {
            os_condition_wake_all(pool->changed);
        } else {
            os_condition_wait(pool->changed, pool->lock);
        }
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
    pool.crew = (Crew){.size = pool.jobs, .lock = pool.lock, .changed = pool.changed};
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
