// Drives Renode's libraries over standard input and output. Its monitor is not used: it takes
// seconds to start, its hooks cost a millisecond a hit, and its tracer drops records.
//
// A message is a 32-bit length and that many bytes; protocol.py describes what they hold.
// A negative length announces the text of an error.

using System;
using System.IO;
using System.Runtime.InteropServices;
using System.Runtime.Loader;
using System.Text;

static class Program
{
    static void Main(string[] arguments)
    {
        LoadLibrariesFrom(arguments[0]);
        var requests = new BinaryReader(Console.OpenStandardInput());
        var replies = new BinaryWriter(Console.OpenStandardOutput());
        Console.SetOut(TextWriter.Null); // nothing of Renode's may land inside a reply

        var session = new Session();
        byte[] length;
        while ((length = requests.ReadBytes(4)).Length == 4)
        {
            try
            {
                var reply = session.Serve(requests.ReadBytes(BitConverter.ToInt32(length)));
                replies.Write((int)reply.Length);
                reply.WriteTo(replies.BaseStream);
            }
            catch (Exception error)
            {
                var text = Encoding.UTF8.GetBytes(error.GetBaseException().Message);
                replies.Write(-text.Length);
                replies.Write(text);
            }
        }
        Environment.Exit(0); // Renode's own threads would keep the process alive
    }

    static void LoadLibrariesFrom(string renodeFolder)
    {
        var context = AssemblyLoadContext.Default;
        context.Resolving += (_, wanted) =>
        {
            var path = Path.Combine(renodeFolder, wanted.Name + ".dll");
            return File.Exists(path) ? context.LoadFromAssemblyPath(path) : null;
        };
        context.ResolvingUnmanagedDll += (_, name) =>
        {
            var runtime = RuntimeInformation.RuntimeIdentifier;
            var path = Path.Combine(renodeFolder, "runtimes", runtime, "native", $"lib{name}.so");
            return File.Exists(path) ? NativeLibrary.Load(path) : IntPtr.Zero;
        };
    }
}
