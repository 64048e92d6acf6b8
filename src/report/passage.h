// The source around a finding, for a writer that has room for more than its first line.
#pragma once

#include "base/buffer.h"
#include "model/finding.h"

// All of the faulty text, however many lines it takes, with what stands before and after it on
// those lines. In ISO 2709, which has no lines, a field takes the place of a line. The text is
// borrowed from the finding's batch or from `storage`.
Excerpt passage_of(const Finding *finding, Buffer *storage);
