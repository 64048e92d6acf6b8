// Fixes any text, and requires that the patch's differences are all that changed.
#include "engine/fix/fixer.h"
#include "support.h"

static void take_fixed(void *user, const Target *target, const Draft *draft) {
    (void)user;
    (void)target;
    Slice before = draft->original;
    Slice after = draft->text;
    Difference done = {{0, 0}, {0, 0}};
    for (size_t i = 0; i <= draft->patch.count; i++) {
        Difference next = i < draft->patch.count ? draft->patch.items[i]
                                                 : (Difference){{before.size, 0}, {after.size, 0}};
        require(slice_equals(slice_part(before, done.before.end, next.before.start),
                             slice_part(after, done.after.end, next.after.start)),
                "every other byte stays");
        done = next;
    }
    Buffer out = {0};
    draft_write_hunks(draft, &out);
    require(draft_encode(draft, &out, &after),
            "the fixed text can be written in the file's encoding");
    buffer_free(&out);
}

// The fixer's guard would keep the file as it is, but a fix that needs the guard is a fault.
static void take_problem(void *user, const char *path, const char *message) {
    (void)user;
    (void)path;
    require(!strstr(message, "settle"), message);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static const Profile *profile;
    profile = profile ? profile : project_profile(pedantic_project(), "/input");
    Target target = {.path = "input",
                     .absolute = "/input",
                     .bytes = {size ? (const char *)data : "", size},
                     .trust = NAMED_BY_USER,
                     .profile = profile};
    Collection collection = {&target, 1, 1};
    Plan plan = {.project = pedantic_project(), .collections = {&collection, 1, 1}};
    Passed *passed = passed_new();
    fixer_run(&(Fixer){.boldest = FIX_UNSAFE,
                       .jobs = 1,
                       .passed = passed,
                       .on_fixed = take_fixed,
                       .on_problem = take_problem},
              &plan);
    passed_free(passed);
    return 0;
}
