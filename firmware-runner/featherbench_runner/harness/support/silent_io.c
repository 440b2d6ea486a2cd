/* Output that goes nowhere, for the debug printers that reference code is full of. The names are
 * given in assembly, since no one C prototype suits them all. */
#define SILENT(name)                                                         \
    int silent_##name(void) __asm__(#name) __attribute__((weak));            \
    int silent_##name(void) { return 0; }

SILENT(printf)
SILENT(vprintf)
SILENT(fprintf)
SILENT(vfprintf)
SILENT(puts)
SILENT(fputs)
SILENT(putchar)
SILENT(putc)
SILENT(fputc)
SILENT(fwrite)
SILENT(fflush)
SILENT(perror)
