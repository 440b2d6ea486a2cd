/* This folder is searched last: it stands in for headers that a core's toolchain lacks. */
#pragma once
#include <stdarg.h>
#include <stddef.h>

typedef struct file FILE;
#define stdout ((FILE *)1)
#define stderr ((FILE *)2)
#define EOF (-1)

#ifdef __cplusplus
extern "C" {
#endif
int printf(const char *, ...);
int vprintf(const char *, va_list);
int fprintf(FILE *, const char *, ...);
int vfprintf(FILE *, const char *, va_list);
int puts(const char *);
int fputs(const char *, FILE *);
int putchar(int);
int fputc(int, FILE *);
int fflush(FILE *);
void perror(const char *);
#ifdef __cplusplus
}
#endif
