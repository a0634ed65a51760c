#ifndef __wasm__
#include_next <wchar.h>
#else
#pragma once
#include <stddef.h>
#include <wctype.h>
wchar_t *wcschr(const wchar_t *, wchar_t);
size_t wcslen(const wchar_t *);
#endif
