// Windows' own patterns have no "[…]", and also match a file by its short name of eight letters.
#include "os/pattern.h"

#include "os/file.h"
#include "os/folder.h"
#include "os/windows/system.h"

#include <stdlib.h>
#include <string.h>

// Returns what follows the first item of the pattern, if that takes the letter; or else NULL.
static const wchar_t *after_match(const wchar_t *pattern, wchar_t letter) {
    bool is_set = pattern[0] == L'[';
    bool is_negated = is_set && (pattern[1] == L'!' || pattern[1] == L'^');
    const wchar_t *member = pattern + is_set + is_negated;
    const wchar_t *end = is_set && *member ? wcschr(member + 1, L']') : NULL;
    if (!end) {
        bool is_escape = pattern[0] == L'\\' && pattern[1];
        return pattern[0] == L'?' || pattern[is_escape] == letter ? pattern + is_escape + 1 : NULL;
    }
    bool is_member = false;
    for (; member < end; member++) {
        wchar_t first = *member;
        member += member[1] == L'-' && member + 2 < end ? 2 : 0;
        is_member |= first <= letter && letter <= *member;
    }
    return is_member != is_negated ? end + 1 : NULL;
}

static bool matches(const wchar_t *pattern, const wchar_t *name) {
    // Where to try again, one letter further on, when what follows the last "*" fails.
    const wchar_t *retry_pattern = NULL;
    const wchar_t *retry_name = NULL;
    while (*name || *pattern == L'*') {
        if (*pattern == L'*') {
            retry_pattern = ++pattern;
            retry_name = name;
        } else if ((pattern = after_match(pattern, *name))) {
            name++;
        } else if (retry_pattern) {
            pattern = retry_pattern;
            name = ++retry_name;
        } else {
            return false;
        }
    }
    return *pattern == L'\0';
}

static const wchar_t *in_lower_case(const char *text, WidePath *wide) {
    int size = MultiByteToWideChar(CP_UTF8, 0, text, -1, wide->text, OS_PATH_BYTES);
    LCMapStringEx(LOCALE_NAME_INVARIANT, LCMAP_LOWERCASE, wide->text, size, wide->text, size, NULL,
                  NULL, 0);
    return size > 0 ? wide->text : L"";
}

bool os_name_matches(const char *pattern, const char *name) {
    WidePath wide_pattern;
    WidePath wide_name;
    return matches(in_lower_case(pattern, &wide_pattern), in_lower_case(name, &wide_name));
}

typedef struct {
    char **paths;
    size_t count;
} Matches;

typedef struct {
    Matches *matches;
    const char *folder;  // empty, or with "/" at its end
    const char *pattern; // what is left of it
} Search;

static void expand(const Search *search);

static void keep(Matches *matches, const char *path) {
    char **paths = realloc(matches->paths, (matches->count + 1) * sizeof *paths);
    char *copy = _strdup(path);
    if (!paths || !copy) {
        abort(); // to leave a file out would be to pass it
    }
    paths[matches->count++] = copy;
    matches->paths = paths;
}

// Goes on with `name` in the place of the pattern's first part.
static void enter(const Search *search, const char *name) {
    const char *slash = strchr(search->pattern, '/');
    char path[OS_PATH_BYTES];
    snprintf(path, sizeof path, "%s%s%s", search->folder, name, slash ? "/" : "");
    if (slash) {
        expand(&(Search){search->matches, path, slash + 1});
    } else if (os_path_exists(path)) {
        keep(search->matches, path);
    }
}

static const char *first_part(const Search *search, char part[OS_PATH_BYTES]) {
    snprintf(part, OS_PATH_BYTES, "%.*s", (int)strcspn(search->pattern, "/"), search->pattern);
    return part;
}

static void enter_if_matching(void *user, const char *name) {
    char part[OS_PATH_BYTES];
    if (os_name_matches(first_part(user, part), name) && (name[0] != '.' || part[0] == '.')) {
        enter(user, name);
    }
}

static void expand(const Search *search) {
    char part[OS_PATH_BYTES];
    if (strpbrk(first_part(search, part), "*?[\\")) {
        Search copy = *search;
        os_folder_list(search->folder[0] ? search->folder : ".", enter_if_matching, &copy);
    } else {
        enter(search, part);
    }
}

static int compare_paths(const void *left, const void *right) {
    return strcmp(*(char *const *)left, *(char *const *)right);
}

size_t os_path_expand(const char *pattern, void (*found)(void *user, const char *path),
                      void *user) {
    Matches matches = {0};
    expand(&(Search){&matches, "", pattern});
    qsort(matches.paths, matches.count, sizeof *matches.paths, compare_paths);
    for (size_t i = 0; i < matches.count; i++) {
        found(user, matches.paths[i]);
        free(matches.paths[i]);
    }
    free(matches.paths);
    return matches.count;
}
