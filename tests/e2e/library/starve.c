// Fixes and checks the files that it is given, once for each allocation that this takes, and makes
// that allocation fail. Each try must give the usual result or admit that it failed, and leave the
// checker fit for use. Prints how many allocations there were. It needs glibc.
#include <citevet.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

// NOLINTBEGIN: these are glibc's own names
void *__libc_malloc(size_t size);
void *__libc_calloc(size_t count, size_t size);
void *__libc_realloc(void *block, size_t size);

static long allocations;
static long failing = -1;

void *malloc(size_t size) {
    return allocations++ == failing ? NULL : __libc_malloc(size);
}

void *calloc(size_t count, size_t size) {
    return allocations++ == failing ? NULL : __libc_calloc(count, size);
}

void *realloc(void *block, size_t size) {
    return allocations++ == failing ? NULL : __libc_realloc(block, size);
}
// NOLINTEND

static bool agree(const citevet_result *a, const citevet_result *b) {
    return a && citevet_result_status(a) == citevet_result_status(b) &&
           citevet_result_count(a, "findings") == citevet_result_count(b, "findings") &&
           citevet_result_count(a, "records") == citevet_result_count(b, "records") &&
           citevet_result_count(a, "fixed") == citevet_result_count(b, "fixed");
}

static bool survives(citevet_checker *checker, const citevet_result *usual, long allocation) {
    allocations = 0;
    failing = allocation;
    citevet_result *result = citevet_fix(checker);
    failing = -1;
    bool is_honest =
        result ? agree(result, usual) || citevet_result_status(result) == CITEVET_INCOMPLETE
               : citevet_error(checker) != NULL;
    return is_honest && agree(citevet_fix(checker), usual);
}

int main(int count, char **arguments) {
    citevet_checker *checker = citevet_new();
    for (int i = 1; i < count; i++) {
        citevet_add_path(checker, arguments[i]);
    }
    citevet_result *usual = citevet_fix(checker);
    allocations = 0;
    citevet_result_free(citevet_fix(checker));
    long total = allocations;
    for (long allocation = 0; allocation < total; allocation++) {
        int status = 0;
        if (fork() == 0) {
            _exit(survives(checker, usual, allocation) ? 0 : 1);
        }
        if (wait(&status) < 0 || status != 0) {
            fprintf(stderr, "allocation %ld: status %d\n", allocation, status);
        }
    }
    printf("%ld\n", total);
    return citevet_result_status(usual);
}
