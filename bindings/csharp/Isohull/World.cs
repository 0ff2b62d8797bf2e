#nullable enable

using System;
using System.Threading;

namespace Isohull
{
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
    public sealed unsafe partial class World : Surface
    {
        private readonly Handle handle;
        private readonly NativeCallback? tileCallback;
        private readonly NativeOptions options;

        private World(Handle handle, NativeCallback? tileCallback = null) : base(SurfaceOf(handle))
        {
            (this.handle, this.tileCallback) = (handle, tileCallback);
            var filledIn = new NativeOptions { Size = sizeof(NativeOptions) };
            PixelRect bounds;
            Native.Check(Native.isohull_world_options(handle, &bounds, &filledIn));
            (Bounds, options) = (bounds, filledIn);
        }

        /// <summary>Where it has samples.</summary>
        public PixelRect Bounds { get; }

        internal Handle Handle => handle;

        /// <summary>Gives a copy of its options, with the defaults filled in.</summary>
        public Options GetOptions() => new Options { Values = options };

        /// <summary>
        /// Copies a field of bytes, and optionally its materials and its RGBA, top row first. All is loaded, at (0, 0).
        /// </summary>
        public static World FromField(
            Field samples, Options? options = null, Field materials = default, ReadOnlySpan<byte> colours = default)
        {
            NativeOptions values = Options.OrDefault(options);
            fixed (byte* sampleBytes = samples.Bytes, materialBytes = materials.Bytes, rgba = colours)
            {
                NativeField field = samples.ToNative(sampleBytes, colours, rgba), kinds = materials.ToNative(materialBytes);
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
        public static World Generate(PixelRect bounds, ulong seed, TerrainNoise noise, Options? options = null)
        {
            noise.size = sizeof(TerrainNoise);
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
                User = (void*)own.Address,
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
            var report = new EditReport { size = sizeof(EditReport) };
            Check(Native.isohull_world_edit(handle, &pinned.Value, &report));
            return report;
        }

        /// <summary>
        /// Replaces the samples from (x, y) on with a field of bytes, and the materials and colours if some are given.
        /// </summary>
        public void Write(int x, int y, Field samples, Field materials = default, ReadOnlySpan<byte> colours = default)
        {
            fixed (byte* sampleBytes = samples.Bytes, materialBytes = materials.Bytes, rgba = colours)
            {
                NativeField field = samples.ToNative(sampleBytes, colours, rgba), kinds = materials.ToNative(materialBytes);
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
            fixed (PixelPoint* answer = &point)
                return Native.IsTrue(
                    Native.isohull_world_nearest_empty(handle, &from, maxDistance, out int found, answer), found);
        }

        /// <summary>
        /// Finds the shortest move that takes a body clear of the ground. The body is all within a radius of a convex
        /// polygon: with one point it is a circle, and with two a capsule.
        /// </summary>
        public bool NearestRoom(ReadOnlySpan<PixelPoint> points, double radius, double maxDistance, out PixelPoint move)
        {
            move = default;
            fixed (PixelPoint* first = points, answer = &move)
            {
                var body = new NativeRoundedPolygon { Radius = radius, Points = first, Count = (nuint)points.Length };
                return Native.IsTrue(
                    Native.isohull_world_nearest_room(handle, &body, 1, maxDistance, out int found, answer), found);
            }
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
            IntPtr tiles = IntPtr.Zero;
            if (generator != null)
                Native.Check(Native.isohull_source_from_generator(generator, &bounds, &values, out tiles));
            using var source = new Handle(tiles, Native.isohull_source_destroy);
            Native.Check(Native.isohull_world_from_source(&bounds, &values, source, out IntPtr made));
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

        /// <summary>For calls that may ask for tiles. Using the callback afterwards keeps it alive until then.</summary>
        internal void Check(ErrorCode outcome)
        {
            tileCallback?.RethrowAnyFailure();
            Native.Check(outcome);
        }
    }
}
