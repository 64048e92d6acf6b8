// Compares a catalogue record's dates with the years that stand in its transcribed text.
#pragma once

#include "check/date/stated.h"

// Whether 008 gives the one year in which this item was published, and not a span or a reprint's.
bool is_single_coded_date(const StatedDate *coded);

// Such a year against the transcribed ones. Returns whether they disagree.
bool check_coded_date(const Context *context, const StatedDate *coded);

// The year of publication against those in each citation of the host.
void check_host_citations(const Context *context, const StatedDate *issued);
