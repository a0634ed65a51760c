#ifndef __wasm__
#include_next <wchar.h>
#else
#pragma once
#include <stddef.h>
#include <wctype.h>
wchar_t *wcschr(const wchar_t *, wchar_t);
size_t wcslen(const wchar_t *);
static inline int wcsncmp(const wchar_t *left, const wchar_t *right, size_t limit) {
  for (; limit--; left++, right++) if (*left != *right || !*left) return (*left > *right) - (*left < *right);
  return 0;
}
static inline int wcscmp(const wchar_t *left, const wchar_t *right) { return wcsncmp(left, right, (size_t)-1); }
#endif
