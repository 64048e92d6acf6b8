// What readers and checks need to know of the configuration for one file.
// The engine owns Settings; they are read-only and last as long as the run.
#pragma once

#include "base/list.h"
#include "model/consumer.h"
#include "model/format.h"
#include "model/rule.h"

// What a heading in the user's tables stands for.
typedef struct {
    const char *heading;
    const char *meaning; // a heading that is described, or NULL to pass the column over
} ColumnSetting;

typedef LIST(ColumnSetting) ColumnSettings;

// What a check may read must go into settings_hash too.
typedef struct {
    Level levels[RULE_COUNT];
    bool level_is_chosen[RULE_COUNT]; // by a configuration, and so not to be raised
    bool shows_notes;                 // also those of rules whose level is higher
    Strings dialects;                 // as named by the user, of any format
    Strings fields;                   // the project's own, which are never unknown or mistyped
    Strings types;
    Strings macros;
    ColumnSettings columns; // later ones win
    int year;               // "today"
    bool every_field; // readers keep the fields that no description names, for packs and --dump
    const struct XmlSchemaSet *schemas; // what XML is validated against, or NULL
    const Consumer *consumer;           // of the manuscript that the file is checked for, or NULL
} Settings;

// Every rule at its default level with the notes off, as in a run with no options.
Settings settings_default(void);

// The same for settings under which the checks of a record give the same findings.
uint64_t settings_hash(const Settings *settings);

// The one dialect of `format` that the user named. NULL if none was; `format` itself if several.
const Format *settings_dialect(const Settings *settings, const Format *format);

// Whether `names` holds `name`, in either case.
bool names_include(const Strings *names, Slice name);
