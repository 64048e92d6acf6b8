// Tells a file's format from its first bytes.
#pragma once

#include "parse/syntax.h"

typedef struct {
    const Format *format; // NULL if the file is of none
    const char *refusal;  // why a file that is known is not read, or NULL; static
} Recognition;

// Keeps the formats' patterns, each from its first use. The caller owns it; threads may share it.
typedef struct Recogniser Recogniser;

Recogniser *recogniser_new(void);
void recogniser_free(Recogniser *recogniser);

// Fills the input's window as far as it needs to, and consumes nothing.
Recognition recognise(Recogniser *recogniser, Input *input, const char *path,
                      const Settings *settings, Trust trust);

// Whether text with no records is the page that ends a harvest, by the format's fact "last-page".
bool is_last_page(Recogniser *recogniser, const Format *format, Slice text);
