/* Ways of giving up. Each ends in a fault, and the runner knows the functions by name. */
#if defined(__AVR__)
#define TRAP(tag) __asm__ volatile(".word 0xffff ; " tag)
#elif defined(__MSP430__)
#define TRAP(tag) __asm__ volatile(".word 0 ; " tag)
#elif defined(__arm__)
#define TRAP(tag) __asm__ volatile("udf #0 @ " tag)
#else
#define TRAP(tag) __asm__ volatile("" ::: "memory"); __builtin_trap()
#endif

/* The tags keep the compiler from merging the two. */
__attribute__((noreturn, noinline)) void harness_abort(void)
{
    for (;;) {
        TRAP("abort");
    }
}

__attribute__((noreturn, noinline)) void harness_out_of_memory(void)
{
    for (;;) {
        TRAP("out of memory");
    }
}

#if !defined(__linux__)
__attribute__((weak, noreturn)) void abort(void)
{
    harness_abort();
}

__attribute__((weak, noreturn)) void exit(int status)
{
    (void)status;
    harness_abort();
}

__attribute__((weak, noreturn)) void __assert_func(const char *file, int line, const char *function,
                                                   const char *condition)
{
    (void)file, (void)line, (void)function, (void)condition;
    harness_abort();
}
#endif
