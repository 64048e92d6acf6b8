#include "os/clock.h"

#include <errno.h>

int64_t os_time(void) {
    return (int64_t)time(NULL);
}

bool os_time_in_utc(int64_t seconds, struct tm *parts) {
    time_t moment = (time_t)seconds;
#ifdef _WIN32
    return gmtime_s(parts, &moment) == 0;
#else
    return gmtime_r(&moment, parts) != NULL;
#endif
}

double os_stopwatch(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

void os_sleep(double seconds) {
    struct timespec left = {.tv_sec = (time_t)seconds};
    left.tv_nsec = (long)((seconds - (double)left.tv_sec) * 1e9);
    while (nanosleep(&left, &left) != 0 && errno == EINTR) {
    }
}
