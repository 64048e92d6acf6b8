// What happens to a batch once it is read: first the work that needs no other batch, on any thread;
// then the work that needs all earlier ones, in order.
#pragma once

#include "engine/engine.h"

void stage_check(Delivery *delivery);

// Returns false if the sink wants no more.
bool stage_merge(Job *job, Delivery *delivery, const Run *run);

// Sorts and places the findings of a batch that came from no reader, and passes them on.
bool stage_deliver(Batch *batch, const Target *target, const Run *run);
