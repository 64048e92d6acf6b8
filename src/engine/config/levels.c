#include "engine/config/levels.h"

bool rule_is_among(const Rule *rule, const Strings *selectors) {
    for (size_t i = 0; i < selectors->count; i++) {
        if (rule_matches(rule, slice_of(selectors->items[i]))) {
            return true;
        }
    }
    return false;
}

// A rule's own name wins over its family, whichever stands first.
static Level level_in_layer(const Rule *rule, const Layer *layer, Level level) {
    for (size_t i = 0; i < layer->levels.count; i++) {
        const LevelSetting *setting = &layer->levels.items[i];
        if (strcmp(setting->selector, rule->name) == 0) {
            return setting->level;
        }
        if (rule_matches(rule, slice_of(setting->selector))) {
            level = setting->level;
        }
    }
    return level;
}

bool level_is_chosen(const Rule *rule, const Layers *layers) {
    Level level = LEVEL_COUNT;
    for (size_t i = 0; i < layers->count; i++) {
        level = level_in_layer(rule, layers->items[i], level);
    }
    return level != LEVEL_COUNT;
}

// Part of what the rule needs to see is left out, so its findings could be false.
static bool cannot_judge(const Rule *rule, const Purpose *purpose) {
    return rule == &RULES[RULE_IGNORE_UNUSED] ||
           (purpose->lacks_macros && rule->may_need_other_files) ||
           (purpose->has_separate_lists &&
            (rule == &RULES[RULE_DUPLICATE_KEY] || rule == &RULES[RULE_DUPLICATE_DOI] ||
             rule == &RULES[RULE_DUPLICATE_RECORD]));
}

Level level_in_force(const Rule *rule, const Layers *layers, const Choices *choices,
                     const Purpose *purpose) {
    if (purpose && cannot_judge(rule, purpose)) {
        return LEVEL_OFF;
    }
    Level usual = purpose ? consumer_level(purpose->consumer, rule, rule->level) : rule->level;
    // A manuscript's summary counts the entries that it does not cite.
    bool is_on_request = usual == LEVEL_NOTE || (purpose && rule == &RULES[RULE_CITE_UNUSED]);
    Level level = is_on_request && !choices->pedantic ? LEVEL_OFF : usual;
    for (size_t i = 0; i < layers->count; i++) {
        level = level_in_layer(rule, layers->items[i], level);
    }
    bool selecting = choices->select.count > 0;
    if (rule_is_among(rule, &choices->ignore) ||
        (selecting && !rule_is_among(rule, &choices->select))) {
        return LEVEL_OFF;
    }
    return selecting && level == LEVEL_OFF ? usual : level;
}
