#ifndef __wasm__
#include_next <stdlib.h>
#else
#pragma once
#include <stddef.h>
void *malloc(size_t), *calloc(size_t, size_t), *realloc(void *, size_t);
void free(void *);
_Noreturn void abort(void);
#endif
