// Decides the level of a rule from its default, the configuration and the command line.
#pragma once

#include "engine/config/choices.h"
#include "engine/config/config.h"
#include "model/consumer.h"

// The layers that hold for one file, weakest first; borrowed from their Config.
typedef LIST(const Layer *) Layers;

// What a file is checked for, if that is a manuscript. All is borrowed.
typedef struct {
    const Consumer *consumer;
    bool lacks_macros;       // a file that may define some is not read
    bool has_separate_lists; // whose files may rightly have the same entries
    bool is_part;            // of the manuscript's text. Then the next two hold, whatever is chosen
    const Format *from;
    const char *encoding;
} Purpose;

// `purpose` may be NULL.
Level level_in_force(const Rule *rule, const Layers *layers, const Choices *choices,
                     const Purpose *purpose);

bool level_is_chosen(const Rule *rule, const Layers *layers);

// Whether any of `selectors` is the rule's name or family.
bool rule_is_among(const Rule *rule, const Strings *selectors);
