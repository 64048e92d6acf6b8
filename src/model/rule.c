#include "model/rule.h"

const char *level_name(Level level) {
    static const char *const NAMES[] = {[LEVEL_OFF] = "off",
                                        [LEVEL_NOTE] = "note",
                                        [LEVEL_WARNING] = "warning",
                                        [LEVEL_ERROR] = "error"};
    return NAMES[level];
}

Level level_named(Slice name) {
    Level level = 0;
    while (level < LEVEL_COUNT && !slice_is(name, level_name(level))) {
        level++;
    }
    return level;
}

bool rule_matches(const Rule *rule, Slice selector) {
    Slice name = slice_of(rule->name);
    return slice_equals(selector, name) || slice_equals(selector, slice_split(&name, '-'));
}
