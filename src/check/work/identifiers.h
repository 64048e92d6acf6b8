// Reports a citation's identifiers: one that is another work's, does not exist, or is missing.
#pragma once

#include "check/work/survey.h"

// Returns whether any is wrong.
bool report_identifiers(const Context *context, const Work *cited, const Lookup *lookup,
                        const Survey *survey);

void report_missing_doi(const Context *context, const Work *cited, const Match *best);
