// Carries out the commands of one request. It stops at the first call that does not return.

using System.Collections.Generic;
using System.IO;
using System.Text;

sealed class Session
{
    enum Command : uint { Select, Write, Read, Enter, Run }

    readonly Dictionary<ChipKind, Chip> chips = new();
    Chip chip;

    public MemoryStream Serve(byte[] message)
    {
        var request = new BinaryReader(new MemoryStream(message));
        var reply = new MemoryStream();
        var writer = new BinaryWriter(reply);
        while (request.BaseStream.Position < message.Length)
        {
            switch ((Command)request.ReadUInt32())
            {
                case Command.Select:
                    Select(request);
                    break;
                case Command.Write:
                    chip.Write(request.ReadUInt32(), Blob(request));
                    break;
                case Command.Read:
                    writer.Write(chip.Read(request.ReadUInt32(), request.ReadInt32()));
                    break;
                case Command.Enter:
                    chip.Enter(request.ReadUInt32(), Blob(request));
                    break;
                case Command.Run:
                    if (chip.Run(request.ReadUInt64(), writer) != Outcome.Returned)
                        return reply;
                    break;
            }
        }
        return reply;
    }

    void Select(BinaryReader request)
    {
        var kind = new ChipKind(
            Isa: Encoding.ASCII.GetString(Blob(request)),
            CpuType: Encoding.ASCII.GetString(Blob(request)),
            Traced: request.ReadUInt32() != 0,
            FlashStart: request.ReadUInt32(),
            FlashBytes: request.ReadUInt32(),
            RamStart: request.ReadUInt32(),
            RamBytes: request.ReadUInt32());
        if (!chips.TryGetValue(kind, out chip))
            chip = chips[kind] = Chip.Of(kind);
        chip.Load(Blob(request));
    }

    static byte[] Blob(BinaryReader request) => request.ReadBytes(request.ReadInt32());
}
