#ifndef __wasm__
#include_next <stdio.h>
#else
#pragma once
#include <stddef.h>
typedef struct FILE FILE;
#define stderr ((FILE *)0)
int fprintf(FILE *, const char *, ...), snprintf(char *, size_t, const char *, ...);
#endif
