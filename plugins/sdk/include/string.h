#ifndef __wasm__
#include_next <string.h>
#else
#pragma once
#include <stddef.h>
void *memchr(const void *, int, size_t), *memset(void *, int, size_t);
void *memcpy(void *, const void *, size_t), *memmove(void *, const void *, size_t);
int memcmp(const void *, const void *, size_t);
int strcmp(const char *, const char *), strncmp(const char *, const char *, size_t);
char *strncat(char *, const char *, size_t), *strncpy(char *, const char *, size_t);
char *strchr(const char *, int);
size_t strlen(const char *);
#endif
