#ifndef __wasm__
#include_next <wctype.h>
#else
#pragma once
#include <stddef.h>
typedef __WINT_TYPE__ wint_t;
#define WEOF ((wint_t)-1)
int iswalnum(wint_t), iswalpha(wint_t), iswblank(wint_t), iswdigit(wint_t), iswlower(wint_t);
int iswpunct(wint_t), iswspace(wint_t), iswupper(wint_t), iswxdigit(wint_t);
wint_t towlower(wint_t), towupper(wint_t);
static inline int iswcntrl(wint_t c) { return (unsigned)c < 0x20 || (c >= 0x7f && c < 0xa0); }
static inline int iswprint(wint_t c) { return c != WEOF && !iswcntrl(c); }
static inline int iswgraph(wint_t c) { return iswprint(c) && !iswspace(c); }
#endif
