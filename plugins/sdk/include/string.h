#ifndef __wasm__
#include_next <string.h>
#else
#pragma once
#include <stdlib.h>
void *memchr(const void *, int, size_t), *memset(void *, int, size_t);
void *memcpy(void *, const void *, size_t), *memmove(void *, const void *, size_t);
int memcmp(const void *, const void *, size_t);
int strcmp(const char *, const char *), strncmp(const char *, const char *, size_t);
char *strncat(char *, const char *, size_t), *strncpy(char *, const char *, size_t);
char *strchr(const char *, int);
size_t strlen(const char *);
static inline char *strcpy(char *to, const char *from) { return memcpy(to, from, strlen(from) + 1); }
static inline char *strcat(char *to, const char *from) { return strncat(to, from, strlen(from)); }
static inline char *strdup(const char *text) {
  char *copy = malloc(strlen(text) + 1);
  return copy ? strcpy(copy, text) : NULL;
}
static inline size_t strnlen(const char *text, size_t limit) {
  size_t length = 0;
  while (length < limit && text[length]) length++;
  return length;
}
static inline char *strrchr(const char *text, int c) {
  for (size_t at = strlen(text) + 1; at--;) if (text[at] == (char)c) return (char *)text + at;
  return NULL;
}
static inline char *strstr(const char *text, const char *part) {
  for (size_t length = strlen(part); strncmp(text, part, length); text++) if (!*text) return NULL;
  return (char *)text;
}
#include <strings.h>
#endif
