#include "os/thread.h"

#include <pthread.h>
#include <stdlib.h>

enum { STACK_BYTES = 2 << 20 };

struct OsThread {
    pthread_t handle;
    void (*work)(void *argument);
    void *argument;
};

struct OsLock {
    pthread_mutex_t mutex;
    OsLock *taken_before; // by the thread that holds it
};

struct OsCondition {
    pthread_cond_t variable;
};

static _Thread_local OsLock *taken_last;

static void *enter(void *argument) {
    const OsThread *thread = argument;
    thread->work(thread->argument);
    return NULL;
}

OsThread *os_thread_start(void (*work)(void *argument), void *argument) {
    OsThread *thread = malloc(sizeof *thread);
    if (!thread) {
        return NULL;
    }
    *thread = (OsThread){.work = work, .argument = argument};
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, STACK_BYTES);
    if (pthread_create(&thread->handle, &attributes, enter, thread) != 0) {
        free(thread);
        thread = NULL;
    }
    pthread_attr_destroy(&attributes);
    return thread;
}

void os_thread_join(OsThread *thread) {
    pthread_join(thread->handle, NULL);
    free(thread);
}

OsLock *os_lock_new(void) {
    OsLock *lock = malloc(sizeof *lock);
    if (lock && pthread_mutex_init(&lock->mutex, NULL) != 0) {
        free(lock);
        return NULL;
    }
    return lock;
}

void os_lock(OsLock *lock) {
    pthread_mutex_lock(&lock->mutex);
    lock->taken_before = taken_last;
    taken_last = lock;
}

void os_unlock(OsLock *lock) {
    taken_last = lock->taken_before;
    pthread_mutex_unlock(&lock->mutex);
}

void os_lock_free(OsLock *lock) {
    if (lock) {
        pthread_mutex_destroy(&lock->mutex);
        free(lock);
    }
}

size_t os_locks_held(void) {
    size_t count = 0;
    for (const OsLock *lock = taken_last; lock; lock = lock->taken_before) {
        count++;
    }
    return count;
}

void os_unlock_down_to(size_t count) {
    while (taken_last && os_locks_held() > count) {
        os_unlock(taken_last);
    }
}

OsCondition *os_condition_new(void) {
    OsCondition *condition = malloc(sizeof *condition);
    if (condition && pthread_cond_init(&condition->variable, NULL) != 0) {
        free(condition);
        return NULL;
    }
    return condition;
}

void os_condition_wait(OsCondition *condition, OsLock *lock) {
    OsLock *taken_before = lock->taken_before;
    pthread_cond_wait(&condition->variable, &lock->mutex);
    lock->taken_before = taken_before;
}

void os_condition_wake_all(OsCondition *condition) {
    pthread_cond_broadcast(&condition->variable);
}

void os_condition_free(OsCondition *condition) {
    if (condition) {
        pthread_cond_destroy(&condition->variable);
        free(condition);
    }
}

static bool is_held(const OsLock *lock) {
    const OsLock *held = taken_last;
    while (held && held != lock) {
        held = held->taken_before;
    }
    return held != NULL;
}

void os_exclusively(void (*work)(void *argument), void *argument) {
    static OsLock lock = {PTHREAD_MUTEX_INITIALIZER, NULL};
    if (is_held(&lock)) {
        work(argument);
        return;
    }
    os_lock(&lock);
    work(argument);
    os_unlock(&lock);
}

typedef struct {
    OsOnce *done;
    void (*start)(void);
} Start;

static void start_unless_done(void *argument) {
    const Start *once = argument;
    if (!atomic_load(once->done)) {
        once->start();
        atomic_store(once->done, true);
    }
}

void os_once(OsOnce *done, void (*start)(void)) {
    if (!atomic_load(done)) {
        os_exclusively(start_unless_done, &(Start){done, start});
    }
}
