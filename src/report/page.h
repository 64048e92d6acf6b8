// The HTML report's fixed text, which src/tools/generate/page.py compiles from the files in page/.
#pragma once

extern const char PAGE_BEFORE_DATA[];
extern const char PAGE_AFTER_DATA[];
