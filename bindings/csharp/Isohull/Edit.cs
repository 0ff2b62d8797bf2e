#nullable enable

using System;
using System.Buffers;

namespace Isohull
{
    /// <summary>Carves, fills or paints the ground.</summary>
    public readonly unsafe struct Edit
    {
        private readonly Operation operation;

        private Edit(Operation operation, Brush brush, byte material = 0, Rgba colour = default,
                     ReadOnlyMemory<byte> spare = default, byte power = 1, ReadOnlyMemory<byte> strengths = default)
        {
            (this.operation, Brush, Material, Colour) = (operation, brush, material, colour);
            (Spare, Power, Strengths) = (spare, power, strengths);
        }

        private enum Operation { Carve, Fill, Paint }

        /// <summary>Whether it adds ground.</summary>
        public bool IsFill => operation == Operation.Fill;
        /// <summary>Whether it only colours the ground.</summary>
        public bool IsPaint => operation == Operation.Paint;
        /// <summary>Its shape.</summary>
        public Brush Brush { get; }
        /// <summary>What a fill makes new ground of.</summary>
        public byte Material { get; }
        /// <summary>Of paint, or of a fill's new ground.</summary>
        public Rgba Colour { get; }
        /// <summary>Materials that a carve or paint leaves alone.</summary>
        public ReadOnlyMemory<byte> Spare { get; }
        /// <summary>The damage that a carve does.</summary>
        public byte Power { get; }
        /// <summary>By material, the damage at which ground gives way. 0, and materials past the end, stand for 1.</summary>
        public ReadOnlyMemory<byte> Strengths { get; }

        /// <summary>Removes ground, once the power of the carves on it adds up to the strength of its material.</summary>
        public static Edit Carve(
            Brush brush, ReadOnlyMemory<byte> spare = default, byte power = 1, ReadOnlyMemory<byte> strengths = default) =>
            power > 0
                ? new Edit(Operation.Carve, brush, spare: spare, power: power, strengths: strengths)
                : throw new ArgumentOutOfRangeException(nameof(power), "The power must be from 1 to 255.");
        /// <summary>Adds ground, by default in a plain colour. What is already solid keeps its material.</summary>
        public static Edit Fill(Brush brush, byte material = 0, Rgba colour = default) =>
            new Edit(Operation.Fill, brush, material, colour);
        /// <summary>Blends a colour over the ground, as strongly as its alpha says.</summary>
        public static Edit Paint(Brush brush, Rgba colour, ReadOnlyMemory<byte> spare = default) =>
            new Edit(Operation.Paint, brush, colour: colour, spare: spare);

        /// <summary>
        /// Writes portable bytes with a checksum, about 15 for a circle, and returns the part of <paramref name="room"/>
        /// that it used.
        /// </summary>
        public Span<byte> Encode(Span<byte> room)
        {
            if (room.IsEmpty) throw new ArgumentException("There is no room for the edit.", nameof(room));
            return room.Slice(0, EncodeOrMeasure(room));
        }

        /// <summary>The same bytes in a new array.</summary>
        public byte[] Encode()
        {
            var bytes = new byte[EncodeOrMeasure(default)];
            EncodeOrMeasure(bytes);
            return bytes;
        }

        /// <summary>Reads such bytes. It allocates nothing for a circle or a capsule that lists no materials.</summary>
        public static Edit Decode(ReadOnlySpan<byte> bytes)
        {
            NativeEdit* edit;
            fixed (byte* first = bytes) Native.Check(Native.isohull_edit_decode(first, (nuint)bytes.Length, &edit));
            using var result = new Result(edit);
            NativeField stamp = edit->Stamp != null ? *edit->Stamp : default;
            var brush = new Brush(*edit, Native.ToArray<PixelPoint>(edit->Points, edit->PointCount),
                                  Native.ToArray<byte>(stamp.Samples, stamp.Width * stamp.Height), stamp.Width);
            return new Edit((Operation)edit->Operation, brush, (byte)edit->Material, Rgba.Unpack(edit->Colour),
                            Native.ToArray<byte>(edit->Spare, edit->SpareCount), (byte)edit->Power,
                            Native.ToArray<byte>(edit->Strengths, edit->StrengthCount));
        }

        private int EncodeOrMeasure(Span<byte> room)
        {
            NativeField stamp;
            using var pinned = new Pinned(this, &stamp);
            fixed (byte* bytes = room)
            {
                Native.Check(Native.isohull_edit_encode(&pinned.Value, bytes, (nuint)room.Length, out nuint length));
                return checked((int)length);
            }
        }

        /// <summary>The native form, whose arrays stay in place until this is disposed.</summary>
        internal struct Pinned : IDisposable
        {
            public NativeEdit Value;
            private MemoryHandle points, samples, spare, strengths;

            public Pinned(in Edit edit, NativeField* stamp)
            {
                Brush brush = edit.Brush;
                (points, samples, spare) = (brush.Points.Pin(), brush.Samples.Pin(), edit.Spare.Pin());
                strengths = edit.Strengths.Pin();
                int rows = brush.StampWidth > 0 ? brush.Samples.Length / brush.StampWidth : 0;
                *stamp = new NativeField
                {
                    Size = sizeof(NativeField),
                    Samples = samples.Pointer,
                    Width = brush.StampWidth,
                    Height = rows,
                };
                Value = brush.Values;
                Value.Size = sizeof(NativeEdit);
                Value.Operation = (int)edit.operation;
                Value.Material = edit.Material;
                Value.Points = (PixelPoint*)points.Pointer;
                Value.PointCount = brush.Points.Length;
                Value.Stamp = stamp;
                Value.Spare = (byte*)spare.Pointer;
                Value.SpareCount = edit.Spare.Length;
                Value.Colour = edit.Colour.Pack();
                Value.Power = edit.Power;
                Value.Strengths = (byte*)strengths.Pointer;
                Value.StrengthCount = edit.Strengths.Length;
            }

            public void Dispose()
            {
                points.Dispose();
                samples.Dispose();
                spare.Dispose();
                strengths.Dispose();
            }
        }
    }

    public unsafe partial struct EditReport
    {
        /// <summary>The area of one material that became empty.</summary>
        public readonly long RemovedOf(byte material) => removed[material];

        /// <summary>The area that became empty.</summary>
        public readonly long Removed
        {
            get
            {
                long sum = 0;
                for (int material = 0; material <= byte.MaxValue; ++material) sum += removed[material];
                return sum;
            }
        }
    }
}
