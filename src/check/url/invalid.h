// Whether links can be followed.
#pragma once

#include "check/check.h"

FieldCheck check_url;
