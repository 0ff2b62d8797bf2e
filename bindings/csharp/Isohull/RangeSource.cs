#nullable enable

using System;
using System.IO;
using System.Net;
using System.Net.Http;
using System.Net.Http.Headers;
using System.Threading;
using System.Threading.Tasks;

namespace Isohull
{
    /// <summary>What a host gave for a range.</summary>
    public sealed class RangeReply
    {
        /// <summary>Where its bytes start in the file.</summary>
        public long Offset { get; set; }
        /// <summary>Fewer than were asked for only where the file ends.</summary>
        public ReadOnlyMemory<byte> Bytes { get; set; }
        /// <summary>Of the whole file.</summary>
        public long FileSize { get; set; }
        /// <summary>Any text that changes when the file does. Without it, only the size tells that.</summary>
        public string? Version { get; set; }
    }

    /// <summary>Where the bytes of a world file come from.</summary>
    public interface IRangeSource
    {
        /// <summary>For messages.</summary>
        string Name { get; }

        /// <summary>Several reads may be under way at once.</summary>
        Task<RangeReply> ReadAsync(long offset, long length, CancellationToken cancellation);
    }

    /// <summary>A file on a web host.</summary>
    public sealed class HttpRanges : IRangeSource
    {
        private readonly HttpClient client;
        private readonly Uri address;

        /// <summary>The client stays yours.</summary>
        public HttpRanges(HttpClient client, Uri address)
        {
            this.client = client ?? throw new ArgumentNullException(nameof(client));
            this.address = address ?? throw new ArgumentNullException(nameof(address));
        }

        /// <inheritdoc/>
        public string Name => address.ToString();

        /// <inheritdoc/>
        public async Task<RangeReply> ReadAsync(long offset, long length, CancellationToken cancellation)
        {
            using var request = new HttpRequestMessage(HttpMethod.Get, address);
            request.Headers.Range = new RangeHeaderValue(offset, offset + length - 1);
            using HttpResponseMessage response = await client
                .SendAsync(request, HttpCompletionOption.ResponseHeadersRead, cancellation).ConfigureAwait(false);
            using CancellationTokenRegistration watch = cancellation.Register(response.Dispose);
            RangeReply reply = PlaceOf(response, length);
            reply.Version = response.Headers.ETag?.ToString() ?? response.Content.Headers.LastModified?.ToString("o");
            await response.Content.LoadIntoBufferAsync(length).ConfigureAwait(false);
            reply.Bytes = await response.Content.ReadAsByteArrayAsync().ConfigureAwait(false);
            return reply;
        }

        private static RangeReply PlaceOf(HttpResponseMessage response, long length)
        {
            HttpContentHeaders headers = response.Content.Headers;
            if (response.StatusCode == HttpStatusCode.OK)
            {
                if (headers.ContentLength is long size && size <= length) return new RangeReply { FileSize = size };
                throw new IOException("the host ignores ranges, and would send the whole file");
            }
            if (response.StatusCode != HttpStatusCode.PartialContent)
                throw new IOException($"the host answered {(int)response.StatusCode}");
            if (headers.ContentRange is { From: long offset, Length: long fileSize })
                return new RangeReply { Offset = offset, FileSize = fileSize };
            throw new IOException("the reply has no Content-Range with the file's size");
        }
    }
}
