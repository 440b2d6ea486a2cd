// Notes each instruction before it runs, with the registers that its address or its time may
// depend on. What the instruction is, and whether those registers matter, is decided in Python.

using System;
using System.Runtime.InteropServices;
using Antmicro.Renode.Peripherals.CPU;

sealed unsafe class Recorder(CortexM cpu, uint* registers)
{
    const int Sp = 13;

    uint itState;

    public void BeginCall() => itState = 0;

    // Bit 0 of Pc is set when an IT block skips the instruction.
    public Entry Record(uint pc, ReadOnlySpan<byte> code)
    {
        uint first = MemoryMarshal.Read<ushort>(code);
        if (itState != 0)
        {
            if (cpu.EvaluateConditionCode(itState >> 4) == false)
                pc |= 1;
            itState = (itState & 7) == 0 ? 0 : (itState & 0xE0) | (itState << 1 & 0x1F);
        }
        else if ((first & 0xFF00) == 0xBF00 && (first & 0xF) != 0)
            itState = first & 0xFF;

        // Every load, store and multiply of one width has Rn and Rm in the same place, bar these
        // two 16-bit forms: LDM and STM, and those that name SP or PC by their opcode.
        uint rn, rm;
        if (first >= 0xE800 && code.Length >= 4)
            (rn, rm) = (first & 15, code[2] & 15u);
        else
            (rn, rm) = (first >> (first >> 12 == 0xC ? 8 : 3) & 7, first >> 6 & 7);
        return new Entry(pc, registers[Sp], registers[rn], registers[rm]);
    }
}
