// The programs that print a manuscript's references, and what each of them minds. All is static.
#pragma once

#include "model/rule.h"

typedef struct {
    const char *name;
    const char *dialect; // of its .bib files; NULL if it reads both
    bool minds_case;     // of keys
    bool lacks_aliases;  // it does not know the further keys in "ids", in any dialect
    bool reads_all;      // so a repeated key or an unknown macro stops it even if that is not cited

    // Names of rules, with spaces between.
    const char *stops_at; // their findings are errors
    const char *ignores;  // they are off

    // It refuses a whole file of this format for a fault of these rules in any entry; or NULL.
    const char *strict_format;
    const char *refuses_for;

    // What it takes a file with this ending for, as ".json:csl-json"; or NULL.
    const char *formats;

    // The signs that must not stand bare in a field, and what they do; NULL if TeX sets the text.
    const char *special_signs;
    const char *harm_of_signs;
} Consumer;

// The rule's level before the user has had a say.
Level consumer_level(const Consumer *consumer, const Rule *rule, Level usual);

// Whether a fault of this rule makes it refuse a file of its strict format.
bool consumer_refuses_for(const Consumer *consumer, const Rule *rule);

// The name of the format that it takes the file for; empty if there is none.
Slice consumer_format_of(const Consumer *consumer, const char *path);

extern const Consumer CONSUMER_BIBTEX;
extern const Consumer CONSUMER_BIBER;
extern const Consumer CONSUMER_PANDOC;
extern const Consumer CONSUMER_TYPST;
