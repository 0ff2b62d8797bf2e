#nullable enable

using System;

namespace Isohull
{
    public readonly partial struct Contour
    {
        /// <summary>Whether it is a hole.</summary>
        public bool IsHole => hole != 0;
    }

    public unsafe partial struct Polygon
    {
        /// <summary>The kind of the edge from that point to the next.</summary>
        public readonly EdgeKind KindOfEdge(int point) =>
            point >= 0 && point < count ? (EdgeKind)edges[point] : throw new ArgumentOutOfRangeException(nameof(point));
    }

    public readonly partial struct Chain
    {
        /// <summary>A loop does not repeat its first point.</summary>
        public bool IsLoop => loop != 0;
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
        private Copy<SolidMesh> meshes;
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
        public ReadOnlySpan<SolidMesh> Meshes => meshes.Span;
        /// <summary>What a commit removed. Apply these before the new shapes.</summary>
        public ReadOnlySpan<RemovedShape> Removed => removed.Span;
        /// <summary>The px that may look different, at most one rectangle a tile.</summary>
        public ReadOnlySpan<PixelRect> Redraw => redraw.Span;
        /// <summary>The tile of each of those rectangles.</summary>
        public ReadOnlySpan<TileCoord> RedrawTiles => redrawTiles.Span;
        /// <summary>One for each polygon. All are 0 without <see cref="Options.WithMaterials"/>.</summary>
        public ReadOnlySpan<byte> PolygonMaterials => polygonMaterials.Span;
        /// <summary>The tiles that a commit's limit left for later.</summary>
        public int TilesLeft => view.TilesLeft;
        /// <summary>A digest of the shapes that are listed, the same on every machine and in every language.</summary>
        public ulong Hash => view.Hash;
        /// <summary>How many shapes <see cref="Options.MinArea"/> and fitting left out of a bake.</summary>
        public long DroppedShapes => view.DroppedShapes;
        /// <summary>Their area.</summary>
        public double DroppedArea => view.DroppedArea;

        /// <summary>The first point is not repeated.</summary>
        public ReadOnlySpan<PixelPoint> PointsOf(in Contour contour) => points.Span.Slice(contour.first, contour.count);
        /// <summary>In the order that gives it positive area.</summary>
        public ReadOnlySpan<PixelPoint> PointsOf(in Polygon polygon) => points.Span.Slice(polygon.first, polygon.count);
        /// <summary>Without its ghosts.</summary>
        public ReadOnlySpan<PixelPoint> PointsOf(in Chain chain) => points.Span.Slice(chain.first, chain.count);
        /// <summary>Its convex hull. It is empty for a hole, and without <see cref="Emit.Hulls"/>.</summary>
        public ReadOnlySpan<PixelPoint> HullOf(in Contour contour) =>
            points.Span.Slice(contour.hullFirst, contour.hullCount);
        /// <summary>The material behind each edge. It is empty without <see cref="Options.WithMaterials"/>.</summary>
        public ReadOnlySpan<byte> MaterialsOf(in Contour contour) => EdgeMaterials(contour.first, contour.count);
        /// <summary>The same for a chain, which unless it is a loop has one edge fewer than points.</summary>
        public ReadOnlySpan<byte> MaterialsOf(in Chain chain) =>
            EdgeMaterials(chain.first, chain.IsLoop ? chain.count : chain.count - 1);
        /// <summary>A vertex buffer: x and y by turns, from the mesh's origin.</summary>
        public ReadOnlySpan<float> PositionsOf(in SolidMesh mesh) =>
            meshPositions.Span.Slice(mesh.firstPosition, 2 * mesh.count);
        /// <summary>An index buffer: three points for each triangle.</summary>
        public ReadOnlySpan<int> IndicesOf(in SolidMesh mesh) => meshIndices.Span.Slice(mesh.firstIndex, mesh.indexCount);

        /// <summary>
        /// Writes a fitted polygon as the x, y pairs that Box2D accepts, in metres from its tile's corner, and returns the
        /// part of <paramref name="room"/> that it used. 16 floats are always enough.
        /// </summary>
        public Span<float> PolygonInMeters(int index, Span<float> room, bool yUp = true)
        {
            fixed (float* xy = room)
                Native.Check(Native.isohull_polygon_meters(Handle, index, Native.Flag(yUp), xy, (nuint)room.Length));
            return room.Slice(0, 2 * Polygons[index].count);
        }

        /// <summary>The same for a chain. Its two ghosts come first and last.</summary>
        public Span<float> ChainInMeters(int index, Span<float> room, bool yUp = true)
        {
            fixed (float* xy = room)
                Native.Check(Native.isohull_chain_meters(Handle, index, Native.Flag(yUp), xy, (nuint)room.Length));
            return room.Slice(0, 2 * (Chains[index].count + 2));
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

            public void Fill(void* source, int needed)
            {
                const int RoomForAFewCraters = 256;
                if (needed > (items?.Length ?? 0)) items = new T[Math.Max(checked(needed + needed / 2), RoomForAFewCraters)];
                new ReadOnlySpan<T>(source, needed).CopyTo(items);
                count = needed;
            }
        }
    }
}
