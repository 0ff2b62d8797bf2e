#nullable enable

using System;
using System.Text;
using System.Threading;
using System.Threading.Tasks;

namespace Isohull
{
    /// <summary>
    /// A world file that is read range by range. A call that needs bytes which were not fetched fails with
    /// <see cref="ErrorCode.IO"/>. Any thread may fetch while its worlds are in use.
    /// </summary>
    public sealed class WorldReader : IDisposable
    {
        private readonly IRangeSource source;
        private readonly Handle handle;
        /// <summary>Fetches take turns, so that no bytes are asked for twice.</summary>
        private readonly SemaphoreSlim turn = new SemaphoreSlim(1);

        private unsafe WorldReader(IRangeSource source)
        {
            this.source = source;
            fixed (byte* name = Encoding.UTF8.GetBytes(source.Name + "\0"))
            {
                Native.Check(Native.isohull_reader_expect(name, null, out IntPtr made));
                handle = new Handle(made, Native.isohull_reader_destroy);
            }
        }

        /// <summary>Fetches what it takes to make a world, and no tiles.</summary>
        public static async Task<WorldReader> OpenAsync(IRangeSource source, CancellationToken cancellation = default)
        {
            var reader = new WorldReader(source ?? throw new ArgumentNullException(nameof(source)));
            await reader.FetchAsync(default, cancellation);
            return reader;
        }

        /// <summary>
        /// Fetches what its worlds need to load or edit the area. A failed, short or changed reply gives
        /// <see cref="ErrorCode.IO"/>, and is not used. You may then try again, or if the file has changed, open it again.
        /// The source is called in the caller's synchronization context, as a game engine's own requests must be.
        /// </summary>
        public async Task FetchAsync(PixelRect area, CancellationToken cancellation = default)
        {
            await turn.WaitAsync(cancellation);
            try
            {
                for (NativeByteRange[] ranges = Missing(area); ranges.Length > 0; ranges = Missing(area))
                    await Task.WhenAll(Array.ConvertAll(ranges, range => FetchRangeAsync(range, cancellation)));
            }
            finally
            {
                turn.Release();
            }
        }

        /// <summary>Makes a world with nothing loaded, which has the file's live debris. It outlasts the reader.</summary>
        public World MakeWorld() => World.FromReader(handle);

        /// <summary>Frees the fetched bytes, which are otherwise kept. Loaded tiles stay.</summary>
        public void Forget() => Native.Check(Native.isohull_reader_forget(handle));

        /// <inheritdoc/>
        public void Dispose() => handle.Dispose();

        private async Task FetchRangeAsync(NativeByteRange range, CancellationToken cancellation)
        {
            RangeReply reply;
            try
            {
                reply = await source.ReadAsync((long)range.Offset, (long)range.Length, cancellation);
            }
            catch (Exception cause)
            {
                cancellation.ThrowIfCancellationRequested();
                throw new IsohullException(ErrorCode.IO, $"{source.Name}: {cause.Message}", cause);
            }
            Supply(range, reply);
        }

        private unsafe NativeByteRange[] Missing(PixelRect area)
        {
            NativeRangeList* list;
            Native.Check(Native.isohull_reader_missing(handle, &area, &list));
            using var result = new Result(list);
            return Native.ToArray<NativeByteRange>(list->Ranges, (int)list->Count);
        }

        private unsafe void Supply(NativeByteRange asked, RangeReply reply)
        {
            fixed (byte* bytes = reply.Bytes.Span, version = Encoding.UTF8.GetBytes(reply.Version + "\0"))
            {
                var given = new NativeRangeReply
                {
                    Size = sizeof(NativeRangeReply),
                    Offset = (ulong)reply.Offset,
                    Bytes = bytes,
                    Length = (nuint)reply.Bytes.Length,
                    FileSize = (ulong)reply.FileSize,
                    Version = version,
                };
                Native.Check(Native.isohull_reader_supply(handle, &asked, &given));
            }
        }
    }
}
