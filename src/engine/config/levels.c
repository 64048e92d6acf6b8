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

Level level_in_force(const Rule *rule, const Layers *layers, const Choices *choices) {
    Level level = rule->level == LEVEL_NOTE && !choices->pedantic ? LEVEL_OFF : rule->level;
    for (size_t i = 0; i < layers->count; i++) {
        level = level_in_layer(rule, layers->items[i], level);
    }
    bool selecting = choices->select.count > 0;
    if (rule_is_among(rule, &choices->ignore) ||
        (selecting && !rule_is_among(rule, &choices->select))) {
        return LEVEL_OFF;
    }
    return selecting && level == LEVEL_OFF ? rule->level : level;
}
