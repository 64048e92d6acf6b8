// Decides the level of a rule from its default, the configuration and the command line.
#pragma once

#include "engine/config/choices.h"
#include "engine/config/config.h"

// The layers that hold for one file, weakest first; borrowed from their Config.
typedef LIST(const Layer *) Layers;

Level level_in_force(const Rule *rule, const Layers *layers, const Choices *choices);

// Whether any of `selectors` is the rule's name or family.
bool rule_is_among(const Rule *rule, const Strings *selectors);
