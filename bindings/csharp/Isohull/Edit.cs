#nullable enable

using System;
using System.Buffers;

namespace Isohull
{
    /// <summary>Carves or fills the ground.</summary>
    public readonly unsafe struct Edit
    {
        private Edit(bool isFill, Brush brush, byte material, ReadOnlyMemory<byte> spare) =>
            (IsFill, Brush, Material, Spare) = (isFill, brush, material, spare);

        /// <summary>False for a carve.</summary>
        public bool IsFill { get; }
        /// <summary>Its shape.</summary>
        public Brush Brush { get; }
        /// <summary>What a fill makes new ground of.</summary>
        public byte Material { get; }
        /// <summary>Materials that a carve leaves alone.</summary>
        public ReadOnlyMemory<byte> Spare { get; }

        /// <summary>Removes ground.</summary>
        public static Edit Carve(Brush brush, ReadOnlyMemory<byte> spare = default) => new Edit(false, brush, 0, spare);
        /// <summary>Adds ground. What is already solid keeps its material.</summary>
        public static Edit Fill(Brush brush, byte material = 0) => new Edit(true, brush, material, default);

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

        /// <summary>Reads such bytes. It allocates nothing for a circle or a capsule that spares no materials.</summary>
        public static Edit Decode(ReadOnlySpan<byte> bytes)
        {
            NativeEdit* edit;
            fixed (byte* first = bytes) Native.Check(Native.isohull_edit_decode(first, (nuint)bytes.Length, &edit));
            using var result = new Result(edit);
            NativeField stamp = edit->Stamp != null ? *edit->Stamp : default;
            var brush = new Brush(*edit, Native.ToArray<PixelPoint>(edit->Points, edit->PointCount),
                                  Native.ToArray<byte>(stamp.Samples, stamp.Width * stamp.Height), stamp.Width);
            return new Edit(
                edit->Operation != 0, brush, (byte)edit->Material, Native.ToArray<byte>(edit->Spare, edit->SpareCount));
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
            private MemoryHandle points, samples, spare;

            public Pinned(in Edit edit, NativeField* stamp)
            {
                Brush brush = edit.Brush;
                (points, samples, spare) = (brush.Points.Pin(), brush.Samples.Pin(), edit.Spare.Pin());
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
                Value.Operation = Native.Flag(edit.IsFill);
                Value.Material = edit.Material;
                Value.Points = (PixelPoint*)points.Pointer;
                Value.PointCount = brush.Points.Length;
                Value.Stamp = stamp;
                Value.Spare = (byte*)spare.Pointer;
                Value.SpareCount = edit.Spare.Length;
            }

            public void Dispose()
            {
                points.Dispose();
                samples.Dispose();
                spare.Dispose();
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
