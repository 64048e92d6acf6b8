// Spells the objects of SARIF 2.1.0.
#pragma once

#include "base/buffer.h"
#include "model/finding.h"
#include "report/catalogue.h"
#include "report/repository.h"

// What the objects of one run refer to. It owns its members. A zeroed one is ready for use.
typedef struct {
    Repository repository;
    Catalogue rules; // each item is a Rule
    Catalogue fingerprints;
} SarifRun;

void sarif_result(Buffer *out, SarifRun *run, const Finding *finding);

// `path` may be NULL.
void sarif_notification(Buffer *out, SarifRun *run, Level level, const char *path,
                        const char *message);

void sarif_rule(Buffer *out, const Rule *rule);

void sarif_run_free(SarifRun *run);
