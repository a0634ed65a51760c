#ifndef __wasm__
#include_next <assert.h>
#else
#pragma once
#define assert(holds) ((holds) ? (void)0 : __builtin_trap())
#define static_assert _Static_assert
#endif
