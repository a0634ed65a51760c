#ifndef __wasm__
#include_next <stdio.h>
#else
#pragma once
#include <stdarg.h>
#include <stddef.h>
typedef struct FILE FILE;
#define EOF (-1)
#define stdout ((FILE *)0)
#define stderr ((FILE *)0)
int fprintf(FILE *, const char *, ...), fputs(const char *, FILE *), fputc(int, FILE *);
int snprintf(char *, size_t, const char *, ...), vsnprintf(char *, size_t, const char *, va_list);
#define sprintf(buffer, ...) snprintf(buffer, __INT_MAX__, __VA_ARGS__)
static inline int printf(const char *format, ...) { return (void)format, 0; }
static inline int vfprintf(FILE *file, const char *format, va_list list) { return (void)file, (void)format, (void)list, 0; }
static inline int puts(const char *text) { return (void)text, 0; }
static inline int putchar(int c) { return c; }
static inline int fflush(FILE *file) { return (void)file, 0; }
static inline void perror(const char *text) { (void)text; }
#endif
