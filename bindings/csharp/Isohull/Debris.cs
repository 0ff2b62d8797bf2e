#nullable enable

using System;
using System.Collections.Generic;

namespace Isohull
{
    public partial struct DebrisState
    {
        /// <summary>Whether its body sleeps.</summary>
        public bool IsAsleep { readonly get => isAsleep != 0; set => isAsleep = Native.Flag(value); }
    }

    /// <summary>
    /// One connected piece of loose ground. Its samples and shapes never change, and are in its own pixels.
    /// </summary>
    public sealed unsafe class Debris : IDisposable
    {
        internal readonly Handle Handle;
        private readonly NativeDebrisExtent info;

        internal Debris(IntPtr made)
        {
            Handle = new Handle(made, Native.isohull_debris_destroy);
            var measured = new NativeDebrisExtent { Size = sizeof(NativeDebrisExtent) };
            Native.Check(Native.isohull_debris_extent(Handle, &measured));
            info = measured;
        }

        /// <summary>Of its samples, which have an empty border.</summary>
        public int Width => info.Width;
        /// <inheritdoc cref="Width"/>
        public int Height => info.Height;
        /// <summary>Round its solid samples.</summary>
        public PixelRect Bounds => info.Bounds;
        /// <summary>Of its polygons.</summary>
        public PixelPoint Centroid => info.Centroid;
        /// <summary>In px².</summary>
        public double Area => info.Area;
        /// <summary>About the centroid, in px⁴.</summary>
        public double Inertia => info.Inertia;

        /// <summary>Keep it up to date before carving, stamping or encoding.</summary>
        public DebrisState State
        {
            get
            {
                var state = new DebrisState { size = sizeof(DebrisState) };
                Native.Check(Native.isohull_debris_state(Handle, &state));
                return state;
            }
            set
            {
                value.size = sizeof(DebrisState);
                Native.Check(Native.isohull_debris_set_state(Handle, &value));
            }
        }

        /// <summary>
        /// Gives its contours, hulls and polygons, and triangles if its world emits them. A speck has no polygons.
        /// </summary>
        public void GetGeometry(Shapes shapes) => shapes.Refresh(Native.isohull_debris_shapes(Handle, shapes.Handle));

        /// <summary>Copies out its samples, row by row, with its materials unless that span is empty.</summary>
        public void Read(Span<byte> samples, Span<byte> materials = default)
        {
            NativeField ownSamples = new NativeField { Size = sizeof(NativeField) }, ownMaterials = ownSamples;
            Native.Check(Native.isohull_debris_fields(Handle, &ownSamples, &ownMaterials));
            CopyRows(ownSamples, samples);
            if (!materials.IsEmpty) CopyRows(ownMaterials, materials);
            GC.KeepAlive(Handle);
        }

        /// <summary>Copies out its texture, or an area of it, row by row. Each pixel is four bytes of RGBA.</summary>
        public void ReadColours(Span<byte> rgba, PixelRect? area = null)
        {
            PixelRect rect = area ?? new PixelRect(0, 0, Width, Height);
            fixed (byte* first = rgba)
                Native.Check(Native.isohull_debris_read_colours(Handle, &rect, first, (nuint)rgba.Length));
        }

        /// <summary>Where a point of the world is in its own pixels.</summary>
        public PixelPoint ToLocal(PixelPoint point)
        {
            PixelPoint local;
            Native.Check(Native.isohull_debris_to_local(Handle, &point, &local));
            return local;
        }

        /// <summary>Where a point in its own pixels is in the world.</summary>
        public PixelPoint ToWorld(PixelPoint local)
        {
            PixelPoint placed;
            Native.Check(Native.isohull_debris_to_world(Handle, &local, &placed));
            return placed;
        }

        /// <summary>
        /// Applies a carve or paint that is placed in the world's pixels, and gives what remains as new pieces.
        /// </summary>
        public Debris[] Carve(BakeEngine engine, in Edit edit, out EditReport report)
        {
            NativeField stamp;
            NativeDebrisList* list;
            using var pinned = new Edit.Pinned(edit, &stamp);
            var done = new EditReport { size = sizeof(EditReport) };
            Native.Check(Native.isohull_debris_carve(Handle, engine.Handle, &pinned.Value, &done, &list));
            report = done;
            return Take(list);
        }

        /// <summary>Breaks it into about this many shards round a point of the world, alike on every machine.</summary>
        public Debris[] Shatter(BakeEngine engine, PixelPoint centre, int shards, ulong seed = 0)
        {
            NativeDebrisList* list;
            Native.Check(Native.isohull_debris_shatter(Handle, engine.Handle, &centre, shards, seed, &list));
            return Take(list);
        }

        /// <summary>Cuts it along a segment of the world.</summary>
        public Debris[] Slice(BakeEngine engine, PixelPoint start, PixelPoint end)
        {
            NativeDebrisList* list;
            Native.Check(Native.isohull_debris_slice(Handle, engine.Handle, &start, &end, &list));
            return Take(list);
        }

        /// <summary>Portable bytes with a checksum, which hold its state too.</summary>
        public byte[] Encode()
        {
            NativeBytes* bytes;
            Native.Check(Native.isohull_debris_encode(Handle, &bytes));
            return Native.TakeBytes(bytes);
        }

        /// <summary>Bakes such bytes again. In a world like the one that they came from, the shapes are the same.</summary>
        public static Debris Decode(BakeEngine engine, World world, ReadOnlySpan<byte> bytes)
        {
            PixelRect bounds = world.Bounds;
            NativeOptions options = world.GetOptions().Values;
            fixed (byte* first = bytes)
            {
                Native.Check(Native.isohull_debris_decode(
                    engine.Handle, &bounds, &options, first, (nuint)bytes.Length, out IntPtr made));
                return new Debris(made);
            }
        }

        /// <inheritdoc/>
        public void Dispose() => Handle.Dispose();

        internal static Debris[] Take(NativeDebrisList* list, List<LargePiece>? tooLarge = null)
        {
            using var result = new Result(list);
            for (nuint index = 0; index < list->TooLargeCount; ++index) tooLarge?.Add(list->TooLarge[index]);
            return CopiesOf(list);
        }

        internal static Debris[] CopiesOf(NativeDebrisList* list)
        {
            Debris[] pieces = list->Count == 0 ? Array.Empty<Debris>() : new Debris[(int)list->Count];
            for (int index = 0; index < pieces.Length; ++index) pieces[index] = CopyOf(list->Pieces[index]);
            return pieces;
        }

        internal static Debris CopyOf(IntPtr piece)
        {
            using var lent = new Handle(piece, _ => { });
            Native.Check(Native.isohull_debris_copy(lent, out IntPtr made));
            return new Debris(made);
        }

        private static void CopyRows(in NativeField field, Span<byte> room)
        {
            if (room.Length < field.Width * field.Height)
                throw new ArgumentException(
                    $"The debris has {field.Width} x {field.Height} samples, and there is room for {room.Length}.");
            for (int y = 0; y < field.Height; ++y)
            {
                byte* row = (byte*)field.Samples + y * field.RowStride;
                for (int x = 0; x < field.Width; ++x) room[y * field.Width + x] = row[x * field.SampleStride];
            }
        }
    }
}
