// Puts anybody's text into a URL.
#pragma once

#include "base/buffer.h"

// Percent-encodes all but letters, digits, "-._~" and any "/" that cannot begin a step up.
void url_add_escaped(Buffer *url, Slice text);
