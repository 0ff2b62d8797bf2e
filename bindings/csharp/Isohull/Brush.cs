#nullable enable

using System;

namespace Isohull
{
    /// <summary>The shape of an edit. It is rounded to 1/256 px, and does the same on every machine.</summary>
    public readonly partial struct Brush
    {
        /// <summary>Only its kind, its points and its numbers count.</summary>
        internal readonly NativeEdit Values;

        internal Brush(in NativeEdit values, ReadOnlyMemory<PixelPoint> points = default,
                       ReadOnlyMemory<byte> samples = default, int stampWidth = 0) =>
            (Values, Points, Samples, StampWidth) = (values, points, samples, stampWidth);

        /// <summary>Its kind.</summary>
        public BrushShape Shape => (BrushShape)Values.Shape;
        /// <summary>Of a polygon.</summary>
        public ReadOnlyMemory<PixelPoint> Points { get; }
        /// <summary>Of a stamp, row by row.</summary>
        public ReadOnlyMemory<byte> Samples { get; }
        /// <summary>The length of those rows.</summary>
        public int StampWidth { get; }

        private static int CheckedWidth(ReadOnlyMemory<byte> samples, int width) =>
            width > 0 && samples.Length % width == 0
                ? width
                : throw new ArgumentException("A stamp needs whole rows, at least 1 px wide.", nameof(width));
    }
}
