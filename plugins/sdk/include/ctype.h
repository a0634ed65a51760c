#ifndef __wasm__
#include_next <ctype.h>
#else
#pragma once
#include <wctype.h>
static inline int isascii(int c) { return (unsigned)c < 0x80; }
static inline int isalnum(int c) { return iswalnum(c); }
static inline int isalpha(int c) { return iswalpha(c); }
static inline int iscntrl(int c) { return iswcntrl(c); }
static inline int isdigit(int c) { return iswdigit(c); }
static inline int isgraph(int c) { return iswgraph(c); }
static inline int islower(int c) { return iswlower(c); }
static inline int isprint(int c) { return iswprint(c); }
static inline int ispunct(int c) { return iswpunct(c); }
static inline int isspace(int c) { return iswspace(c); }
static inline int isupper(int c) { return iswupper(c); }
static inline int isxdigit(int c) { return iswxdigit(c); }
static inline int tolower(int c) { return towlower(c); }
static inline int toupper(int c) { return towupper(c); }
int isblank(int);
#endif
