#ifndef __wasm__
#include_next <wctype.h>
#else
#pragma once
typedef __WINT_TYPE__ wint_t;
int iswalnum(wint_t), iswalpha(wint_t), iswblank(wint_t), iswdigit(wint_t), iswlower(wint_t);
int iswpunct(wint_t), iswspace(wint_t), iswupper(wint_t), iswxdigit(wint_t);
wint_t towlower(wint_t), towupper(wint_t);
#endif
