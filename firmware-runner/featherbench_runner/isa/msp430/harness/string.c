/* Weak, so that a program may bring its own. As in any C library, the comparisons stop early. */
#include <string.h>

#define WEAK __attribute__((weak))

WEAK void *memcpy(void *target, const void *source, size_t length)
{
    char *to = target;
    for (const char *from = source; length; length--)
        *to++ = *from++;
    return target;
}

WEAK void *memmove(void *target, const void *source, size_t length)
{
    if (target <= source)
        return memcpy(target, source, length);
    while (length--)
        ((char *)target)[length] = ((const char *)source)[length];
    return target;
}

WEAK void *memset(void *target, int value, size_t length)
{
    for (char *to = target; length; length--)
        *to++ = (char)value;
    return target;
}

WEAK int memcmp(const void *left, const void *right, size_t length)
{
    for (const unsigned char *a = left, *b = right; length; length--, a++, b++)
        if (*a != *b)
            return *a - *b;
    return 0;
}

WEAK size_t strlen(const char *text)
{
    size_t length = 0;
    while (text[length])
        length++;
    return length;
}
