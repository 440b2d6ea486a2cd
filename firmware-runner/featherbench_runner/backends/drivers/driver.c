/* Reads batches of steps from standard input, runs them on a machine, and writes the replies. */
#define _POSIX_C_SOURCE 200809L
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "machine.h"

static uint32_t *trace;
static size_t trace_words, trace_room;

static void *or_exit(void *pointer)
{
    if (!pointer)
        exit(EXIT_FAILURE);
    return pointer;
}

void trace_instruction(uint32_t pc, uint32_t cycles, uint32_t address)
{
    if (trace_words + 3 > trace_room) {
        trace_room = 2 * trace_room + 4096;
        trace = or_exit(realloc(trace, trace_room * sizeof *trace));
    }
    trace[trace_words++] = pc;
    trace[trace_words++] = cycles;
    trace[trace_words++] = address;
}

uint32_t load_file(const char *path, uint8_t *target, uint32_t room)
{
    FILE *file = or_exit(fopen(path, "rb"));
    size_t length = fread(target, 1, room, file);
    fclose(file);
    return (uint32_t)length;
}

static uint32_t take_word(const uint8_t **cursor)
{
    uint32_t word;
    memcpy(&word, *cursor, sizeof word);
    *cursor += sizeof word;
    return word;
}

static int run_call(const uint8_t **cursor, FILE *replies)
{
    struct call call;
    memcpy(&call, *cursor, sizeof call);
    *cursor += sizeof call;
    trace_words = 0;
    fflush(replies); /* if the call takes this process down, the runner can tell which it was */
    machine_call(&call);

    uint32_t instructions = call.ending == RETURNED ? (uint32_t)(trace_words / 3) : 0;
    fwrite(&call, sizeof call, 1, replies);
    fwrite(&instructions, sizeof instructions, 1, replies);
    if (instructions)
        fwrite(trace, 3 * sizeof *trace, instructions, replies);
    return call.ending == RETURNED;
}

static void run_batch(const uint8_t *cursor, const uint8_t *end, FILE *replies)
{
    while (cursor < end) {
        uint8_t kind = *cursor++;
        if (kind == 'C') {
            if (!run_call(&cursor, replies))
                return;
            continue;
        }
        uint32_t address = take_word(&cursor), length = take_word(&cursor);
        uint8_t *memory = or_exit(machine_memory(address, length));
        if (kind == 'R') {
            fwrite(memory, 1, length, replies);
        } else {
            memcpy(memory, cursor, length);
            cursor += length;
        }
    }
}

int main(int argc, char **argv)
{
    /* Simulators and the code under test may print; that must not reach the runner. */
    FILE *requests = or_exit(fdopen(dup(STDIN_FILENO), "rb"));
    FILE *replies = or_exit(fdopen(dup(STDOUT_FILENO), "wb"));
    int nowhere = open("/dev/null", O_RDWR);
    dup2(nowhere, STDIN_FILENO);
    dup2(nowhere, STDOUT_FILENO);
    machine_open(argc, argv);

    uint32_t length;
    while (fread(&length, sizeof length, 1, requests) == 1) {
        uint8_t *batch = or_exit(malloc(length + 1));
        if (fread(batch, 1, length, requests) != length)
            return EXIT_FAILURE;
        run_batch(batch, batch + length, replies);
        fflush(replies);
        free(batch);
    }
    return EXIT_SUCCESS;
}
