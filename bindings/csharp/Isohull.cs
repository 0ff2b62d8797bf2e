// isohull for C#: bitmaps to physics geometry, and destructible worlds. See docs/csharp.md.
// It needs C# 9, .NET Standard 2.1, unsafe code to be allowed, and the native library isohull_c.
// Places and lengths are in pixels, with y down. Angles are radians, clockwise in the picture.
#nullable enable

using System;
using System.Buffers;
using System.Collections.Generic;
using System.Runtime.ExceptionServices;
using System.Runtime.InteropServices;
using System.Text;
using System.Threading;

namespace Isohull
{
    #region Errors and coordinates

    /// <summary>The kinds of failure.</summary>
    public enum ErrorCode
    {
        /// <summary>Not a failure.</summary>
        None = 0,
        /// <summary>An option or an input value is outside its range.</summary>
        InvalidArgument = 1,
        /// <summary>The input is past a documented limit.</summary>
        TooLarge = 2,
        /// <summary>The points enclose no area.</summary>
        Degenerate = 3,
        /// <summary>This machine or build cannot do what was asked.</summary>
        Unsupported = 4,
        /// <summary>It is thrown as an <see cref="OperationCanceledException"/>.</summary>
        Cancelled = 5,
        /// <summary>Native memory ran out.</summary>
        OutOfMemory = 6,
        /// <summary>A file could not be read or written.</summary>
        IO = 7,
        /// <summary>Encoded bytes are damaged.</summary>
        Corrupt = 8,
        /// <summary>A fault in the library.</summary>
        Internal = 100,
    }

    /// <summary>A failure of the native library. Its message names the cause.</summary>
    public sealed class IsohullException : Exception
    {
        internal IsohullException(ErrorCode code, string message) : base(message) => Code = code;

        /// <summary>The kind of failure.</summary>
        public ErrorCode Code { get; }
    }

    /// <summary>A place in pixels, with y down. A tuple converts to one.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public readonly struct PixelPoint : IEquatable<PixelPoint>
    {
        /// <summary>A coordinate.</summary>
        public readonly double X, Y;

        /// <summary>Makes one.</summary>
        public PixelPoint(double x, double y) => (X, Y) = (x, y);

        /// <summary>Makes one from a tuple.</summary>
        public static implicit operator PixelPoint((double X, double Y) place) => new PixelPoint(place.X, place.Y);

        /// <inheritdoc/>
        public bool Equals(PixelPoint other) => X.Equals(other.X) && Y.Equals(other.Y);
        /// <inheritdoc/>
        public override bool Equals(object? obj) => obj is PixelPoint other && Equals(other);
        /// <inheritdoc/>
        public override int GetHashCode() => HashCode.Combine(X, Y);
        /// <summary>Whether they are equal.</summary>
        public static bool operator ==(PixelPoint left, PixelPoint right) => left.Equals(right);
        /// <summary>Whether they differ.</summary>
        public static bool operator !=(PixelPoint left, PixelPoint right) => !left.Equals(right);

        /// <inheritdoc/>
        public override string ToString() => FormattableString.Invariant($"({X}, {Y})");
    }

    /// <summary>Whole pixels, and so a rectangle of samples.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public readonly struct PixelRect : IEquatable<PixelRect>
    {
        /// <summary>Its top left corner, and its size.</summary>
        public readonly int X, Y, Width, Height;

        /// <summary>Makes one.</summary>
        public PixelRect(int x, int y, int width, int height) => (X, Y, Width, Height) = (x, y, width, height);

        /// <inheritdoc/>
        public bool Equals(PixelRect other) =>
            X == other.X && Y == other.Y && Width == other.Width && Height == other.Height;
        /// <inheritdoc/>
        public override bool Equals(object? obj) => obj is PixelRect other && Equals(other);
        /// <inheritdoc/>
        public override int GetHashCode() => HashCode.Combine(X, Y, Width, Height);
        /// <summary>Whether they are equal.</summary>
        public static bool operator ==(PixelRect left, PixelRect right) => left.Equals(right);
        /// <summary>Whether they differ.</summary>
        public static bool operator !=(PixelRect left, PixelRect right) => !left.Equals(right);

        /// <inheritdoc/>
        public override string ToString() => FormattableString.Invariant($"{Width} x {Height} at ({X}, {Y})");
    }

    /// <summary>Names the tile whose samples start at these numbers times the size of a tile.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public readonly struct TileCoord : IEquatable<TileCoord>
    {
        /// <summary>Its place among the tiles.</summary>
        public readonly int Column, Row;

        /// <summary>Makes one.</summary>
        public TileCoord(int column, int row) => (Column, Row) = (column, row);

        /// <inheritdoc/>
        public bool Equals(TileCoord other) => Column == other.Column && Row == other.Row;
        /// <inheritdoc/>
        public override bool Equals(object? obj) => obj is TileCoord other && Equals(other);
        /// <inheritdoc/>
        public override int GetHashCode() => HashCode.Combine(Column, Row);
        /// <summary>Whether they are equal.</summary>
        public static bool operator ==(TileCoord left, TileCoord right) => left.Equals(right);
        /// <summary>Whether they differ.</summary>
        public static bool operator !=(TileCoord left, TileCoord right) => !left.Equals(right);
    }

    #endregion

    #region Fields and options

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

    /// <summary>The lists of shapes that a bake can give.</summary>
    [Flags]
    public enum Emit
    {
        /// <summary>Contours and hulls, or per tile and in a world, chains and polygons.</summary>
        Automatic = 0,
        /// <summary>Closed outlines.</summary>
        Contours = 1,
        /// <summary>The convex hull of each outer contour.</summary>
        Hulls = 2,
        /// <summary>Convex pieces of the solid.</summary>
        Polygons = 4,
        /// <summary>Stretches of outline, with ghost vertices.</summary>
        Chains = 8,
        /// <summary>Meshes, for drawing.</summary>
        Triangles = 16,
    }

    /// <summary>How the outline runs between solid and empty samples.</summary>
    public enum OutlineStyle
    {
        /// <summary>For density fields and soft edges.</summary>
        Smooth,
        /// <summary>For drawn art: square corners stay square.</summary>
        Sharp,
        /// <summary>For tile worlds: it follows the edges of the solid pixels.</summary>
        Blocky,
    }

    /// <summary>Everything that decides the geometry of a bake or a world.</summary>
    public sealed unsafe class Options
    {
        internal NativeOptions Values;

        /// <summary>The defaults.</summary>
        public Options()
        {
            fixed (NativeOptions* values = &Values) Native.isohull_options_init(values, (nuint)sizeof(NativeOptions));
        }

        /// <summary>The defaults for sprites: sharp contours and polygons.</summary>
        public static Options ForSprites()
        {
            NativeOptions values;
            Native.isohull_options_init_for_sprites(&values, (nuint)sizeof(NativeOptions));
            return new Options { Values = values };
        }

        /// <summary>A sample above this is solid. Null: half the maximum of integers, and 0 for floats.</summary>
        public double? Level
        {
            get => double.IsNaN(Values.Level) ? null : Values.Level;
            set => Values.Level = value ?? double.NaN;
        }
        /// <summary>Makes samples below the level solid instead.</summary>
        public bool Invert { get => Values.Invert != 0; set => Values.Invert = Native.Flag(value); }
        /// <summary>How far the outline may move when it is simplified.</summary>
        public double Epsilon { get => Values.Epsilon; set => Values.Epsilon = value; }
        /// <summary>Rings that enclose fewer square pixels are dropped.</summary>
        public double MinArea { get => Values.MinArea; set => Values.MinArea = value; }
        /// <summary>The lists to give.</summary>
        public Emit Emit { get => Values.Emit; set => Values.Emit = value; }
        /// <summary>Cuts shapes at tile seams, as a world always does.</summary>
        public bool PerTile { get => Values.PerTile != 0; set => Values.PerTile = Native.Flag(value); }
        /// <summary>The side of a tile, 1 to 4096.</summary>
        public int Tile { get => Values.Tile; set => Values.Tile = value; }
        /// <summary>The most vertices of a convex polygon, 3 to 8.</summary>
        public int MaxVertices { get => Values.MaxVertices; set => Values.MaxVertices = value; }
        /// <summary>Fits polygons and chains to Box2D at this scale. 0 leaves them exact.</summary>
        public double PixelsPerMeter { get => Values.PixelsPerMeter; set => Values.PixelsPerMeter = value; }
        /// <summary>Splits chains that have more points. 0 never does.</summary>
        public int MaxChainVertices { get => Values.MaxChainVertices; set => Values.MaxChainVertices = value; }
        /// <summary>The style of the outline.</summary>
        public OutlineStyle Outline { get => Values.Outline; set => Values.Outline = value; }
        /// <summary>Gives each edge and polygon the material behind it.</summary>
        public bool WithMaterials { get => Values.WithMaterials != 0; set => Values.WithMaterials = Native.Flag(value); }
        /// <summary>The most vertices of a ring, where topology allows. 0 sets no limit.</summary>
        public int MaxPoints { get => Values.MaxPoints; set => Values.MaxPoints = value; }

        internal static NativeOptions OrDefault(Options? options) => (options ?? new Options()).Values;
    }

    #endregion

    #region Shapes

    /// <summary>A closed outline. Outer rings have positive shoelace area, and holes negative.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public readonly struct Contour
    {
        internal readonly int First, Count, HullFirst, HullCount;
        /// <summary>The index of the contour that directly encloses it, or -1.</summary>
        public readonly int Parent;
        private readonly int hole;

        /// <summary>Whether it is a hole.</summary>
        public bool IsHole => hole != 0;
    }

    /// <summary>What an edge of a polygon lies on.</summary>
    public enum EdgeKind
    {
        /// <summary>Part of the outline.</summary>
        Surface,
        /// <summary>A tile seam, with solid beyond it.</summary>
        Seam,
        /// <summary>A cut through the solid.</summary>
        Internal,
    }

    /// <summary>A strictly convex piece of the solid.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public readonly struct Polygon
    {
        /// <summary>A digest of the shape and its tile, and so the same for every player.</summary>
        public readonly ulong Id;
        internal readonly int First, Count;
        /// <summary>Its tile, which is (0, 0) in a whole bake.</summary>
        public readonly int Column, Row;
        private readonly ulong edges;

        /// <summary>The kind of the edge from that point to the next.</summary>
        public EdgeKind KindOfEdge(int point)
        {
            const int BitsOfAKind = 8;
            if (point < 0 || point >= Count) throw new ArgumentOutOfRangeException(nameof(point));
            return (EdgeKind)(byte)(edges >> (BitsOfAKind * point));
        }
    }

    /// <summary>A stretch of outline.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public readonly struct Chain
    {
        /// <summary>A digest of the shape and its tile, and so the same for every player.</summary>
        public readonly ulong Id;
        internal readonly int First, Count;
        /// <summary>Its tile, which is (0, 0) in a whole bake.</summary>
        public readonly int Column, Row;
        /// <summary>Ghosts: where the outline comes from, and goes on to.</summary>
        public readonly PixelPoint Prev, Next;
        private readonly int loop;

        /// <summary>A loop does not repeat its first point.</summary>
        public bool IsLoop => loop != 0;
    }

    /// <summary>The solid of one outer ring or one tile as triangles, for drawing.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public readonly struct TriangleMesh
    {
        /// <summary>A digest of the shape and its tile, and so the same for every player.</summary>
        public readonly ulong Id;
        internal readonly int First, Count;
        /// <summary>Its tile, which is (0, 0) in a whole bake.</summary>
        public readonly int Column, Row;
        /// <summary>The corner of its tile.</summary>
        public readonly PixelPoint Origin;
        internal readonly int FirstPosition, FirstIndex, IndexCount;
    }

    /// <summary>A polygon, a chain or a mesh that an earlier commit added.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public readonly struct RemovedShape
    {
        /// <summary>The id that it had.</summary>
        public readonly ulong Id;
        /// <summary>Its tile.</summary>
        public readonly int Column, Row;
    }

    /// <summary>
    /// The result of a bake, or the changes of a commit. Keep one and have it filled again, which reuses its memory.
    /// Its spans show managed arrays, so they never dangle, but the next fill may overwrite what they show.
    /// </summary>
    public sealed unsafe class Shapes : IDisposable
    {
        internal readonly Handle Handle;
        private NativeView view;
        private Copy<PixelPoint> points;
        private Copy<Contour> contours;
        private Copy<Polygon> polygons;
        private Copy<Chain> chains;
        private Copy<TriangleMesh> meshes;
        private Copy<RemovedShape> removed;
        private Copy<PixelRect> redraw;
        private Copy<TileCoord> redrawTiles;
        private Copy<float> meshPositions;
        private Copy<int> meshIndices;
        private Copy<byte> edgeMaterials;
        private Copy<byte> polygonMaterials;

        /// <summary>Empty.</summary>
        public Shapes()
        {
            Native.Check(Native.isohull_shapes_create(out IntPtr made));
            Handle = new Handle(made, Native.isohull_shapes_destroy);
        }

        /// <summary>Sorted by their first point, y then x.</summary>
        public ReadOnlySpan<Contour> Contours => contours.Span;
        /// <summary>After a commit, the new ones.</summary>
        public ReadOnlySpan<Polygon> Polygons => polygons.Span;
        /// <summary>After a commit, the new ones.</summary>
        public ReadOnlySpan<Chain> Chains => chains.Span;
        /// <summary>With <see cref="Emit.Triangles"/>. After a commit, the new ones.</summary>
        public ReadOnlySpan<TriangleMesh> Meshes => meshes.Span;
        /// <summary>What a commit removed. Apply these before the new shapes.</summary>
        public ReadOnlySpan<RemovedShape> Removed => removed.Span;
        /// <summary>The samples that were edited or loaded, at most one rectangle a tile.</summary>
        public ReadOnlySpan<PixelRect> Redraw => redraw.Span;
        /// <summary>The tile of each of those rectangles.</summary>
        public ReadOnlySpan<TileCoord> RedrawTiles => redrawTiles.Span;
        /// <summary>One for each polygon. All are 0 without <see cref="Options.WithMaterials"/>.</summary>
        public ReadOnlySpan<byte> PolygonMaterials => polygonMaterials.Span;
        /// <summary>The tiles that a commit's limit left for later.</summary>
        public int TilesLeft => (int)view.TilesLeft;
        /// <summary>A digest of the shapes that are listed, the same on every machine and in every language.</summary>
        public ulong Hash => view.Hash;
        /// <summary>How many shapes <see cref="Options.MinArea"/> and fitting left out of a bake.</summary>
        public long DroppedShapes => view.DroppedShapes;
        /// <summary>Their area.</summary>
        public double DroppedArea => view.DroppedArea;

        /// <summary>The first point is not repeated.</summary>
        public ReadOnlySpan<PixelPoint> PointsOf(in Contour contour) => points.Span.Slice(contour.First, contour.Count);
        /// <summary>In the order that gives it positive area.</summary>
        public ReadOnlySpan<PixelPoint> PointsOf(in Polygon polygon) => points.Span.Slice(polygon.First, polygon.Count);
        /// <summary>Without its ghosts.</summary>
        public ReadOnlySpan<PixelPoint> PointsOf(in Chain chain) => points.Span.Slice(chain.First, chain.Count);
        /// <summary>Its convex hull. It is empty for a hole, and without <see cref="Emit.Hulls"/>.</summary>
        public ReadOnlySpan<PixelPoint> HullOf(in Contour contour) =>
            points.Span.Slice(contour.HullFirst, contour.HullCount);
        /// <summary>The material behind each edge. It is empty without <see cref="Options.WithMaterials"/>.</summary>
        public ReadOnlySpan<byte> MaterialsOf(in Contour contour) => EdgeMaterials(contour.First, contour.Count);
        /// <summary>The same for a chain, which unless it is a loop has one edge fewer than points.</summary>
        public ReadOnlySpan<byte> MaterialsOf(in Chain chain) =>
            EdgeMaterials(chain.First, chain.IsLoop ? chain.Count : chain.Count - 1);
        /// <summary>A vertex buffer: x and y by turns, from the mesh's origin.</summary>
        public ReadOnlySpan<float> PositionsOf(in TriangleMesh mesh) =>
            meshPositions.Span.Slice(mesh.FirstPosition, 2 * mesh.Count);
        /// <summary>An index buffer: three points for each triangle.</summary>
        public ReadOnlySpan<int> IndicesOf(in TriangleMesh mesh) => meshIndices.Span.Slice(mesh.FirstIndex, mesh.IndexCount);

        /// <summary>
        /// Writes a fitted polygon as the x, y pairs that Box2D accepts, in metres from its tile's corner, and returns the
        /// part of <paramref name="room"/> that it used. 16 floats are always enough.
        /// </summary>
        public Span<float> PolygonInMeters(int index, Span<float> room, bool yUp = true)
        {
            fixed (float* xy = room)
                Native.Check(Native.isohull_polygon_meters(Handle, index, Native.Flag(yUp), xy, (nuint)room.Length));
            return room.Slice(0, 2 * Polygons[index].Count);
        }

        /// <summary>The same for a chain. Its two ghosts come first and last.</summary>
        public Span<float> ChainInMeters(int index, Span<float> room, bool yUp = true)
        {
            fixed (float* xy = room)
                Native.Check(Native.isohull_chain_meters(Handle, index, Native.Flag(yUp), xy, (nuint)room.Length));
            return room.Slice(0, 2 * (Chains[index].Count + 2));
        }

        /// <summary>Frees the native copy. The lists can still be read.</summary>
        public void Dispose() => Handle.Dispose();

        /// <summary>Takes the outcome of the native call that was to fill it.</summary>
        internal void Refresh(ErrorCode filling)
        {
            Native.Check(filling);
            var fresh = new NativeView { Size = sizeof(NativeView) };
            Native.Check(Native.isohull_shapes_view(Handle, &fresh));
            view = fresh;
            points.Fill(view.Points, view.PointCount);
            contours.Fill(view.Contours, view.ContourCount);
            polygons.Fill(view.Polygons, view.PolygonCount);
            chains.Fill(view.Chains, view.ChainCount);
            meshes.Fill(view.Meshes, view.MeshCount);
            removed.Fill(view.Removed, view.RemovedCount);
            redraw.Fill(view.Redraw, view.RedrawCount);
            redrawTiles.Fill(view.RedrawTiles, view.RedrawCount);
            meshPositions.Fill(view.MeshPositions, view.MeshPositionCount);
            meshIndices.Fill(view.MeshIndices, view.MeshIndexCount);
            edgeMaterials.Fill(view.EdgeMaterials, view.EdgeMaterialCount);
            polygonMaterials.Fill(view.PolygonMaterials, view.PolygonCount);
            GC.KeepAlive(Handle);
        }

        private ReadOnlySpan<byte> EdgeMaterials(int first, int count) =>
            edgeMaterials.Span.IsEmpty ? default : edgeMaterials.Span.Slice(first, count);

        /// <summary>A native array, copied into a managed one that only grows.</summary>
        private struct Copy<T> where T : unmanaged
        {
            private T[]? items;
            private int count;

            public readonly ReadOnlySpan<T> Span => new ReadOnlySpan<T>(items, 0, count);

            public void Fill(void* source, uint length)
            {
                const int RoomForAFewCraters = 256;
                int needed = checked((int)length);
                if (needed > (items?.Length ?? 0)) items = new T[Math.Max(checked(needed + needed / 2), RoomForAFewCraters)];
                new ReadOnlySpan<T>(source, needed).CopyTo(items);
                count = needed;
            }
        }
    }

    /// <summary>Holds threads and scratch memory from one bake or commit to the next. It runs one call at a time.</summary>
    public sealed unsafe class BakeEngine : IDisposable
    {
        internal readonly Handle Handle;

        /// <summary>0 threads uses every core, and 1 starts no threads.</summary>
        public BakeEngine(int threads = 0)
        {
            var options = new NativeEngineOptions { Size = sizeof(NativeEngineOptions), Threads = threads };
            Native.Check(Native.isohull_engine_create(&options, out IntPtr made));
            Handle = new Handle(made, Native.isohull_engine_destroy);
        }

        /// <summary>Turns a field into shapes. Materials are a field of bytes of the same size.</summary>
        public void Bake(Field field, Options? options, Shapes shapes, Field materials = default,
                         CancellationToken cancellation = default)
        {
            NativeOptions values = Options.OrDefault(options);
            using var watch = new Watch(this, cancellation);
            fixed (byte* sampleBytes = field.Bytes, materialBytes = materials.Bytes)
            {
                NativeField samples = field.ToNative(sampleBytes), kinds = materials.ToNative(materialBytes);
                if (materials.Exists) samples.Materials = &kinds;
                shapes.Refresh(Native.isohull_bake(Handle, &samples, &values, shapes.Handle));
            }
        }

        /// <inheritdoc/>
        public void Dispose() => Handle.Dispose();

        /// <summary>
        /// Lets a token stop the engine until this is disposed. It allocates only if the token can be cancelled.
        /// </summary>
        internal readonly struct Watch : IDisposable
        {
            private readonly Handle engine;
            private readonly Handle? cancellation;
            private readonly CancellationTokenRegistration registration;

            public Watch(BakeEngine watcher, CancellationToken token)
            {
                (engine, cancellation, registration) = (watcher.Handle, null, default);
                if (!token.CanBeCanceled) return;
                Native.Check(Native.isohull_cancellation_create(out IntPtr made));
                cancellation = new Handle(made, Native.isohull_cancellation_destroy);
                var monitor = new NativeMonitor { Size = sizeof(NativeMonitor), Cancellation = made };
                Native.Check(Native.isohull_engine_set_monitor(engine, &monitor));
                registration = token.Register(
                    state => Native.Check(Native.isohull_cancellation_request((Handle)state!)), cancellation);
            }

            public void Dispose()
            {
                if (cancellation == null) return;
                registration.Dispose();
                cancellation.Dispose();
                Native.Check(Native.isohull_engine_set_monitor(engine, null));
            }
        }
    }

    #endregion

    #region Edits

    /// <summary>The kinds of brush.</summary>
    public enum BrushShape
    {
        /// <summary>A centre and a radius.</summary>
        Circle,
        /// <summary>Two ends and a radius.</summary>
        Capsule,
        /// <summary>3 to 4,096 points.</summary>
        Polygon,
        /// <summary>A small picture.</summary>
        Stamp,
        /// <summary>Whole pixels. It is decoded as a stamp.</summary>
        Rectangle,
    }

    /// <summary>The shape of an edit. It is rounded to 1/256 px, and does the same on every machine.</summary>
    public readonly struct Brush
    {
        internal Brush(BrushShape shape, PixelPoint at, PixelPoint to = default, double radius = 0,
                       ReadOnlyMemory<PixelPoint> points = default, ReadOnlyMemory<byte> samples = default, int width = 0) =>
            (Shape, At, To, Radius, Points, Samples, Width) = (shape, at, to, radius, points, samples, width);

        /// <summary>Its kind.</summary>
        public BrushShape Shape { get; }
        /// <summary>The centre, a capsule's first end, or the top left corner of a stamp or a rectangle.</summary>
        public PixelPoint At { get; }
        /// <summary>A capsule's other end, or a rectangle's bottom right corner.</summary>
        public PixelPoint To { get; }
        /// <summary>Of a circle or a capsule.</summary>
        public double Radius { get; }
        /// <summary>Of a polygon.</summary>
        public ReadOnlyMemory<PixelPoint> Points { get; }
        /// <summary>Of a stamp, row by row.</summary>
        public ReadOnlyMemory<byte> Samples { get; }
        /// <summary>Of a stamp.</summary>
        public int Width { get; }

        /// <summary>A circle.</summary>
        public static Brush Circle(PixelPoint centre, double radius) => new Brush(BrushShape.Circle, centre, radius: radius);
        /// <summary>All that lies within a radius of a segment.</summary>
        public static Brush Capsule(PixelPoint from, PixelPoint to, double radius) =>
            new Brush(BrushShape.Capsule, from, to, radius);
        /// <summary>A polygon, in either direction. It refers to the points, and does not copy them.</summary>
        public static Brush Polygon(ReadOnlyMemory<PixelPoint> points) =>
            new Brush(BrushShape.Polygon, default, points: points);

        /// <summary>Exactly these pixels, with hard edges, for blocks and crates.</summary>
        public static Brush Rectangle(PixelRect area) =>
            new Brush(BrushShape.Rectangle, (area.X, area.Y), ((double)area.X + area.Width, (double)area.Y + area.Height));

        /// <summary>A picture whose samples over 127.5 are the shape. It refers to them, and does not copy them.</summary>
        public static Brush Stamp(ReadOnlyMemory<byte> samples, int width, PixelPoint topLeft) =>
            width > 0 && samples.Length % width == 0
                ? new Brush(BrushShape.Stamp, topLeft, samples: samples, width: width)
                : throw new ArgumentException("A stamp needs whole rows, at least 1 px wide.", nameof(width));
    }

    /// <summary>Carves or fills the ground.</summary>
    public readonly unsafe struct Edit
    {
        private Edit(bool isFill, Brush brush, byte material, ReadOnlyMemory<byte> spared) =>
            (IsFill, Brush, Material, Spared) = (isFill, brush, material, spared);

        /// <summary>False for a carve.</summary>
        public bool IsFill { get; }
        /// <summary>Its shape.</summary>
        public Brush Brush { get; }
        /// <summary>What a fill makes new ground of.</summary>
        public byte Material { get; }
        /// <summary>Materials that a carve leaves alone.</summary>
        public ReadOnlyMemory<byte> Spared { get; }

        /// <summary>Removes ground.</summary>
        public static Edit Carve(Brush brush, ReadOnlyMemory<byte> spared = default) => new Edit(false, brush, 0, spared);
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
            var brush = new Brush(edit->Shape, edit->At, edit->To, edit->Radius,
                                  Native.ToArray<PixelPoint>(edit->Points, edit->PointCount),
                                  Native.ToArray<byte>(stamp.Samples, stamp.Width * stamp.Height), stamp.Width);
            return new Edit(
                edit->Operation != 0, brush, (byte)edit->Material, Native.ToArray<byte>(edit->Spared, edit->SparedCount));
        }

        private int EncodeOrMeasure(Span<byte> room)
        {
            NativeField stamp;
            using var pinned = new Pinned(this, &stamp);
            fixed (byte* bytes = room)
            {
                Native.Check(Native.isohull_edit_encode(pinned.Value, bytes, (nuint)room.Length, out nuint length));
                return checked((int)length);
            }
        }

        /// <summary>The native form, whose arrays stay in place until this is disposed.</summary>
        internal struct Pinned : IDisposable
        {
            public readonly NativeEdit Value;
            private MemoryHandle points, samples, spared;

            public Pinned(in Edit edit, NativeField* stamp)
            {
                Brush brush = edit.Brush;
                (points, samples, spared) = (brush.Points.Pin(), brush.Samples.Pin(), edit.Spared.Pin());
                int rows = brush.Width > 0 ? brush.Samples.Length / brush.Width : 0;
                *stamp = new NativeField
                {
                    Size = sizeof(NativeField),
                    Samples = samples.Pointer,
                    Width = brush.Width,
                    Height = rows,
                };
                Value = new NativeEdit
                {
                    Size = sizeof(NativeEdit),
                    Operation = Native.Flag(edit.IsFill),
                    Shape = brush.Shape,
                    Material = edit.Material,
                    At = brush.At,
                    To = brush.To,
                    Radius = brush.Radius,
                    Points = points.Pointer,
                    Stamp = stamp,
                    Spared = spared.Pointer,
                    PointCount = brush.Points.Length,
                    SparedCount = edit.Spared.Length,
                };
            }

            public void Dispose()
            {
                points.Dispose();
                samples.Dispose();
                spared.Dispose();
            }
        }
    }

    /// <summary>What an edit did, counted as samples that changed side.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public unsafe struct EditReport
    {
        private const int MaterialCount = 256;

        internal int Size;
        /// <summary>Holds every sample that changed at all. Its size is 0 if none did.</summary>
        public readonly PixelRect Changed;
        /// <summary>The area that became solid.</summary>
        public readonly long Added;
        private fixed long removed[MaterialCount];

        /// <summary>The area of one material that became empty.</summary>
        public readonly long RemovedOf(byte material) => removed[material];

        /// <summary>The area that became empty.</summary>
        public readonly long Removed
        {
            get
            {
                long sum = 0;
                for (int material = 0; material < MaterialCount; ++material) sum += removed[material];
                return sum;
            }
        }
    }

    #endregion

    #region Queries

    /// <summary>Where a query met the surface.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct Hit
    {
        /// <summary>The <see cref="Shape"/> or <see cref="Polygon"/> of a hit that has none.</summary>
        public const ulong NoShape = ulong.MaxValue;

        internal int Size;
        internal readonly int Found;
        /// <summary>On the surface.</summary>
        public readonly PixelPoint Point;
        /// <summary>Unit, out of the solid.</summary>
        public readonly PixelPoint Normal;
        /// <summary>Of the way from a cast's start to its end.</summary>
        public readonly double Fraction;
        /// <summary>How far a cast got, or how far the surface is. It is negative from inside the ground.</summary>
        public readonly double Distance;
        /// <summary>
        /// In a world, the id of the chain or else the polygon. In a bake, the index of the chain or else the contour.
        /// </summary>
        public readonly ulong Shape;
        /// <summary>The id or the index of the polygon behind the surface.</summary>
        public readonly ulong Polygon;
        /// <summary>Its tile.</summary>
        public readonly int Column, Row;
        /// <summary>Of the ground there.</summary>
        public readonly int Material;
    }

    /// <summary>
    /// The surface of a world as of its latest commit, or of a bake. Any number of threads may ask at once.
    /// </summary>
    public unsafe class Surface : IDisposable
    {
        private readonly Handle surface;

        /// <summary>Indexes a bake that has chains or contours. It copies what it needs.</summary>
        public Surface(Shapes baked)
        {
            Native.Check(Native.isohull_surface_create(baked.Handle, out IntPtr made));
            surface = new Handle(made, Native.isohull_surface_destroy);
        }

        private protected Surface(Handle surface) => this.surface = surface;

        /// <summary>Finds where the segment first passes from empty to solid.</summary>
        public bool RayCast(PixelPoint from, PixelPoint to, out Hit hit)
        {
            hit = new Hit { Size = sizeof(Hit) };
            return Native.IsTrue(Native.isohull_surface_ray_cast(surface, &from, &to, ref hit), hit.Found);
        }

        /// <summary>Finds where a moving circle first touches the surface.</summary>
        public bool CircleCast(PixelPoint from, PixelPoint to, double radius, out Hit hit)
        {
            hit = new Hit { Size = sizeof(Hit) };
            return Native.IsTrue(Native.isohull_surface_circle_cast(surface, &from, &to, radius, ref hit), hit.Found);
        }

        /// <summary>Finds the nearest point of the surface.</summary>
        public bool NearestSurface(PixelPoint point, out Hit hit, double maxDistance = double.PositiveInfinity)
        {
            hit = new Hit { Size = sizeof(Hit) };
            return Native.IsTrue(Native.isohull_surface_nearest(surface, &point, maxDistance, ref hit), hit.Found);
        }

        /// <summary>Finds the first floor straight down, towards greater y.</summary>
        public bool GroundBelow(PixelPoint point, out Hit hit, double maxDistance = double.PositiveInfinity)
        {
            hit = new Hit { Size = sizeof(Hit) };
            return Native.IsTrue(Native.isohull_surface_ground_below(surface, &point, maxDistance, ref hit), hit.Found);
        }

        /// <summary>Whether the point is on the solid side of the outline.</summary>
        public bool IsInsideShapes(PixelPoint point) =>
            Native.IsTrue(Native.isohull_surface_is_inside(surface, &point, out int answer), answer);

        /// <summary>Whether the circle touches the ground, or lies in it.</summary>
        public bool OverlapsCircle(PixelPoint centre, double radius) =>
            Native.IsTrue(Native.isohull_surface_overlaps_circle(surface, &centre, radius, out int answer), answer);

        /// <summary>The same for a box that is turned about its centre.</summary>
        public bool OverlapsBox(PixelPoint centre, PixelPoint halfSize, double angle = 0) =>
            Native.IsTrue(Native.isohull_surface_overlaps_box(surface, &centre, &halfSize, angle, out int answer), answer);

        /// <inheritdoc/>
        public virtual void Dispose()
        {
            surface.Dispose();
            GC.SuppressFinalize(this);
        }
    }

    #endregion

    #region Worlds

    /// <summary>
    /// Writes every sample of an area, row by row, and any materials that are not 0. A sample may depend only on its place.
    /// </summary>
    public delegate void FillArea(PixelRect area, Span<byte> samples, Span<byte> materials);

    /// <summary>The settings of the built-in generator. Sizes run from 32 to 65,536 px.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public unsafe struct Noise
    {
        internal int Size;
        /// <summary>The y about which the ground's surface lies.</summary>
        public int Surface;
        /// <summary>Roughly how far hills reach above and below it, and how wide they are.</summary>
        public int HillHeight, HillSize;
        /// <summary>How open the ground is, from 0 to 100, and how large caves are.</summary>
        public int Caves, CaveSize;
        /// <summary>How full of floating islands the sky is, from 0 to 100, and how large they are.</summary>
        public int Islands, IslandSize;

        /// <summary>"mixed", "hills", "caves" or "islands", laid out for a world from y = 0 to that height.</summary>
        public static Noise Preset(string name, int height)
        {
            var noise = new Noise { Size = sizeof(Noise) };
            fixed (byte* text = Encoding.UTF8.GetBytes(name + "\0"))
                Native.Check(Native.isohull_noise_preset(text, height, &noise));
            return noise;
        }
    }

    /// <summary>A state that its world can return to.</summary>
    public sealed class Snapshot : IDisposable
    {
        internal readonly Handle Handle = new Handle(IntPtr.Zero, Native.isohull_snapshot_destroy);

        internal Snapshot() { }

        /// <inheritdoc/>
        public void Dispose() => Handle.Dispose();
    }

    /// <summary>
    /// A commit that can run off the game's thread. Disposing it unfinished gives its work back to the world.
    /// </summary>
    public sealed class PendingCommit : IDisposable
    {
        internal readonly Handle Handle;

        internal PendingCommit(IntPtr made) => Handle = new Handle(made, Native.isohull_commit_destroy);

        /// <summary>Does the work, on any thread. The world may be edited, queried or disposed meanwhile.</summary>
        public void Run(BakeEngine engine, CancellationToken cancellation = default)
        {
            using var watch = new BakeEngine.Watch(engine, cancellation);
            Native.Check(Native.isohull_commit_run(Handle, engine.Handle));
        }

        /// <inheritdoc/>
        public void Dispose() => Handle.Dispose();
    }

    /// <summary>
    /// A large, destructible field whose shapes are kept up to date. It has none until its first commit. Queries may run on
    /// several threads at once, and any other call needs the world to itself.
    /// </summary>
    public sealed unsafe class World : Surface
    {
        private readonly Handle handle;
        private readonly OwnGenerator? generator;
        private readonly NativeOptions options;

        private World(Handle handle, OwnGenerator? generator = null) : base(SurfaceOf(handle))
        {
            (this.handle, this.generator) = (handle, generator);
            var filledIn = new NativeOptions { Size = sizeof(NativeOptions) };
            Native.Check(Native.isohull_world_options(handle, out PixelRect bounds, &filledIn));
            (Bounds, options) = (bounds, filledIn);
        }

        /// <summary>Where it has samples.</summary>
        public PixelRect Bounds { get; }

        /// <summary>Gives a copy of its options, with the defaults filled in.</summary>
        public Options GetOptions() => new Options { Values = options };

        /// <summary>Copies a field of bytes, and optionally its materials. All of it is loaded, at (0, 0).</summary>
        public static World FromField(Field samples, Options? options = null, Field materials = default)
        {
            NativeOptions values = Options.OrDefault(options);
            fixed (byte* sampleBytes = samples.Bytes, materialBytes = materials.Bytes)
            {
                NativeField field = samples.ToNative(sampleBytes), kinds = materials.ToNative(materialBytes);
                Native.Check(
                    Native.isohull_world_from_field(&field, materials.Exists ? &kinds : null, &values, out IntPtr made));
                return new World(new Handle(made, Native.isohull_world_destroy));
            }
        }

        /// <summary>
        /// Starts with nothing loaded, and every tile empty. The bounds' corner is a multiple of the tile size.
        /// </summary>
        public static World Blank(PixelRect bounds, Options? options = null) =>
            new World(new Handle(FromGenerator(bounds, options, null), Native.isohull_world_destroy));

        /// <summary>Starts with nothing loaded, and makes its tiles from noise that is the same on every machine.</summary>
        public static World Generate(PixelRect bounds, ulong seed, Noise noise, Options? options = null)
        {
            noise.Size = sizeof(Noise);
            var generator = new NativeGenerator { Size = sizeof(NativeGenerator), Seed = seed, Noise = &noise };
            return new World(new Handle(FromGenerator(bounds, options, &generator), Native.isohull_world_destroy));
        }

        /// <summary>
        /// The same with a generator of your own. What it throws comes out of the call that needed the tile.
        /// </summary>
        public static World Generate(PixelRect bounds, FillArea fill, Options? options = null)
        {
            var own = new OwnGenerator(fill ?? throw new ArgumentNullException(nameof(fill)));
            byte emptyName = 0;
            var generator = new NativeGenerator
            {
                Size = sizeof(NativeGenerator),
                Name = &emptyName,
                Fill = OwnGenerator.Entry,
                User = own.Address,
            };
            return new World(new Handle(FromGenerator(bounds, options, &generator), Native.isohull_world_destroy), own);
        }

        /// <summary>Loads what the shapes in the area need.</summary>
        public void Load(PixelRect area) => Check(Native.isohull_world_load(handle, &area));

        /// <summary>
        /// Unloads all that the shapes in these areas do not need. Edited tiles stay in memory, out of sight.
        /// </summary>
        public void UnloadExcept(ReadOnlySpan<PixelRect> areas)
        {
            fixed (PixelRect* first = areas) Check(Native.isohull_world_unload_except(handle, first, (nuint)areas.Length));
        }

        /// <summary>Changes the samples. The shapes follow at the next commit.</summary>
        public EditReport Apply(in Edit edit)
        {
            NativeField stamp;
            using var pinned = new Edit.Pinned(edit, &stamp);
            var report = new EditReport { Size = sizeof(EditReport) };
            Check(Native.isohull_world_edit(handle, pinned.Value, &report));
            return report;
        }

        /// <summary>
        /// Replaces the samples from (x, y) on with a field of bytes, and the materials too if some are given.
        /// </summary>
        public void Write(int x, int y, Field samples, Field materials = default)
        {
            fixed (byte* sampleBytes = samples.Bytes, materialBytes = materials.Bytes)
            {
                NativeField field = samples.ToNative(sampleBytes), kinds = materials.ToNative(materialBytes);
                if (materials.Exists) field.Materials = &kinds;
                Check(Native.isohull_world_write(handle, x, y, &field));
            }
        }

        /// <summary>Copies out a loaded area, row by row, with its materials unless that span is empty.</summary>
        public void Read(PixelRect area, Span<byte> samples, Span<byte> materials = default)
        {
            int room = materials.IsEmpty ? samples.Length : Math.Min(samples.Length, materials.Length);
            fixed (byte* sampleBytes = samples, materialBytes = materials)
                Check(Native.isohull_world_read(handle, &area, sampleBytes, materialBytes, (nuint)room));
        }

        /// <summary>
        /// Rebuilds the shapes of changed tiles, at most that many unless it is 0, and lists what changed.
        /// </summary>
        public void Commit(BakeEngine engine, Shapes changes, int maxTiles = 0) =>
            changes.Refresh(Native.isohull_world_commit(handle, engine.Handle, TileLimit(maxTiles), changes.Handle));

        /// <summary>Starts a commit of the edits so far, to be run on another thread. A world has one at a time.</summary>
        public PendingCommit StartCommit(int maxTiles = 0)
        {
            Check(Native.isohull_world_start_commit(handle, TileLimit(maxTiles), out IntPtr made));
            return new PendingCommit(made);
        }

        /// <summary>Shows the shapes of a commit that has run, and lists what changed.</summary>
        public void FinishCommit(PendingCommit commit, Shapes changes) =>
            changes.Refresh(Native.isohull_world_finish_commit(handle, commit.Handle, changes.Handle));

        /// <summary>Whether every tile that the area touches has been loaded and committed.</summary>
        public bool IsCommitted(PixelRect area) =>
            Native.IsTrue(Native.isohull_world_is_committed(handle, &area, out int answer), answer);

        /// <summary>Lists the shapes of the tiles that the area touches, as changes that add them.</summary>
        public void GetShapesIn(PixelRect area, Shapes shapes) =>
            shapes.Refresh(Native.isohull_world_shapes_in(handle, &area, shapes.Handle));

        /// <summary>Copies all shapes, as a bake.</summary>
        public void GetGeometry(Shapes shapes) => shapes.Refresh(Native.isohull_world_geometry(handle, shapes.Handle));

        /// <summary>
        /// Remembers the samples as they are now. To allocate nothing, pass an earlier snapshot to overwrite.
        /// </summary>
        public Snapshot TakeSnapshot(Snapshot? reused = null)
        {
            Snapshot snapshot = reused ?? new Snapshot();
            Check(Native.isohull_world_snapshot(handle, out IntPtr made));
            snapshot.Handle.Replace(made);
            return snapshot;
        }

        /// <summary>Returns to a snapshot. It is an edit like any other.</summary>
        public void Restore(Snapshot snapshot) => Check(Native.isohull_world_restore(handle, snapshot.Handle));

        /// <summary>
        /// A digest of the samples and materials of the tiles that an area touches, or of all that are loaded.
        /// </summary>
        public ulong StateHash(PixelRect? area = null)
        {
            PixelRect rect = area.GetValueOrDefault();
            Check(Native.isohull_world_state_hash(handle, area.HasValue ? &rect : null, out ulong hash));
            return hash;
        }

        /// <summary>A loaded tile as portable bytes with a checksum.</summary>
        public byte[] EncodeTile(TileCoord tile)
        {
            using Handle copy = NewTile();
            Check(Native.isohull_world_tile(handle, tile.Column, tile.Row, copy));
            Native.Check(Native.isohull_tile_encode(copy, null, 0, out nuint length));
            var bytes = new byte[(int)length];
            fixed (byte* first = bytes) Native.Check(Native.isohull_tile_encode(copy, first, length, out length));
            return bytes;
        }

        /// <summary>Replaces a tile with such bytes. It is an edit like any other.</summary>
        public void DecodeTile(TileCoord tile, ReadOnlySpan<byte> bytes)
        {
            using Handle decoded = NewTile();
            fixed (byte* first = bytes) Native.Check(Native.isohull_tile_decode(decoded, first, (nuint)bytes.Length));
            IntPtr address = decoded.DangerousGetHandle();
            Check(Native.isohull_world_set_tiles(handle, &tile, &address, 1));
        }

        /// <summary>
        /// The material of the sample there, as edited so far. It is null where that is empty or not loaded.
        /// </summary>
        public byte? MaterialAt(PixelPoint point)
        {
            Check(Native.isohull_world_ground_at(handle, point.X, point.Y, out int ground));
            return ground >= 0 ? (byte)ground : null;
        }

        /// <summary>Finds the point itself if it is empty, or else the nearest centre of an empty sample.</summary>
        public bool NearestEmpty(PixelPoint from, double maxDistance, out PixelPoint point)
        {
            point = default;
            return Native.IsTrue(
                Native.isohull_world_nearest_empty(handle, &from, maxDistance, out int found, ref point), found);
        }

        /// <summary>
        /// Finds the shortest move that takes a body clear of the ground. The body is all within a radius of a convex
        /// polygon: with one point it is a circle, and with two a capsule.
        /// </summary>
        public bool NearestRoom(ReadOnlySpan<PixelPoint> points, double radius, double maxDistance, out PixelPoint move)
        {
            move = default;
            fixed (PixelPoint* first = points)
            {
                var body = new NativeRoundedPolygon { Radius = radius, Points = first, Count = (nuint)points.Length };
                return Native.IsTrue(
                    Native.isohull_world_nearest_room(handle, &body, 1, maxDistance, out int found, ref move), found);
            }
        }

        /// <summary>
        /// Takes out the ground that the edits since the snapshot have cut off. Loose ground that is over the anchors'
        /// limits stays, and is added to <paramref name="tooLarge"/>. It allocates only for what it finds.
        /// </summary>
        public Debris[] CutSevered(
            BakeEngine engine, Snapshot before, Anchors? anchors = null, List<LargePiece>? tooLarge = null)
        {
            anchors ??= Anchors.Usual;
            NativeDebrisList* list;
            fixed (byte* materials = anchors.Materials.Span)
            {
                NativeAnchors holds = anchors.ToNative(materials);
                Check(Native.isohull_world_cut_severed(handle, engine.Handle, before.Handle, &holds, &list));
            }
            return Debris.Take(list, tooLarge);
        }

        /// <summary>
        /// The same for all ground in or beside the area that no anchor holds, even if no edit has touched it.
        /// </summary>
        public Debris[] CutIslands(BakeEngine engine, PixelRect area, Anchors? anchors = null)
        {
            anchors ??= Anchors.Usual;
            NativeDebrisList* list;
            fixed (byte* materials = anchors.Materials.Span)
            {
                NativeAnchors holds = anchors.ToNative(materials);
                Check(Native.isohull_world_cut_islands(handle, engine.Handle, &area, 1, &holds, &list));
            }
            return Debris.Take(list);
        }

        /// <summary>Makes debris part of the ground again, at its place.</summary>
        public EditReport Stamp(Debris debris)
        {
            var report = new EditReport { Size = sizeof(EditReport) };
            Check(Native.isohull_world_stamp(handle, debris.Handle, &report));
            return report;
        }

        /// <inheritdoc/>
        public override void Dispose()
        {
            base.Dispose();
            handle.Dispose();
        }

        private static IntPtr FromGenerator(PixelRect bounds, Options? options, NativeGenerator* generator)
        {
            NativeOptions values = Options.OrDefault(options);
            IntPtr source = IntPtr.Zero;
            if (generator != null)
                Native.Check(Native.isohull_source_from_generator(generator, &bounds, &values, out source));
            ErrorCode outcome = Native.isohull_world_from_source(&bounds, &values, source, out IntPtr made);
            Native.isohull_source_destroy(source);
            Native.Check(outcome);
            return made;
        }

        /// <summary>The world lends it, and so is not released before it is.</summary>
        private static Handle SurfaceOf(Handle world)
        {
            Native.Check(Native.isohull_world_surface(world, out IntPtr lent));
            bool isHeld = false;
            world.DangerousAddRef(ref isHeld);
            return new Handle(lent, _ => world.DangerousRelease());
        }

        private static Handle NewTile()
        {
            Native.Check(Native.isohull_tile_create(out IntPtr made));
            return new Handle(made, Native.isohull_tile_destroy);
        }

        private static nuint TileLimit(int maxTiles) =>
            maxTiles >= 0 ? (nuint)maxTiles : throw new ArgumentOutOfRangeException(nameof(maxTiles));

        /// <summary>For calls that may run the generator. Using it afterwards also keeps it alive until then.</summary>
        private void Check(ErrorCode outcome)
        {
            generator?.RethrowAnyFailure();
            Native.Check(outcome);
        }
    }

    #endregion

    #region Debris

    /// <summary>What holds ground in place. Ground that touches a tile which is not loaded is always held.</summary>
    public sealed unsafe class Anchors
    {
        internal static readonly Anchors Usual = new Anchors();
        private NativeAnchors values;

        /// <summary>The defaults: every edge of the world but the top.</summary>
        public Anchors()
        {
            fixed (NativeAnchors* native = &values) Native.isohull_anchors_init(native, (nuint)sizeof(NativeAnchors));
        }

        /// <summary>Whether this edge of the world holds ground.</summary>
        public bool LeftEdge { get => values.LeftEdge != 0; set => values.LeftEdge = Native.Flag(value); }
        /// <inheritdoc cref="LeftEdge"/>
        public bool RightEdge { get => values.RightEdge != 0; set => values.RightEdge = Native.Flag(value); }
        /// <inheritdoc cref="LeftEdge"/>
        public bool TopEdge { get => values.TopEdge != 0; set => values.TopEdge = Native.Flag(value); }
        /// <inheritdoc cref="LeftEdge"/>
        public bool BottomEdge { get => values.BottomEdge != 0; set => values.BottomEdge = Native.Flag(value); }
        /// <summary>Materials that hold ground.</summary>
        public ReadOnlyMemory<byte> Materials { get; set; }
        /// <summary>Connected ground of more samples than this stays.</summary>
        public ulong MaxArea { get => values.MaxArea; set => values.MaxArea = value; }
        /// <summary>So does ground that is wider or taller than this, 1 to 16,384.</summary>
        public int MaxSide { get => values.MaxSide; set => values.MaxSide = value; }

        internal NativeAnchors ToNative(byte* pinnedMaterials)
        {
            NativeAnchors native = values;
            native.Materials = pinnedMaterials;
            native.MaterialCount = (nuint)Materials.Length;
            return native;
        }
    }

    /// <summary>Ground that has come loose, but stays because it is over the anchors' limits.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public readonly struct LargePiece
    {
        /// <summary>The box round it.</summary>
        public readonly PixelRect Bounds;
        /// <summary>In samples.</summary>
        public readonly long Area;
    }

    /// <summary>Where debris is, and how it moves.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct DebrisState
    {
        internal int Size;
        private int isAsleep;
        /// <summary>Of its centroid in the world. It starts as the place that it was cut from.</summary>
        public PixelPoint Position;
        /// <summary>How far it has turned.</summary>
        public double Angle;
        /// <summary>In pixels a second.</summary>
        public PixelPoint Velocity;
        /// <summary>In radians a second.</summary>
        public double Spin;
        /// <summary>The game's own number.</summary>
        public ulong Tag;

        /// <summary>Whether its body sleeps.</summary>
        public bool IsAsleep { readonly get => isAsleep != 0; set => isAsleep = Native.Flag(value); }
    }

    /// <summary>
    /// One connected piece of loose ground. Its samples and shapes never change, and are in its own pixels.
    /// </summary>
    public sealed unsafe class Debris : IDisposable
    {
        internal readonly Handle Handle;
        private readonly NativeDebrisInfo info;

        private Debris(IntPtr made)
        {
            Handle = new Handle(made, Native.isohull_debris_destroy);
            var measured = new NativeDebrisInfo { Size = sizeof(NativeDebrisInfo) };
            NativeField samples = new NativeField { Size = sizeof(NativeField) }, materials = samples;
            Native.Check(Native.isohull_debris_info(Handle, &measured));
            Native.Check(Native.isohull_debris_fields(Handle, &samples, &materials));
            (info, Width, Height) = (measured, samples.Width, samples.Height);
        }

        /// <summary>Of its samples, which have an empty border.</summary>
        public int Width { get; }
        /// <inheritdoc cref="Width"/>
        public int Height { get; }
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
                var state = new DebrisState { Size = sizeof(DebrisState) };
                Native.Check(Native.isohull_debris_state(Handle, &state));
                return state;
            }
            set
            {
                value.Size = sizeof(DebrisState);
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

        /// <summary>Where a point in its own pixels is in the world.</summary>
        public PixelPoint ToWorld(PixelPoint local)
        {
            Native.Check(Native.isohull_debris_to_world(Handle, &local, out PixelPoint placed));
            return placed;
        }

        /// <summary>Applies a carve that is placed in the world's pixels, and gives what remains as new pieces.</summary>
        public Debris[] Carve(BakeEngine engine, in Edit edit, out EditReport report)
        {
            NativeField stamp;
            NativeDebrisList* list;
            using var pinned = new Edit.Pinned(edit, &stamp);
            var done = new EditReport { Size = sizeof(EditReport) };
            Native.Check(Native.isohull_debris_carve(Handle, engine.Handle, pinned.Value, &done, &list));
            report = done;
            return Take(list);
        }

        /// <summary>Portable bytes with a checksum, which hold its state too.</summary>
        public byte[] Encode()
        {
            NativeBytes* bytes;
            Native.Check(Native.isohull_debris_encode(Handle, &bytes));
            using var result = new Result(bytes);
            return Native.ToArray<byte>(bytes->Data, checked((int)bytes->Length));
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
            Debris[] pieces = list->Count == 0 ? Array.Empty<Debris>() : new Debris[(int)list->Count];
            for (int index = 0; index < pieces.Length; ++index)
            {
                Native.Check(Native.isohull_debris_copy(list->Pieces[index], out IntPtr made));
                pieces[index] = new Debris(made);
            }
            return pieces;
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

    #endregion

    #region The native library

    /// <summary>
    /// Owns a native handle. It is made from a plain pointer, never by the marshaller, whose reflection a linker
    /// could break.
    /// </summary>
    internal sealed class Handle : SafeHandle
    {
        private readonly Action<IntPtr> destroy;

        public Handle(IntPtr made, Action<IntPtr> destroy) : base(IntPtr.Zero, ownsHandle: true)
        {
            this.destroy = destroy;
            SetHandle(made);
        }

        public override bool IsInvalid => handle == IntPtr.Zero;

        public void Replace(IntPtr made)
        {
            if (IsClosed)
            {
                destroy(made);
                throw new ObjectDisposedException(null);
            }
            destroy(handle);
            SetHandle(made);
        }

        protected override bool ReleaseHandle()
        {
            destroy(handle);
            return true;
        }
    }

    /// <summary>Frees a result of the native library at the end of a scope.</summary>
    internal readonly unsafe struct Result : IDisposable
    {
        private readonly void* result;

        public Result(void* result) => this.result = result;

        public void Dispose() => Native.isohull_free(result);
    }

    /// <summary>IL2CPP and Mono's ahead-of-time compiler know this attribute by its name.</summary>
    [AttributeUsage(AttributeTargets.Method)]
    internal sealed class MonoPInvokeCallbackAttribute : Attribute
    {
        public MonoPInvokeCallbackAttribute(Type type) => Type = type;

        public Type Type { get; }
    }

    /// <summary>
    /// Lets native code call a delegate, through a static method that no exception leaves. Its world keeps it alive.
    /// </summary>
    internal sealed unsafe class OwnGenerator
    {
        [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
        private delegate int NativeFill(IntPtr user, PixelRect* area, byte* samples, byte* materials);

        private static readonly NativeFill KeptAlive = Run;
        public static readonly IntPtr Entry = Marshal.GetFunctionPointerForDelegate(KeptAlive);

        private readonly FillArea fill;
        private GCHandle self;
        private ExceptionDispatchInfo? failure;

        public OwnGenerator(FillArea fill) => (this.fill, self) = (fill, GCHandle.Alloc(this, GCHandleType.Weak));

        ~OwnGenerator() => self.Free();

        public IntPtr Address => GCHandle.ToIntPtr(self);

        public void RethrowAnyFailure() => Interlocked.Exchange(ref failure, null)?.Throw();

        [MonoPInvokeCallback(typeof(NativeFill))]
        private static int Run(IntPtr user, PixelRect* area, byte* samples, byte* materials)
        {
            if (!(GCHandle.FromIntPtr(user).Target is OwnGenerator generator)) return 1;
            try
            {
                int count = area->Width * area->Height;
                generator.fill(*area, new Span<byte>(samples, count), new Span<byte>(materials, count));
                return 0;
            }
            catch (Exception exception)
            {
                generator.failure = ExceptionDispatchInfo.Capture(exception);
                return 1;
            }
        }
    }

    [StructLayout(LayoutKind.Sequential)]
    internal unsafe struct NativeField
    {
        public int Size, Type;
        public void* Samples;
        public int Width, Height;
        public long RowStride, SampleStride;
        public NativeField* Materials;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal struct NativeOptions
    {
        public int Size;
        public double Level;
        public int Invert;
        public double Epsilon, MinArea;
        public Emit Emit;
        public int PerTile, Tile, MaxVertices;
        public double PixelsPerMeter;
        public int MaxChainVertices;
        public OutlineStyle Outline;
        public int WithMaterials, MaxPoints;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal unsafe struct NativeView
    {
        public int Size;
        public void* Points, EdgeMaterials;
        public uint PointCount, EdgeMaterialCount;
        public void* Contours, Polygons, PolygonMaterials, Chains;
        public uint ContourCount, PolygonCount, ChainCount;
        public void* Meshes, MeshPositions, MeshIndices;
        public uint MeshCount, MeshPositionCount, MeshIndexCount;
        public void* Removed, Redraw, RedrawTiles;
        public uint RemovedCount, RedrawCount, TilesLeft;
        public ulong FromVersion, ToVersion, Hash;
        public long DroppedShapes;
        public double DroppedArea;
        public ulong RingsOverMaxPoints;
        public PixelRect Area;
        public int Width, Height;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal struct NativeEngineOptions
    {
        public int Size, Threads, Isa, Profile;
        public IntPtr RunJobs, User;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal struct NativeMonitor
    {
        public int Size;
        public IntPtr Cancellation, OnProgress, User;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal unsafe struct NativeEdit
    {
        public int Size, Operation;
        public BrushShape Shape;
        public int Material;
        public PixelPoint At, To;
        public double Radius;
        public void* Points;
        public int PointCount;
        public NativeField* Stamp;
        public void* Spared;
        public int SparedCount;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal unsafe struct NativeGenerator
    {
        public int Size, Isa;
        public ulong Seed;
        public byte* Name;
        public IntPtr Fill, User;
        public Noise* Noise;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal unsafe struct NativeRoundedPolygon
    {
        public double Radius;
        public PixelPoint* Points;
        public nuint Count;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal unsafe struct NativeAnchors
    {
        public int Size, MaxSide;
        public ulong MaxArea;
        public int LeftEdge, RightEdge, TopEdge, BottomEdge;
        public byte* Materials;
        public nuint MaterialCount;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal unsafe struct NativeDebrisList
    {
        public IntPtr* Pieces;
        public nuint Count;
        public LargePiece* TooLarge;
        public nuint TooLargeCount;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal struct NativeDebrisInfo
    {
        public int Size, HullCount;
        public PixelPoint Centroid;
        public double Area, Inertia;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal unsafe struct NativeBytes
    {
        public byte* Data;
        public nuint Length;
    }

    /// <summary>The functions of isohull.h, whose comments give their contracts.</summary>
    internal static unsafe class Native
    {
#if (UNITY_IOS || UNITY_WEBGL) && !UNITY_EDITOR
        private const string Library = "__Internal";
#else
        private const string Library = "isohull_c";
#endif
        private const CallingConvention Cdecl = CallingConvention.Cdecl;

        public static void Check(ErrorCode outcome)
        {
            if (outcome == ErrorCode.None) return;
            string message = Marshal.PtrToStringUTF8(isohull_error()) ?? "";
            if (outcome == ErrorCode.Cancelled) throw new OperationCanceledException(message);
            throw new IsohullException(outcome, message);
        }

        public static bool IsTrue(ErrorCode outcome, int answer)
        {
            Check(outcome);
            return answer != 0;
        }

        public static int Flag(bool value) => value ? 1 : 0;

        public static T[] ToArray<T>(void* first, int count) where T : unmanaged =>
            count == 0 ? Array.Empty<T>() : new ReadOnlySpan<T>(first, count).ToArray();

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern IntPtr isohull_error();
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern void isohull_free(void* result);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern void isohull_options_init(NativeOptions* options, nuint size);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern void isohull_options_init_for_sprites(NativeOptions* options, nuint size);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern ErrorCode isohull_shapes_create(out IntPtr shapes);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern void isohull_shapes_destroy(IntPtr shapes);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern ErrorCode isohull_shapes_view(Handle shapes, NativeView* view);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern ErrorCode isohull_polygon_meters(Handle shapes, int index, int yUp, float* xy, nuint room);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern ErrorCode isohull_chain_meters(Handle shapes, int index, int yUp, float* xy, nuint room);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern ErrorCode isohull_engine_create(NativeEngineOptions* options, out IntPtr engine);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern void isohull_engine_destroy(IntPtr engine);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern ErrorCode isohull_engine_set_monitor(Handle engine, NativeMonitor* monitor);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern ErrorCode isohull_cancellation_create(out IntPtr cancellation);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern ErrorCode isohull_cancellation_request(Handle cancellation);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern void isohull_cancellation_destroy(IntPtr cancellation);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern ErrorCode isohull_bake(
            Handle engine, NativeField* field, NativeOptions* options, Handle shapes);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern ErrorCode isohull_edit_encode(in NativeEdit edit, byte* bytes, nuint room, out nuint length);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern ErrorCode isohull_edit_decode(byte* bytes, nuint length, NativeEdit** edit);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern ErrorCode isohull_noise_preset(byte* name, int height, Noise* noise);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern ErrorCode isohull_source_from_generator(
            NativeGenerator* generator, PixelRect* bounds, NativeOptions* options, out IntPtr source);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern void isohull_source_destroy(IntPtr source);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern ErrorCode isohull_world_from_field(
            NativeField* samples, NativeField* materials, NativeOptions* options, out IntPtr world);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern ErrorCode isohull_world_from_source(
            PixelRect* bounds, NativeOptions* options, IntPtr source, out IntPtr world);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern void isohull_world_destroy(IntPtr world);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern ErrorCode isohull_world_options(Handle world, out PixelRect bounds, NativeOptions* options);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern ErrorCode isohull_world_load(Handle world, PixelRect* area);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern ErrorCode isohull_world_unload_except(Handle world, PixelRect* areas, nuint count);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern ErrorCode isohull_world_edit(Handle world, in NativeEdit edit, EditReport* report);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern ErrorCode isohull_world_write(
            Handle world, int x, int y, NativeField* samples);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern ErrorCode isohull_world_read(
            Handle world, PixelRect* area, byte* samples, byte* materials, nuint room);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern ErrorCode isohull_world_commit(Handle world, Handle engine, nuint maxTiles, Handle changes);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern ErrorCode isohull_world_start_commit(Handle world, nuint maxTiles, out IntPtr commit);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern ErrorCode isohull_commit_run(Handle commit, Handle engine);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern ErrorCode isohull_world_finish_commit(Handle world, Handle commit, Handle changes);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern void isohull_commit_destroy(IntPtr commit);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern ErrorCode isohull_world_is_committed(Handle world, PixelRect* area, out int answer);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern ErrorCode isohull_world_shapes_in(Handle world, PixelRect* area, Handle shapes);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern ErrorCode isohull_world_geometry(Handle world, Handle shapes);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern ErrorCode isohull_world_snapshot(Handle world, out IntPtr snapshot);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern ErrorCode isohull_world_restore(Handle world, Handle snapshot);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern void isohull_snapshot_destroy(IntPtr snapshot);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern ErrorCode isohull_world_state_hash(Handle world, PixelRect* area, out ulong hash);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern ErrorCode isohull_tile_create(out IntPtr tile);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern void isohull_tile_destroy(IntPtr tile);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern ErrorCode isohull_tile_encode(Handle tile, byte* bytes, nuint room, out nuint length);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern ErrorCode isohull_tile_decode(Handle tile, byte* bytes, nuint length);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern ErrorCode isohull_world_tile(Handle world, int column, int row, Handle tile);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern ErrorCode isohull_world_set_tiles(Handle world, TileCoord* places, IntPtr* tiles, nuint count);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern ErrorCode isohull_world_ground_at(Handle world, double x, double y, out int ground);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern ErrorCode isohull_world_nearest_empty(
            Handle world, PixelPoint* from, double maxDistance, out int found, ref PixelPoint point);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern ErrorCode isohull_world_nearest_room(
            Handle world, NativeRoundedPolygon* parts, nuint count, double maxDistance, out int found, ref PixelPoint move);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern ErrorCode isohull_world_surface(Handle world, out IntPtr surface);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern ErrorCode isohull_surface_create(Handle shapes, out IntPtr surface);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern void isohull_surface_destroy(IntPtr surface);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern ErrorCode isohull_surface_ray_cast(
            Handle surface, PixelPoint* from, PixelPoint* to, ref Hit hit);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern ErrorCode isohull_surface_circle_cast(
            Handle surface, PixelPoint* from, PixelPoint* to, double radius, ref Hit hit);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern ErrorCode isohull_surface_nearest(
            Handle surface, PixelPoint* point, double maxDistance, ref Hit hit);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern ErrorCode isohull_surface_ground_below(
            Handle surface, PixelPoint* point, double maxDistance, ref Hit hit);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern ErrorCode isohull_surface_is_inside(Handle surface, PixelPoint* point, out int answer);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern ErrorCode isohull_surface_overlaps_circle(
            Handle surface, PixelPoint* centre, double radius, out int answer);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern ErrorCode isohull_surface_overlaps_box(
            Handle surface, PixelPoint* centre, PixelPoint* halfSize, double angle, out int answer);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern void isohull_anchors_init(NativeAnchors* anchors, nuint size);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern ErrorCode isohull_world_cut_severed(
            Handle world, Handle engine, Handle before, NativeAnchors* anchors, NativeDebrisList** result);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern ErrorCode isohull_world_cut_islands(
            Handle world, Handle engine, PixelRect* areas, nuint count, NativeAnchors* anchors, NativeDebrisList** result);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern ErrorCode isohull_world_stamp(Handle world, Handle debris, EditReport* report);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern ErrorCode isohull_debris_copy(IntPtr debris, out IntPtr copy);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern void isohull_debris_destroy(IntPtr debris);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern ErrorCode isohull_debris_state(Handle debris, DebrisState* state);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern ErrorCode isohull_debris_set_state(Handle debris, DebrisState* state);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern ErrorCode isohull_debris_info(Handle debris, NativeDebrisInfo* info);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern ErrorCode isohull_debris_fields(Handle debris, NativeField* samples, NativeField* materials);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern ErrorCode isohull_debris_shapes(Handle debris, Handle shapes);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern ErrorCode isohull_debris_to_world(Handle debris, PixelPoint* local, out PixelPoint placed);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern ErrorCode isohull_debris_carve(
            Handle debris, Handle engine, in NativeEdit edit, EditReport* report, NativeDebrisList** result);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern ErrorCode isohull_debris_encode(Handle debris, NativeBytes** bytes);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern ErrorCode isohull_debris_decode(
            Handle engine, PixelRect* bounds, NativeOptions* options, byte* bytes, nuint length, out IntPtr debris);
    }

    #endregion
}
