// Feeds one reader, which the environment variable FUZZ_SYNTAX names, and all the checks.
// The name "archive" leaves the format open, so that the members of an archive are recognised.
#include "engine/recognise.h"
#include "support.h"

// The format that the text shows, if the reader has it; otherwise any of the reader's.
static const Format *choose_format(Slice bytes, const char *syntax) {
    Input *input = input_open_memory(bytes, NULL);
    static Recogniser *recogniser;
    recogniser = recogniser ? recogniser : recogniser_new();
    const Format *format = recognise(recogniser, input, "", &(Settings){0}, NAMED_BY_USER).format;
    input_close(input);
    for (const Format *const *other = FORMATS; !format || strcmp(format->syntax, syntax) != 0;
         other++) {
        format = *other;
        require(format != NULL, "FUZZ_SYNTAX names a syntax");
    }
    return format;
}

// Any of the format's dialects, or none.
static const char *choose_dialect(const Format *format, size_t size) {
    size_t count = 0;
    while (format->dialects[count]) {
        count++;
    }
    const Format *chosen = format->dialects[size / 2 % (count + 1)];
    return chosen ? chosen->dialect : "";
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static const Profile *shared;
    shared = shared ? shared : project_profile(pedantic_project(), "/input");
    const char *syntax = getenv("FUZZ_SYNTAX");
    Slice bytes = {size ? (const char *)data : "", size};
    Profile profile = *shared;
    bool is_archive = syntax && strcmp(syntax, "archive") == 0;
    profile.from = is_archive ? NULL : choose_format(bytes, syntax ? syntax : "bibtex");
    profile.settings.every_field = size % 2;
    const char *dialect = profile.from ? choose_dialect(profile.from, size) : "";
    profile.settings.dialects = (Strings){&dialect, 1, 1};
    check_target(&(Target){.path = "input",
                           .absolute = "/input",
                           .bytes = bytes,
                           .trust = NAMED_BY_USER,
                           .profile = &profile});
    project_drop_member_names(pedantic_project());
    return 0;
}
