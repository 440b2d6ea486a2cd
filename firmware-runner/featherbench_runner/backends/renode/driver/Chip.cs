// One Renode machine: a Cortex-M with its flash and RAM.
//
// The core is run directly, with no virtual time, and a hook sees the start of every translated
// block. On a traced chip each block is one instruction.

using System;
using System.IO;
using System.Linq;
using System.Numerics;
using System.Reflection;
using System.Runtime.InteropServices;
using Antmicro.Renode.Core;
using Antmicro.Renode.Peripherals.Bus;
using Antmicro.Renode.Peripherals.CPU;
using Antmicro.Renode.Peripherals.IRQControllers;
using Antmicro.Renode.Peripherals.Memory;

record ChipKind(
    string CpuType, bool Traced, uint FlashStart, uint FlashBytes, uint RamStart, uint RamBytes);

enum Outcome : uint { Returned, Running, Stalled, Exception, LeftImage, StackOverflow }

// A paused core stops before the block whose hook is running.
sealed class PausableCortexM(string cpuType, IMachine machine, NVIC nvic)
    : CortexM(cpuType, machine, nvic)
{
    public bool Paused { set => isPaused = value; }
}

sealed unsafe class Chip : IGPIOReceiver
{
    const int Sp = 13, Lr = 14, Pc = 15, Xpsr = 25;
    const uint ThumbState = 1 << 24;

    // Calls return to a page of their own, far from any part's memories.
    const uint ReturnAddress = 0x0F000000, PageBytes = 0x1000;

    // Fields of the MPU's region attribute and size register.
    const uint NoAccess = 0, ReadWrite = 3 << 24, ReadOnly = 6 << 24;
    const uint NeverExecute = 1 << 28, Enabled = 1;

    readonly ChipKind kind;
    readonly Machine machine = new();
    readonly NVIC nvic;
    readonly PausableCortexM cpu;
    readonly MappedMemory flash, ram;
    readonly uint* registers;
    readonly Recorder recorder;

    byte[] image;
    uint stackFloor;
    Outcome outcome;

    public Chip(ChipKind kind)
    {
        this.kind = kind;
        EmulationManager.Instance.CurrentEmulation.AddMachine(machine);
        // The NVIC stays off the bus, so that the code under test cannot reach the MPU.
        nvic = new NVIC(machine);
        cpu = new PausableCortexM(kind.CpuType, machine, nvic);
        machine.SystemBus.Register(cpu, new CPURegistrationPoint());
        nvic.IRQ.Connect(this, 0);
        flash = AddMemory(kind.FlashStart, kind.FlashBytes);
        ram = AddMemory(kind.RamStart, kind.RamBytes);
        AddMemory(ReturnAddress, PageBytes);

        registers = FindRegisters();
        if (kind.Traced)
        {
            cpu.MaximumBlockSize = 1;
            recorder = new Recorder(cpu, registers);
        }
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
        Reset();
    }

    public void Reset()
    {
        nvic.Reset();
        cpu.Reset();
        cpu.ClearTranslationCache();
        ProtectMemory();
        outcome = Outcome.Returned;
    }

    // The NVIC's line ends here and not at the core: any exception ends the call.
    public void OnGPIO(int number, bool raised)
    {
        if (!raised || outcome != Outcome.Running)
            return;
        Stop(Outcome.Exception);
        cpu.RequestReturn();
    }

    public void Write(uint address, byte[] data) => ram.WriteBytes(address - kind.RamStart, data);

    public byte[] Read(uint address, int length) => ram.ReadBytes(address - kind.RamStart, length);

    public void Enter(uint floor, byte[] registerFile)
    {
        var values = MemoryMarshal.Cast<byte, uint>(registerFile);
        for (var number = 0; number <= Sp; number++)
            registers[number] = values[number];
        registers[Lr] = ReturnAddress | 1;
        cpu.SetRegister(Xpsr, ThumbState);
        cpu.PC = values[Pc] | 1;
        cpu.Paused = false;
        stackFloor = floor;
        outcome = Outcome.Running;
        recorder?.BeginCall();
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
        reply.Write(new ReadOnlySpan<byte>(registers, 16 * sizeof(uint)));
        reply.Write(recorder?.Count ?? 0);
        recorder?.Drain(reply);
        return outcome;
    }

    void AtBlock(ulong address, uint instructions)
    {
        var offset = (uint)address - kind.FlashStart;
        if (address == ReturnAddress)
            Stop(Outcome.Returned);
        else if (registers[Sp] < stackFloor)
            Stop(Outcome.StackOverflow);
        else if (offset >= image.Length - 1)
            Stop(Outcome.LeftImage);
        else if (outcome == Outcome.Running)
            recorder?.Record((uint)address, image.AsSpan((int)offset));
    }

    void Stop(Outcome reason)
    {
        if (outcome == Outcome.Running)
            outcome = reason;
        cpu.Paused = true;
    }

    MappedMemory AddMemory(uint start, uint bytes)
    {
        var memory = new MappedMemory(machine, bytes);
        machine.SystemBus.Register(memory, new BusRangeRegistration(start, bytes));
        return memory;
    }

    // Renode lets a program write to flash and use unmapped addresses; its MPU does not.
    void ProtectMemory()
    {
        uint region = 0;
        void Cover(uint start, ulong bytes, uint access)
        {
            // A region is a power of two, so 96 KiB takes two.
            while (bytes != 0)
            {
                var log = BitOperations.Log2(bytes);
                cpu.MPURegionNumber = region++;
                cpu.MPURegionBaseAddress = start;
                cpu.MPURegionAttributeAndSize = access | (uint)(log - 1) << 1 | Enabled;
                start += 1u << log;
                bytes -= 1ul << log;
            }
        }
        Cover(0, 1ul << 32, NoAccess); // later regions take precedence
        Cover(kind.FlashStart, kind.FlashBytes, ReadOnly);
        Cover(kind.RamStart, kind.RamBytes, ReadWrite | NeverExecute);
        Cover(ReturnAddress, PageBytes, ReadOnly);
        cpu.MPUEnabled = true;
    }

    // GetRegister costs more than the instruction that it watches. The translator's own state
    // begins with r0 to r15, which is checked here.
    uint* FindRegisters()
    {
        var field = typeof(TranslationCPU).GetField(
            "TlibExportState", BindingFlags.NonPublic | BindingFlags.Instance);
        var state = (uint*)(IntPtr)((Delegate)field.GetValue(cpu)).DynamicInvoke();
        for (var number = 0; number <= Lr; number++)
        {
            var probe = 0x5EED0000u + 4 * (uint)number;
            cpu.SetRegister(number, probe);
            if (state[number] != probe)
                throw new InvalidOperationException("This Renode keeps its registers elsewhere.");
        }
        return state;
    }
}
