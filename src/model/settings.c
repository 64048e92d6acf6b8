#include "model/settings.h"

#include "base/hash.h"
#include "os/clock.h"
#include "os/process.h"

static int current_year(void) {
    const char *fixed = os_environment("SOURCE_DATE_EPOCH");
    int64_t seconds = fixed ? slice_number(slice_of(fixed)) : -1;
    struct tm today = {0};
    os_time_in_utc(seconds >= 0 ? seconds : os_time(), &today);
    return today.tm_year + 1900;
}

Settings settings_default(void) {
    Settings settings = {.year = current_year()};
    for (size_t rule = 0; rule < RULE_COUNT; rule++) {
        settings.levels[rule] = RULES[rule].level == LEVEL_NOTE ? LEVEL_OFF : RULES[rule].level;
    }
    return settings;
}

static uint64_t add_names(uint64_t hash, const Strings *names) {
    for (size_t i = 0; i < names->count; i++) {
        hash = hash_mix(hash, hash_slice(slice_of(names->items[i])));
    }
    return hash_mix(hash, names->count);
}

uint64_t settings_hash(const Settings *settings) {
    uint64_t hash = hash_mix((uintptr_t)settings->consumer, (uint64_t)settings->year);
    for (size_t rule = 0; rule < RULE_COUNT; rule++) {
        hash =
            hash_mix(hash, 2 * (uint64_t)settings->levels[rule] + settings->level_is_chosen[rule]);
    }
    hash = hash_mix(hash, settings->shows_notes);
    return add_names(add_names(hash, &settings->fields), &settings->types);
}

const Format *settings_dialect(const Settings *settings, const Format *format) {
    const Format *chosen = NULL;
    for (size_t i = 0; i < settings->dialects.count; i++) {
        const Format *dialect = format_dialect(format, slice_of(settings->dialects.items[i]));
        if (dialect) {
            chosen = chosen && chosen != dialect ? format : dialect;
        }
    }
    return chosen;
}

bool names_include(const Strings *names, Slice name) {
    for (size_t i = 0; i < names->count; i++) {
        if (slice_is_folded(name, names->items[i])) {
            return true;
        }
    }
    return false;
}
