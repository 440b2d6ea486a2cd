// One Renode machine: a core with its flash and RAM. Each instruction set supplies a subclass.
//
// The core is run directly, with no virtual time, and a hook sees the start of every translated
// block. On a traced chip each block is one instruction.

using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Runtime.InteropServices;
using Antmicro.Renode.Core;
using Antmicro.Renode.Peripherals.Bus;
using Antmicro.Renode.Peripherals.CPU;
using Antmicro.Renode.Peripherals.Memory;

record ChipKind(
    string Isa, string CpuType, bool Traced,
    uint FlashStart, uint FlashBytes, uint RamStart, uint RamBytes);

// Ending and RECORD of isa/metering.py.
enum Outcome : uint { Returned, Running, Stalled, Exception, LeftImage, StackOverflow }
readonly record struct Entry(uint Pc, uint Sp, uint Rn, uint Rm);

abstract class Chip
{
    // Calls return to a page of their own, far from any part's memories.
    protected const uint ReturnAddress = 0x0F000000, PageBytes = 0x1000;

    protected readonly ChipKind kind;
    protected readonly Machine machine = new();
    protected Outcome outcome;

    readonly List<Entry> entries = new();
    TranslationCPU cpu;
    MappedMemory flash, ram;
    byte[] image;
    uint stackFloor;

    protected Chip(ChipKind kind)
    {
        this.kind = kind;
        EmulationManager.Instance.CurrentEmulation.AddMachine(machine);
    }

    // The subclass is named after its instruction set: ArmChip for "arm".
    public static Chip Of(ChipKind kind) => (Chip)Activator.CreateInstance(
        Type.GetType(kind.Isa + "Chip", throwOnError: true, ignoreCase: true), kind);

    protected abstract ReadOnlySpan<uint> Registers { get; }
    protected abstract uint Pc { get; }
    protected abstract uint Sp { get; }
    protected abstract bool Paused { set; }
    protected abstract void ResetCore();
    protected abstract void EnterCore(ReadOnlySpan<uint> registers);
    protected abstract Entry Record(uint pc, ReadOnlySpan<byte> code);

    protected void Attach(TranslationCPU core)
    {
        cpu = core;
        machine.SystemBus.Register(cpu, new CPURegistrationPoint());
        flash = AddMemory(kind.FlashStart, kind.FlashBytes);
        ram = AddMemory(kind.RamStart, kind.RamBytes);
        AddMemory(ReturnAddress, PageBytes);
        if (kind.Traced)
            cpu.MaximumBlockSize = 1;
        cpu.SetHookAtBlockBegin(AtBlock);
    }

    // Translated code is kept while the image stays the same and its calls return.
    public void Load(byte[] wanted)
    {
        if (outcome == Outcome.Returned && image != null && image.SequenceEqual(wanted))
            return;
        image = wanted;
        flash.SetRange(0, kind.FlashBytes, 0xFF);
        flash.WriteBytes(0, image);
        ResetCore();
        outcome = Outcome.Returned;
    }

    public void Write(uint address, byte[] data) => ram.WriteBytes(address - kind.RamStart, data);

    public byte[] Read(uint address, int length) => ram.ReadBytes(address - kind.RamStart, length);

    public void Enter(uint floor, byte[] registerFile)
    {
        EnterCore(MemoryMarshal.Cast<byte, uint>(registerFile));
        Paused = false;
        stackFloor = floor;
        outcome = Outcome.Running;
    }

    public Outcome Run(ulong limit, BinaryWriter reply)
    {
        var before = cpu.ExecutedInstructions;
        ulong executed = 0;
        while (outcome == Outcome.Running && executed < limit)
        {
            var result = cpu.ExecuteInstructions(Math.Min(limit - executed, 1 << 20), out _);
            executed = cpu.ExecutedInstructions - before;
            if (outcome == Outcome.Running && result == ExecutionResult.WaitingForInterrupt)
                outcome = Outcome.Stalled;
            if (outcome == Outcome.Running && result != ExecutionResult.Ok
                && result != ExecutionResult.Interrupted)
                outcome = Outcome.Exception;
        }
        reply.Write((uint)outcome);
        reply.Write(executed);
        reply.Write(Pc);
        reply.Write(Sp);
        reply.Write(Registers.Length);
        reply.Write(entries.Count);
        reply.Write(MemoryMarshal.AsBytes(Registers));
        reply.Write(MemoryMarshal.AsBytes(CollectionsMarshal.AsSpan(entries)));
        entries.Clear();
        return outcome;
    }

    void AtBlock(ulong address, uint instructions)
    {
        var offset = (uint)address - kind.FlashStart;
        if (address == ReturnAddress)
            Stop(Outcome.Returned);
        else if (Sp < stackFloor)
            Stop(Outcome.StackOverflow);
        else if (offset >= image.Length - 1)
            Stop(Outcome.LeftImage);
        else if (outcome == Outcome.Running && kind.Traced)
            entries.Add(Record((uint)address, image.AsSpan((int)offset)));
    }

    protected void Stop(Outcome reason)
    {
        if (outcome == Outcome.Running)
            outcome = reason;
        Paused = true;
    }

    MappedMemory AddMemory(uint start, uint bytes)
    {
        var memory = new MappedMemory(machine, bytes);
        machine.SystemBus.Register(memory, new BusRangeRegistration(start, bytes));
        return memory;
    }
}
