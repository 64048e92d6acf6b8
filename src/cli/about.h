// What citevet says about itself. Each function writes to standard output and returns the status.
#pragma once

#include "engine/config/project.h"

int show_help(void);
int show_version(void);
int show_formats(void);

// These include the rule packs that hold in the working folder.
int show_rules(Project *project);
int show_explanation(Project *project, const char *selector);
