// setjmp() and longjmp(), for the way out when memory runs out.
#pragma once

#ifndef __wasi__
#include <setjmp.h>
#else
#include <stdio.h>
#include <stdlib.h>

// WebAssembly has neither. The web page starts the program afresh for each run, so it can just end.
typedef int jmp_buf;
#define setjmp(place) ((place) = 0)
#define longjmp(place, value) (fputs("citevet: out of memory\n", stderr), _Exit(2))
#endif
