#ifndef __wasm__
#include_next <stdlib.h>
#else
#pragma once
#include <stddef.h>
#define EXIT_SUCCESS 0
#define EXIT_FAILURE 1
void *malloc(size_t), *calloc(size_t, size_t), *realloc(void *, size_t);
void free(void *);
_Noreturn void abort(void);
static inline _Noreturn void exit(int status) { (void)status, abort(); }
static inline char *getenv(const char *name) { return (void)name, NULL; }
static inline int abs(int number) { return number < 0 ? -number : number; }
static inline int atoi(const char *text) {
  unsigned number = 0, is_negative = *text == '-';
  for (text += is_negative || *text == '+'; *text >= '0' && *text <= '9'; text++) number = number * 10 + (*text - '0');
  return is_negative ? -number : number;
}
static inline void *bsearch(const void *key, const void *rows, size_t count, size_t size, int (*compare)(const void *, const void *)) {
  for (size_t low = 0; low < count;) {
    size_t middle = low + (count - low) / 2;
    char *row = (char *)rows + middle * size;
    int order = compare(key, row);
    if (order == 0) return row;
    if (order < 0) count = middle; else low = middle + 1;
  }
  return NULL;
}
#endif
