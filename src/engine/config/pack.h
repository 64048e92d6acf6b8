// A rule pack: house rules in a JSON file. The caller owns a Pack, which owns its rules.
#pragma once

#include "check/house.h"
#include "engine/config/json_file.h"

typedef struct {
    JsonFile file;
    LIST(HouseRule) rules;
    Strings fields; // that no format has, but the pack's author vouches for
    Strings types;
} Pack;

// The path is borrowed. On a fault, the pack's `file.error` is set.
// `taken` holds the names of other packs' rules, and gains this one's.
Pack *pack_load(const char *path, const MemoryFiles *memory, Strings *taken);

void pack_free(Pack *pack);
