/* The cycles of each instruction in a short in-order pipeline. docs/explanations/risc-v.md explains the rules. */
#include "rv32.h"

#define NOWHERE 0xFFFFFFFFu /* no instruction has this address, and no word this number */

static struct timing t;
static unsigned loaded; /* the register that the last instruction is still loading, or 0 */
static bool was_exclusive;
static struct {
    uint32_t pc, end, target;
} predicted;

/* Each cycle the rest of one word enters the decoder's buffer, if all of it has room. The predictor
 * steers these fetches, and does not see the word that a jump lands in. */
static uint32_t fetch_address, buffered_bytes, landing_word;
static bool is_fetching_branch;

static void fetch(void)
{
    uint32_t word_end = (fetch_address | 3) + 1;
    bool has_branch = is_fetching_branch || predicted.pc / 4 == fetch_address / 4;
    bool turns = has_branch && predicted.end <= word_end;
    uint32_t bytes = (turns ? predicted.end : word_end) - fetch_address;

    if (buffered_bytes + bytes <= t.buffer_bytes) {
        buffered_bytes += bytes;
        fetch_address = turns ? predicted.target : word_end;
        is_fetching_branch = has_branch && !turns;
    }
}

static void restart_fetching(uint32_t pc)
{
    landing_word = pc / 4;
    fetch_address = (pc | 3) + 1;
    buffered_bytes = fetch_address - pc;
    is_fetching_branch = false;
}

void pipeline_start(const struct timing *timing, uint32_t entry)
{
    t = *timing;
    loaded = 0;
    was_exclusive = false;
    predicted.pc = NOWHERE;
    restart_fetching(entry);
}

static unsigned wait_for_code(unsigned length)
{
    unsigned waits = 0;
    for (; buffered_bytes < length; waits++)
        fetch();
    return waits;
}

/* A value that is only stored reaches the bus in time. */
static unsigned wait_for_operands(const struct instruction *in)
{
    bool reads_rs2 = (in->op < SB || in->op > SW) && (in->op < PUSH || in->op == MVA01S);
    if (was_exclusive && in->op >= LR && in->op <= AMO)
        return 1;
    return loaded && (in->rs1 == loaded || (reads_rs2 && in->rs2 == loaded)) ? t.load_use_extra : 0;
}

static unsigned access(unsigned cycles, uint32_t address, unsigned bytes)
{
    return cycles + (address % 4 + bytes > 4 ? t.split_access_extra : 0);
}

static unsigned division(const struct deed *deed, bool is_signed)
{
    if (!deed->b && t.divide_by_zero)
        return t.divide_by_zero;
    return t.divide + (is_signed && deed->a >> 31 ? t.negative_dividend_extra : 0);
}

static unsigned branch(const struct instruction *in, const struct deed *deed, bool *restarts)
{
    bool is_predicted = deed->pc == predicted.pc && deed->pc / 4 != landing_word;
    *restarts = deed->is_taken != is_predicted;
    if (is_predicted && deed->is_taken) {
        landing_word = NOWHERE;
    } else if (is_predicted) {
        predicted.pc = NOWHERE;
    } else if (t.has_predictor && deed->is_taken && deed->next_pc < deed->pc) {
        predicted.pc = deed->pc;
        predicted.end = deed->pc + in->length;
        predicted.target = deed->next_pc;
    }
    return *restarts ? t.taken_branch : 1;
}

static unsigned work(const struct instruction *in, const struct deed *deed, bool *restarts)
{
    unsigned popping = in->rs2 * t.load + 1;

    switch (in->op) {
    case LB: case LBU: return t.load;
    case LH: case LHU: return access(t.load, deed->address, 2);
    case LW: case LR: return access(t.load, deed->address, 4);
    case SB: return t.store;
    case SH: return access(t.store, deed->address, 2);
    case SW: case SC: return access(t.store, deed->address, 4);
    case AMO: return 4;
    case MUL: return t.multiply;
    case MULH: case MULHSU: case MULHU: return t.multiply_high;
    case DIV: case REM: return division(deed, true);
    case DIVU: case REMU: return division(deed, false);
    case BEQ: case BNE: case BLT: case BGE: case BLTU: case BGEU: return branch(in, deed, restarts);
    case FENCE_I: predicted.pc = NOWHERE; return *restarts = true, t.jump;
    case JAL: case JALR: return *restarts = true, t.jump;
    case PUSH: return in->rs2 * t.store + 1;
    case POP: return popping;
    case POPRET: case POPRETZ:
        *restarts = true;
        return popping + (in->op == POPRETZ ? 1 : (in->rs2 == 1) * t.load_use_extra) + t.jump - 1;
    case MVSA01: case MVA01S: return 2;
    default: return 1;
    }
}

unsigned pipeline_cycles(const struct instruction *in, const struct deed *deed)
{
    bool restarts = false;
    unsigned for_code = wait_for_code(in->length);
    unsigned cycles = (for_code ? 0 : wait_for_operands(in)) + work(in, deed, &restarts);

    was_exclusive = in->op == LR || in->op == SC;
    loaded = was_exclusive || (in->op >= LB && in->op <= LHU) ? in->rd : 0;
    if (restarts) {
        restart_fetching(deed->next_pc);
    } else {
        for (unsigned i = 1; i < cycles; i++)
            fetch();
        buffered_bytes -= in->length;
        fetch();
    }
    return for_code + cycles;
}
