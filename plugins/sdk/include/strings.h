#ifndef __wasm__
#include_next <strings.h>
#else
#pragma once
#include <wctype.h>
static inline int strncasecmp(const char *left, const char *right, size_t limit) {
  for (; limit--; left++, right++) {
    int order = towlower((unsigned char)*left) - towlower((unsigned char)*right);
    if (order || !*left) return order;
  }
  return 0;
}
static inline int strcasecmp(const char *left, const char *right) { return strncasecmp(left, right, (size_t)-1); }
#endif
