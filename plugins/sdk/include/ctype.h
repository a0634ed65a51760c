#ifndef __wasm__
#include_next <ctype.h>
#else
#pragma once
#include <wctype.h>
#define isalnum(c) iswalnum(c)
#define isalpha(c) iswalpha(c)
#define isblank(c) iswblank(c)
#define isdigit(c) iswdigit(c)
#define islower(c) iswlower(c)
#define ispunct(c) iswpunct(c)
#define isspace(c) iswspace(c)
#define isupper(c) iswupper(c)
#define isxdigit(c) iswxdigit(c)
#define tolower(c) towlower(c)
#define toupper(c) towupper(c)
#endif
