// Compares a catalogue record's dates with the years that stand in its transcribed text.
#pragma once

#include "check/statement.h"

// The coded year of publication against the transcribed ones.
void check_coded_date(const Context *context, const Statement *coded);

// The year of publication against those in each citation of the host.
void check_host_citations(const Context *context, const Statement *issued);
