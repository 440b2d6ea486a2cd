/* As much of a C++ runtime as code without exceptions needs. */
#include <stdlib.h>

extern "C" [[noreturn]] void harness_abort();

void *operator new(size_t size) { return malloc(size); }
void *operator new[](size_t size) { return malloc(size); }
void operator delete(void *pointer) noexcept { free(pointer); }
void operator delete[](void *pointer) noexcept { free(pointer); }
void operator delete(void *pointer, size_t) noexcept { free(pointer); }
void operator delete[](void *pointer, size_t) noexcept { free(pointer); }

extern "C" {
void __cxa_pure_virtual() { harness_abort(); }
/* The program never ends, so destructors of static objects never run. */
int __cxa_atexit(void (*)(void *), void *, void *) { return 0; }
int __aeabi_atexit(void *, void (*)(void *), void *) { return 0; }
void *__dso_handle;
}

namespace std {
void __throw_bad_alloc() { harness_abort(); }
void __throw_bad_array_new_length() { harness_abort(); }
void __throw_length_error(const char *) { harness_abort(); }
void __throw_logic_error(const char *) { harness_abort(); }
void __throw_out_of_range_fmt(const char *, ...) { harness_abort(); }
}
