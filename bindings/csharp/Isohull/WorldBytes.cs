#nullable enable

using System;
using System.IO;
using System.Runtime.InteropServices;
using System.Text;

namespace Isohull
{
    // World files in memory and in streams.
    public sealed unsafe partial class World
    {
        /// <summary>The world of a whole world file, with nothing loaded. It has the file's live debris.</summary>
        public static World FromBytes(ReadOnlySpan<byte> file)
        {
            fixed (byte* first = file)
            {
                Native.Check(Native.isohull_world_from_bytes(first, (nuint)file.Length, null, out IntPtr made));
                return new World(new Handle(made, Native.isohull_world_destroy));
            }
        }

        /// <summary>
        /// The same for a stream that can seek, which is read as tiles are needed. Keep it open and unchanged until the
        /// world is disposed. What it throws comes out of the call that needed the tile.
        /// </summary>
        public static World FromStream(Stream file, string name = "the stream")
        {
            var bytes = new StreamBytes(file ?? throw new ArgumentNullException(nameof(file)));
            fixed (byte* text = Encoding.UTF8.GetBytes(name + "\0"))
            {
                ErrorCode outcome = Native.isohull_reader_open(
                    text, (ulong)file.Length, StreamBytes.Entry, (void*)bytes.Address, null, out IntPtr made);
                using var reader = new Handle(made, Native.isohull_reader_destroy);
                bytes.RethrowAnyFailure();
                Native.Check(outcome);
                return FromReader(reader, bytes);
            }
        }

        /// <summary>A whole world file, with the live debris. It leaves out what the built-in generator gives.</summary>
        public byte[] ToBytes()
        {
            NativeBytes* file;
            Check(Native.isohull_world_to_bytes(handle, &file));
            return Native.TakeBytes(file);
        }

        internal static World FromReader(Handle reader, NativeCallback? bytes = null)
        {
            ErrorCode outcome = Native.isohull_world_from_reader(reader, out IntPtr made);
            var world = new Handle(made, Native.isohull_world_destroy);
            bytes?.RethrowAnyFailure();
            Native.Check(outcome);
            return new World(world, bytes);
        }
    }

    public sealed unsafe partial class Scene
    {
        /// <summary>A whole world file, with every piece where it is now.</summary>
        public byte[] ToBytes()
        {
            NativeBytes* file;
            Finish(Native.isohull_scene_to_bytes(Begin(), &file));
            return Native.TakeBytes(file);
        }
    }

    internal sealed unsafe class StreamBytes : NativeCallback
    {
        [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
        private delegate nuint NativeRead(IntPtr user, ulong offset, byte* bytes, nuint length);

        private static readonly NativeRead KeptAlive = Run;
        public static readonly IntPtr Entry = Marshal.GetFunctionPointerForDelegate(KeptAlive);

        private readonly Stream stream;

        public StreamBytes(Stream stream) => this.stream = stream;

        [MonoPInvokeCallback(typeof(NativeRead))]
        private static nuint Run(IntPtr user, ulong offset, byte* bytes, nuint length)
        {
            if (!(GCHandle.FromIntPtr(user).Target is StreamBytes source)) return 0;
            try
            {
                return (nuint)source.Read((long)offset, new Span<byte>(bytes, checked((int)length)));
            }
            catch (Exception exception)
            {
                source.Keep(exception);
                return 0;
            }
        }

        private int Read(long offset, Span<byte> room)
        {
            stream.Position = offset;
            int filled = 0;
            while (filled < room.Length)
            {
                int count = stream.Read(room.Slice(filled));
                if (count == 0) break;
                filled += count;
            }
            return filled;
        }
    }
}
