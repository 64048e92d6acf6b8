// The library's handle. Whatever allocates runs within attempt(), so that to run out of memory is
// an error like any other.
#include "api/result.h"

#include "base/path.h"
#include "engine/config/names.h"

typedef struct {
    const char *path;
    Slice bytes;   // `data` is NULL for a path on disk
    bool is_named; // it is to be checked, not only to be there
} Given;

struct citevet_checker {
    Choices choices;
    Arena choices_arena;
    LIST(Given) given;
    Arena given_arena;
    const char *error;
    Arena error_arena;
};

// The arguments and the outcome of one call.
typedef struct {
    citevet_checker *handle;
    const char *name;
    const char *value;
    Given given;
    bool fixes;
    citevet_result *result;
} Call;

static void fail(citevet_checker *handle, const char *error) {
    handle->error = error ? arena_format(&handle->error_arena, "%s", error) : NULL;
}

static bool attempt(void (*work)(void *call), Call *call) {
    citevet_checker *handle = call->handle;
    if (!handle) {
        return false;
    }
    handle->error = NULL;
    arena_reset(&handle->error_arena);
    if (!memory_suffices(work, call)) {
        handle->error = "out of memory";
    }
    return !handle->error;
}

const char *citevet_version(void) {
    return CITEVET_VERSION;
}

citevet_checker *citevet_new(void) {
    citevet_checker *checker = malloc(sizeof *checker);
    if (checker) {
        *checker = (citevet_checker){.choices = NO_CHOICES};
    }
    return checker;
}

void citevet_free(citevet_checker *checker) {
    if (checker) {
        citevet_clear(checker);
        choices_free(&checker->choices);
        arena_free(&checker->choices_arena);
        arena_free(&checker->error_arena);
        free(checker);
    }
}

// A checker is NULL because memory ran out, so a caller may leave that to its next test.
const char *citevet_error(const citevet_checker *checker) {
    return checker ? checker->error : "out of memory";
}

static void set(void *argument) {
    const Call *call = argument;
    citevet_checker *handle = call->handle;
    const Choice *choice = choice_named(slice_of(call->name));
    Arena *arena = &handle->error_arena;
    fail(handle, choice
                     ? choice_apply(choice, &handle->choices, call->value, &handle->choices_arena)
                     : describe_unknown(arena, "setting", call->name, choice_names(arena)));
}

bool citevet_set(citevet_checker *checker, const char *name, const char *value) {
    return attempt(set, &(Call){.handle = checker, .name = name ? name : "", .value = value});
}

static void add(void *argument) {
    const Call *call = argument;
    citevet_checker *handle = call->handle;
    Given given = call->given;
    if (!given.path || given.path[0] == '\0' || (!given.bytes.data && given.bytes.size > 0)) {
        fail(handle, given.path && given.path[0] ? "the bytes are missing" : "the path is empty");
        return;
    }
    // To the engine, "-" is standard input, which is not the library's to read.
    given.path = strcmp(given.path, "-") == 0 ? "./-" : given.path;
    given.path = arena_copy(&handle->given_arena, slice_of(given.path)).data;
    given.bytes = given.bytes.data ? arena_copy(&handle->given_arena, given.bytes) : given.bytes;
    LIST_PUSH(&handle->given, given);
}

bool citevet_add_path(citevet_checker *checker, const char *path) {
    return attempt(add, &(Call){.handle = checker, .given = {.path = path, .is_named = true}});
}

bool citevet_add_bytes(citevet_checker *checker, const char *path, const void *bytes, size_t size) {
    Given given = {path, {size > 0 ? bytes : "", size}, true};
    return attempt(add, &(Call){.handle = checker, .given = given});
}

bool citevet_provide(citevet_checker *checker, const char *path, const void *bytes, size_t size) {
    Given given = {path, {size > 0 ? bytes : "", size}, false};
    return attempt(add, &(Call){.handle = checker, .given = given});
}

void citevet_clear(citevet_checker *checker) {
    if (checker) {
        LIST_FREE(&checker->given);
        arena_free(&checker->given_arena);
    }
}

static void run_checker(Call *call, const Choices *choices, const Request *request) {
    citevet_result *result = call->result = allocate_zeroed(1, sizeof *result);
    Checker checker = checker_new(choices, result_listener(result));
    checker_plan(&checker, request);
    fail(call->handle, checker_error(&checker));
    if (!call->handle->error) {
        if (call->fixes) {
            checker_fix(&checker);
        }
        checker_run(&checker);
        result->status = checker_status(&checker);
        result->tally = checker.tally;
    }
    checker_free(&checker);
}

static void check(void *argument) {
    Call *call = argument;
    citevet_checker *handle = call->handle;
    MemoryFiles files = {0};
    Request request = {0};
    for (size_t i = 0; i < handle->given.count; i++) {
        Given given = handle->given.items[i];
        if (given.bytes.data) {
            memory_files_add(&files, path_absolute(&files.arena, given.path),
                             (MemoryFile){.bytes = given.bytes});
        }
        if (given.is_named) {
            LIST_PUSH(&request.paths, given.path);
        }
    }
    Choices choices = handle->choices;
    choices.memory_files = &files;
    fail(handle,
         request.paths.count > 0 ? choices_conflict(&choices) : "nothing was given to check");
    if (!handle->error) {
        run_checker(call, &choices, &request);
    }
    LIST_FREE(&request.paths);
    memory_files_free(&files);
}

static citevet_result *result_of(Call call) {
    if (!attempt(check, &call)) {
        citevet_result_free(call.result);
        return NULL;
    }
    return call.result;
}

citevet_result *citevet_check(citevet_checker *checker) {
    return result_of((Call){.handle = checker});
}

citevet_result *citevet_fix(citevet_checker *checker) {
    return result_of((Call){.handle = checker, .fixes = true});
}
