// Standard input and output for a server, which must never block on one while the other is ready.
// The caller owns an OsStreams, and there is one at a time.
#pragma once

#include <stdbool.h>
#include <stddef.h>

typedef struct OsStreams OsStreams;

enum { OS_CAN_READ = 1, OS_CAN_WRITE = 2, OS_WOKEN = 4 };

// NULL if the system refuses.
OsStreams *os_streams_open(void);

// Waits for any of the `wanted` events, and returns those that hold: none if the time ran out.
unsigned os_streams_wait(OsStreams *streams, unsigned wanted, int milliseconds);

// Makes the current wait, or else the next, return OS_WOKEN. Any thread may call it.
void os_streams_wake(OsStreams *streams);

// After OS_CAN_READ or OS_CAN_WRITE, these move `*count` bytes, perhaps none, without blocking.
// They return false once the stream has ended or failed.
bool os_streams_read(OsStreams *streams, char *out, size_t size, size_t *count);
bool os_streams_write(OsStreams *streams, const char *bytes, size_t size, size_t *count);

void os_streams_close(OsStreams *streams);
