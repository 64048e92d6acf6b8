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

    // The signs that must not stand bare in a field, and what they do; NULL if TeX sets the text.
    const char *special_signs;
    const char *harm_of_signs;
} Consumer;

// The rule's level before the user has had a say.
Level consumer_level(const Consumer *consumer, const Rule *rule, Level usual);

extern const Consumer CONSUMER_BIBTEX;
extern const Consumer CONSUMER_BIBER;
extern const Consumer CONSUMER_PANDOC;
extern const Consumer CONSUMER_TYPST;
