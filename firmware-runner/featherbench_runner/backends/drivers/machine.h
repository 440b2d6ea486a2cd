/* What a simulator supplies to driver.c, which speaks to the runner (backends/piped.py). */
#ifndef MACHINE_H
#define MACHINE_H

#include <stdint.h>

#define REGISTER_SLOTS 32

/* In the order of FAULTS in piped.py. */
enum ending {
    RETURNED, CYCLE_LIMIT, STACK_OVERFLOW, WILD_JUMP, BAD_INSTRUCTION, UNALIGNED, UNMAPPED,
    FLASH_WRITE, CRASHED
};

enum { WATCH_TIME = 1, WATCH_STRICT = 2, WATCH_TRACE = 3 };

/* Sent by the runner, and sent back with the outcome filled in. */
struct call {
    uint64_t registers[REGISTER_SLOTS];
    uint64_t max_cycles, cycles;
    uint32_t entry, stack_pointer, stack_floor, watch;
    uint32_t ending, pc, address, stack_bytes;
};

void machine_open(int argc, char **argv);
uint8_t *machine_memory(uint32_t address, uint32_t length); /* NULL outside RAM */
void machine_call(struct call *call);

/* Supplied by driver.c. */
void trace_instruction(uint32_t pc, uint32_t cycles, uint32_t address);
uint32_t load_file(const char *path, uint8_t *target, uint32_t room);

#endif
