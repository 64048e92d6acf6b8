// There are no threads here, so the caller does all the work, and no lock is needed.
#include "os/thread.h"

struct OsLock {
    char unused;
};

struct OsCondition {
    char unused;
};

OsThread *os_thread_start(void (*work)(void *argument), void *argument) {
    (void)work, (void)argument;
    return NULL;
}

void os_thread_join(OsThread *thread) {
    (void)thread;
}

OsLock *os_lock_new(void) {
    static OsLock lock;
    return &lock;
}

void os_lock(OsLock *lock) {
    (void)lock;
}

void os_unlock(OsLock *lock) {
    (void)lock;
}

void os_lock_free(OsLock *lock) {
    (void)lock;
}

size_t os_locks_held(void) {
    return 0;
}

void os_unlock_down_to(size_t count) {
    (void)count;
}

OsCondition *os_condition_new(void) {
    static OsCondition condition;
    return &condition;
}

void os_condition_wait(OsCondition *condition, OsLock *lock) {
    (void)condition, (void)lock;
}

void os_condition_wake_all(OsCondition *condition) {
    (void)condition;
}

void os_condition_free(OsCondition *condition) {
    (void)condition;
}

void os_exclusively(void (*work)(void *argument), void *argument) {
    work(argument);
}

void os_once(OsOnce *done, void (*start)(void)) {
    if (!*done) {
        start();
        *done = true;
    }
}
