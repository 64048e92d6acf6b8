// Threads, locks and conditions. A system may have no threads: there, none starts, locks do
// nothing, and the caller does the work itself.
#pragma once

#include <stdatomic.h>
#include <stdbool.h>
#include <stddef.h>

// The caller owns these. The functions that make them return NULL if the system refuses.
typedef struct OsThread OsThread;
typedef struct OsLock OsLock;
typedef struct OsCondition OsCondition;

OsThread *os_thread_start(void (*work)(void *argument), void *argument);
void os_thread_join(OsThread *thread); // and frees it

// A thread gives locks up in the reverse order of taking them.
OsLock *os_lock_new(void);
void os_lock(OsLock *lock);
void os_unlock(OsLock *lock);
void os_lock_free(OsLock *lock);

// For work that is abandoned: gives up the locks that this thread took after it held `count`.
size_t os_locks_held(void);
void os_unlock_down_to(size_t count);

// A wait gives the lock up meanwhile, and may end early for no reason.
OsCondition *os_condition_new(void);
void os_condition_wait(OsCondition *condition, OsLock *lock);
void os_condition_wake_all(OsCondition *condition);
void os_condition_free(OsCondition *condition);

// For short work on what the whole process shares: one thread at a time does any. Calls may nest.
void os_exclusively(void (*work)(void *argument), void *argument);

// Runs `start` in that way, the first time that any thread comes by.
// An OsOnce is static, and so starts as zero.
typedef atomic_bool OsOnce;
void os_once(OsOnce *done, void (*start)(void));
