// Whether a person is looking at a stream, and what their screen can show.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdio.h>

bool os_is_terminal(FILE *stream);

// Whether it is a terminal that understands the ANSI sequences for colour.
bool os_terminal_has_colour(FILE *stream);

// 0 if it is no terminal, or does not say.
size_t os_terminal_columns(FILE *stream);
