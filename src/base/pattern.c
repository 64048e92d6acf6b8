#include "base/pattern.h"

#include "base/memory.h"

#define PCRE2_CODE_UNIT_WIDTH 8
#include <pcre2.h>

enum { MATCH_LIMIT = 2 * 1000 * 1000, HEAP_LIMIT_KIB = 16 * 1024 };

struct Pattern {
    pcre2_code *code;
    pcre2_match_context *limits;
};

static void *allocate_for_pcre2(size_t size, void *user) {
    (void)user;
    return allocate(size);
}

static void free_for_pcre2(void *block, void *user) {
    (void)user;
    free(block);
}

// PCRE2's JIT compiler crashes if an allocation fails, so the code gets an allocator that cannot.
static pcre2_code *compile(Slice source, uint32_t options, int *fault, PCRE2_SIZE *offset) {
    pcre2_general_context *memory =
        pcre2_general_context_create(allocate_for_pcre2, free_for_pcre2, NULL);
    pcre2_compile_context *context = pcre2_compile_context_create(memory);
    pcre2_code *code =
        pcre2_compile((PCRE2_SPTR)source.data, source.size, options, fault, offset, context);
    pcre2_compile_context_free(context);
    pcre2_general_context_free(memory);
    return code;
}

Pattern *pattern_compile(Slice source, PatternUse use, char **error) {
    uint32_t options = use == PATTERN_TEXT ? PCRE2_UTF | PCRE2_UCP | PCRE2_MATCH_INVALID_UTF : 0;
    int fault = 0;
    PCRE2_SIZE offset = 0;
    pcre2_code *code = compile(source, options, &fault, &offset);
    if (!code) {
        PCRE2_UCHAR reason[128];
        pcre2_get_error_message(fault, reason, sizeof reason);
        *error = format_string("%s at offset %zu", (const char *)reason, offset);
        return NULL;
    }
    if (use != PATTERN_BYTES) {
        pcre2_jit_compile(code, PCRE2_JIT_COMPLETE);
    }
    Pattern *pattern = allocate(sizeof *pattern);
    *pattern = (Pattern){code, pcre2_match_context_create(NULL)};
    if (!pattern->limits) {
        out_of_memory();
    }
    pcre2_set_match_limit(pattern->limits, MATCH_LIMIT);
    pcre2_set_heap_limit(pattern->limits, HEAP_LIMIT_KIB);
    return pattern;
}

static int run(const Pattern *pattern, Slice text, uint32_t options, pcre2_match_data *data) {
    PCRE2_SPTR subject = (PCRE2_SPTR)(text.size ? text.data : "");
    return pcre2_match(pattern->code, subject, text.size, 0, options, data, pattern->limits);
}

PatternResult pattern_find(const Pattern *pattern, Slice text, Slice *match) {
    pcre2_match_data *data = pcre2_match_data_create(1, NULL);
    if (!data) {
        out_of_memory();
    }
    int result = run(pattern, text, 0, data);
    if (result == PCRE2_ERROR_JIT_STACKLIMIT) {
        // A repeated group over a long abstract outgrows the JIT's small stack, but not the heap.
        result = run(pattern, text, PCRE2_NO_JIT, data);
    }
    if (result >= 0 && match) {
        const PCRE2_SIZE *bounds = pcre2_get_ovector_pointer(data);
        *match = slice_part(text, bounds[0], bounds[1]);
    }
    pcre2_match_data_free(data);
    if (result == PCRE2_ERROR_NOMEMORY) {
        out_of_memory();
    }
    if (result >= 0) {
        return PATTERN_FOUND;
    }
    return result == PCRE2_ERROR_NOMATCH ? PATTERN_ABSENT : PATTERN_GAVE_UP;
}

void pattern_free(Pattern *pattern) {
    if (pattern) {
        pcre2_code_free(pattern->code);
        pcre2_match_context_free(pattern->limits);
        free(pattern);
    }
}
