// What the fuzz targets share.
#pragma once

#include "engine/engine.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

// Stops the fuzzer, which then saves the input.
void require(bool condition, const char *what);

// A project with every rule on, made once.
Project *pedantic_project(void);

// Checks one target, and requires that every span lies inside its batch.
// Every finding and record is also written, to nowhere.
void check_target(Target *target);
