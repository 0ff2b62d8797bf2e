using System;
using System.IO;
using System.Linq;
using System.Net;
using System.Net.Http;
using System.Net.Sockets;
using System.Text;
using System.Threading;
using System.Threading.Tasks;

namespace Isohull.Tests
{
    internal static class ReaderTests
    {
        private static readonly PixelRect Bounds = new PixelRect(0, 0, 2048, 512), View = new PixelRect(900, 100, 300, 200);

        private enum Fault { None, Short, Broken, Failure, Changed, IgnoresRanges }

        public static void AFileOpensFromBytesAndStreams()
        {
            (byte[] file, ulong expected) = Level();
            Expect.Equal(GroundIn(World.FromBytes(file)), expected);
            Expect.Equal(GroundIn(World.FromStream(new MemoryStream(file))), expected);
            var refusal = Expect.Throws<IsohullException>(() => World.FromBytes(file.AsSpan(0, file.Length - 1)));
            Expect.Equal(refusal.Code, ErrorCode.Corrupt);

            var stream = new MemoryStream(file);
            using World world = World.FromStream(stream);
            GC.Collect();
            GC.WaitForPendingFinalizers();
            stream.Dispose();
            Expect.Throws<ObjectDisposedException>(() => world.Load(View));
        }

        public static void BadRepliesAreRefusedAndLeaveNoGround()
        {
            (byte[] file, ulong expected) = Level();
            using var host = new Host(file);
            using var client = new HttpClient(new HttpClientHandler { UseProxy = false });
            using WorldReader reader = WorldReader.OpenAsync(new HttpRanges(client, host.Address)).Result;
            World world = reader.MakeWorld();
            foreach (var (fault, words) in new[]
            {
                (Fault.Short, "should have"),
                (Fault.Broken, "world.ihw: "),
                (Fault.Failure, "answered 503"),
                (Fault.Changed, "has changed"),
                (Fault.IgnoresRanges, "ignores ranges"),
            })
            {
                host.Fault = fault;
                var refusal = Expect.Throws<IsohullException>(() => reader.FetchAsync(View).GetAwaiter().GetResult());
                Expect.That(refusal.Code == ErrorCode.IO && refusal.Message.Contains(words));
                Expect.Equal(Expect.Throws<IsohullException>(() => world.Load(View)).Code, ErrorCode.IO);
            }
            host.Fault = Fault.None;
            Expect.Throws<OperationCanceledException>(
                () => reader.FetchAsync(View, new CancellationToken(true)).GetAwaiter().GetResult());
            reader.FetchAsync(View).Wait();
            reader.Forget();
            Expect.Throws<IsohullException>(() => world.Load(View));
            reader.FetchAsync(View).Wait();
            Expect.Equal(GroundIn(world), expected);
        }

        /// <summary>A file of noise, too large for the first requests to cover, and the ground in its view.</summary>
        private static (byte[] File, ulong Ground) Level()
        {
            var samples = new byte[Bounds.Width * Bounds.Height];
            new Random(1).NextBytes(samples);
            World world = World.FromField(new Field(samples, Bounds.Width, Bounds.Height));
            return (world.ToBytes(), GroundIn(world));
        }

        /// <summary>It disposes of the world.</summary>
        private static ulong GroundIn(World world)
        {
            using (world)
            {
                world.Load(View);
                return world.StateHash(View);
            }
        }

        /// <summary>Serves one file on the loopback, with one request for each connection.</summary>
        private sealed class Host : IDisposable
        {
            public volatile Fault Fault;
            private readonly TcpListener listener = new TcpListener(IPAddress.Loopback, 0);
            private readonly byte[] file;

            public Host(byte[] file)
            {
                this.file = file;
                listener.Start();
                _ = Task.Run(ServeAsync);
            }

            public Uri Address => new Uri($"http://{listener.LocalEndpoint}/world.ihw");

            public void Dispose() => listener.Stop();

            private async Task ServeAsync()
            {
                while (true)
                {
                    TcpClient connection = await listener.AcceptTcpClientAsync();
                    _ = Task.Run(() => Answer(connection));
                }
            }

            private void Answer(TcpClient connection)
            {
                const string RangeHeader = "Range: bytes=";
                using TcpClient closing = connection;
                NetworkStream stream = connection.GetStream();
                var request = new StreamReader(stream);
                int[] ends = { };
                for (string? line = request.ReadLine(); !string.IsNullOrEmpty(line); line = request.ReadLine())
                {
                    if (line.StartsWith(RangeHeader, StringComparison.Ordinal))
                        ends = line.Substring(RangeHeader.Length).Split('-').Select(int.Parse).ToArray();
                }
                Fault fault = Fault;
                int first = ends[0], count = Math.Min(ends[1] + 1, file.Length) - first;
                if (fault == Fault.IgnoresRanges) (first, count) = (0, file.Length);
                if (fault == Fault.Short) --count;
                int status = fault switch { Fault.Failure => 503, Fault.IgnoresRanges => 200, _ => 206 };
                stream.Write(Encoding.ASCII.GetBytes(
                    $"HTTP/1.1 {status} \r\nConnection: close\r\nContent-Length: {count}\r\n" +
                    $"Content-Range: bytes {first}-{first + count - 1}/{file.Length}\r\n" +
                    $"ETag: \"{(fault == Fault.Changed ? 2 : 1)}\"\r\n\r\n"));
                stream.Write(file, first, fault == Fault.Broken ? count / 2 : count);
            }
        }
    }
}
