// The date, a stopwatch, and sleep.
#pragma once

#include <stdbool.h>
#include <stdint.h>
#include <time.h>

// Seconds since the start of 1970 in UTC.
int64_t os_time(void);

// Takes such a time apart. False if its year is too large.
bool os_time_in_utc(int64_t seconds, struct tm *parts);

// Seconds since some moment in the past. Setting the date does not affect it.
double os_stopwatch(void);

void os_sleep(double seconds);
