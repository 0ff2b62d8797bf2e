#nullable enable

using System;
using System.Runtime.InteropServices;

namespace Isohull
{
    /// <summary>A grid of samples that stays in your memory. Sample (x, y) sits at (x + 0.5, y + 0.5).</summary>
    public readonly ref struct Field
    {
        private enum SampleType { UInt8, UInt16, Float32 }

        internal readonly ReadOnlySpan<byte> Bytes;
        private readonly NativeField layout;
        private readonly long firstByte;
        private readonly int sampleSize;

        /// <summary>
        /// Sample (x, y) is <c>samples[y * rowStride + x * sampleStride]</c>. A row stride of 0 means no padding.
        /// </summary>
        public Field(ReadOnlySpan<byte> samples, int width, int height, int rowStride = 0, int sampleStride = 1)
            : this(samples, sizeof(byte),
                   Describe(SampleType.UInt8, samples.Length, width, height, rowStride, sampleStride))
        { }

        /// <summary>The same with 16 bits a sample.</summary>
        public Field(ReadOnlySpan<ushort> samples, int width, int height, int rowStride = 0, int sampleStride = 1)
            : this(MemoryMarshal.AsBytes(samples), sizeof(ushort),
                   Describe(SampleType.UInt16, samples.Length, width, height, rowStride, sampleStride))
        { }

        /// <summary>The same with floats, which by default are solid above 0.</summary>
        public Field(ReadOnlySpan<float> samples, int width, int height, int rowStride = 0, int sampleStride = 1)
            : this(MemoryMarshal.AsBytes(samples), sizeof(float),
                   Describe(SampleType.Float32, samples.Length, width, height, rowStride, sampleStride))
        { }

        private Field(ReadOnlySpan<byte> bytes, int sampleSize, NativeField layout, long firstByte = 0)
        {
            Bytes = bytes;
            (this.sampleSize, this.layout, this.firstByte) = (sampleSize, layout, firstByte);
        }

        /// <summary>The alpha of pixels that have four bytes each, with alpha last.</summary>
        public static Field FromAlpha(ReadOnlySpan<byte> rgba, int width, int height) =>
            new Field(rgba.IsEmpty ? rgba : rgba.Slice(3), width, height, sampleStride: 4);

        /// <summary>The same samples with the last row first, for a texture that is stored from the bottom up.</summary>
        public Field UpsideDown()
        {
            NativeField flipped = layout;
            flipped.RowStride = -layout.RowStride;
            long toLastRow = Math.Max(layout.Height - 1, 0) * layout.RowStride * sampleSize;
            return new Field(Bytes, sampleSize, flipped, firstByte + toLastRow);
        }

        /// <summary>False for <c>default</c>, which stands for no materials.</summary>
        internal bool Exists => sampleSize != 0;

        internal unsafe NativeField ToNative(byte* pinned)
        {
            NativeField native = layout;
            native.Size = sizeof(NativeField);
            native.Samples = pinned + firstByte;
            return native;
        }

        /// <summary>The same with a colour for each sample, unless that span, which is pinned too, is empty.</summary>
        internal unsafe NativeField ToNative(byte* pinned, ReadOnlySpan<byte> colours, byte* pinnedColours)
        {
            long needed = (long)layout.Width * layout.Height * sizeof(Rgba);
            if (!colours.IsEmpty && colours.Length != needed)
                throw new ArgumentException($"Those colours need {needed} bytes, and there are {colours.Length}.");
            NativeField native = ToNative(pinned);
            native.Colours = pinnedColours;
            return native;
        }

        /// <summary>For the first channel of pixels that fill its memory.</summary>
        internal unsafe NativeField AsPixels(byte* pinned, int channels, bool isUpsideDown)
        {
            long needed = (long)layout.Width * layout.Height * channels;
            int length = Bytes.Length / sampleSize;
            if (length != needed) throw new ArgumentException($"Those pixels need {needed} values, and there are {length}.");
            return (isUpsideDown ? UpsideDown() : this).ToNative(pinned);
        }

        private static NativeField Describe(
            SampleType type, int length, int width, int height, long rowStride, int sampleStride)
        {
            if (width < 0 || height < 0 || rowStride < 0 || sampleStride < 1)
                throw new ArgumentException(
                    "Sizes and the row stride must be at least 0, and the sample stride at least 1.");
            if (rowStride == 0) rowStride = (long)width * sampleStride;
            // In doubles it cannot overflow, and it is exact for any length that a span can have.
            double needed = (height - 1.0) * rowStride + (width - 1.0) * sampleStride + 1;
            if (width > 0 && height > 0 && needed > length)
                throw new ArgumentException(
                    $"A field of {width} x {height} needs {needed} samples, and there are {length}.");
            return new NativeField
            {
                Type = (int)type,
                Width = width,
                Height = height,
                RowStride = rowStride,
                SampleStride = sampleStride,
            };
        }
    }
}
