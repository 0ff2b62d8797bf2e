#nullable enable

using System;

namespace Isohull
{
    /// <summary>
    /// A whole destructible level in a physics engine: its ground, and the pieces that fall from it. Places are in the
    /// world's px, and a piece's id is the tag of its debris. A call needs the scene and both worlds to itself, so only
    /// <see cref="PieceOf"/> may be used from the physics engine's callbacks. Always dispose of a scene, because the
    /// garbage collector must not destroy its bodies from another thread.
    /// </summary>
    public sealed unsafe partial class Scene : IDisposable
    {
        private readonly ISceneBridge bridge;
        private readonly Handle handle, terrain;
        private bool isBusy;

        /// <summary>Gives the engine the ground and its live pieces. The world needs a scale.</summary>
        public Scene(PhysicsBackend physics, World world, SceneOptions? options = null)
            : this(world ?? throw new ArgumentNullException(nameof(world)), options,
                new BackendBridge(physics ?? throw new ArgumentNullException(nameof(physics))))
        { }

        /// <summary>The same in a physics world of its own, which <see cref="Restart"/> can replace.</summary>
        public Scene(Lockstep lockstep, World world, SceneOptions? options = null)
            : this(world ?? throw new ArgumentNullException(nameof(world)), options,
                new LockstepBridge(lockstep ?? throw new ArgumentNullException(nameof(lockstep))))
        { }

        private Scene(World world, SceneOptions? options, ISceneBridge bridge)
        {
            (World, this.bridge) = (world, bridge);
            IntPtr made = IntPtr.Zero;
            try
            {
                Finish((options ?? new SceneOptions()).CreateScene(bridge, world, out made));
            }
            catch
            {
                bridge.NeverStopCall();
                Native.isohull_scene_destroy(made);
                bridge.Dispose();
                throw;
            }
            bool isHeld = false;
            world.Handle.DangerousAddRef(ref isHeld);
            handle = new Handle(made, Native.isohull_scene_destroy);
#pragma warning disable CA1816 // Only Dispose may call the back end.
            GC.SuppressFinalize(handle);
#pragma warning restore CA1816
            Native.Check(Native.isohull_scene_terrain(handle, out IntPtr lent));
            terrain = new Handle(lent, _ => { });
        }

        /// <summary>The world, to query and to draw.</summary>
        public World World { get; }

        /// <summary>How many pieces are live.</summary>
        public int PieceCount
        {
            get
            {
                Finish(Native.isohull_scene_piece_count(Begin(), out nuint count));
                return (int)count;
            }
        }

        /// <summary>Makes a round crater. A material gives way when the power of its hits adds up to its strength.</summary>
        public EditReport Blast(PixelPoint centre, double radius, byte power = 1) =>
            Blast(Brush.Circle(centre, radius), power);
        /// <summary>The same in the shape of any brush.</summary>
        public EditReport Blast(Brush brush, byte power = 1) => Apply(Edit.Carve(brush, power: power));
        /// <summary>Adds ground, and moves out the bodies that it buries.</summary>
        public EditReport Build(Brush brush, byte material = 0, Rgba colour = default) =>
            Apply(Edit.Fill(brush, material, colour));
        /// <summary>Blends a colour over the ground and the pieces, such as a scorch mark.</summary>
        public EditReport Paint(Brush brush, Rgba colour) => Apply(Edit.Paint(brush, colour));

        /// <summary>Any edit, such as another player's. One that lists no strengths gets those of the materials.</summary>
        public EditReport Apply(in Edit edit)
        {
            NativeField stamp;
            using var pinned = new Edit.Pinned(edit, &stamp);
            var report = new EditReport { size = sizeof(EditReport) };
            Finish(Native.isohull_scene_edit(Begin(), &pinned.Value, &report));
            return report;
        }

        /// <summary>
        /// Call it after each physics step, with that step's length. It gives the events since the last call.
        /// </summary>
        public SceneEvent[] Update(double seconds = 1.0 / 60)
        {
            NativeSceneEvents* list = null;
            ErrorCode outcome = Native.isohull_scene_update(Begin(), seconds, &list);
            using var result = new Result(list);
            Finish(outcome);
            SceneEvent[] events = list->Count == 0 ? Array.Empty<SceneEvent>() : new SceneEvent[(int)list->Count];
            for (int index = 0; index < events.Length; ++index) events[index] = new SceneEvent(list->Events[index]);
            return events;
        }

        /// <summary>
        /// Keeps the ground round this body ready. Once a scene follows or watches anything, other bodies wait for theirs.
        /// </summary>
        public void Follow(ulong body) => Finish(Native.isohull_scene_follow(Begin(), body));
        /// <summary>It does nothing to a body that is not followed.</summary>
        public void Unfollow(ulong body) => Finish(Native.isohull_scene_unfollow(Begin(), body));

        /// <summary>Keeps these areas ready too, such as the view of a camera, in place of those of the last call.</summary>
        public void Watch(ReadOnlySpan<PixelRect> areas)
        {
            fixed (PixelRect* first = areas) Finish(Native.isohull_scene_watch(Begin(), first, (nuint)areas.Length));
        }

        /// <summary>The live pieces by rising id, as they are now.</summary>
        public Debris[] GetPieces()
        {
            NativeDebrisList* list;
            Finish(Native.isohull_scene_pieces(Begin(), &list));
            return Debris.Take(list);
        }

        /// <summary>One of them.</summary>
        public Debris GetPiece(ulong piece)
        {
            Finish(Native.isohull_scene_piece(Begin(), piece, out IntPtr made));
            return new Debris(made);
        }

        /// <summary>Only where it is and how it moves. This allocates nothing, so use it to draw.</summary>
        public DebrisState StateOf(ulong piece)
        {
            var state = new DebrisState { size = sizeof(DebrisState) };
            Finish(Native.isohull_scene_piece_state(Begin(), piece, &state));
            return state;
        }

        /// <summary>The body of a piece, or null if there is no such piece. Push it, but never destroy it.</summary>
        public ulong? BodyOf(ulong piece)
        {
            Finish(Native.isohull_scene_body_of(Begin(), piece, out ulong body));
            return body != 0 ? body : null;
        }

        /// <summary>The piece of a body, such as one in a contact, or null.</summary>
        public ulong? PieceOf(ulong body)
        {
            Native.Check(Native.isohull_scene_piece_of(handle, body, out ulong piece));
            return piece != 0 ? piece : null;
        }

        /// <summary>Breaks a piece into about this many shards round a point.</summary>
        public void Shatter(ulong piece, PixelPoint centre, int shards) =>
            Finish(Native.isohull_scene_shatter(Begin(), piece, &centre, shards));
        /// <summary>Cuts a piece along a segment.</summary>
        public void Slice(ulong piece, PixelPoint start, PixelPoint end) =>
            Finish(Native.isohull_scene_slice(Begin(), piece, &start, &end));
        /// <summary>Makes a piece ground again now, where it is.</summary>
        public void Settle(ulong piece) => Finish(Native.isohull_scene_settle(Begin(), piece));
        /// <summary>Takes a piece away for good, such as one that a player has picked up.</summary>
        public void Remove(ulong piece) => Finish(Native.isohull_scene_remove(Begin(), piece));

        /// <summary>Puts a piece there, such as where a server has it. It ignores the state's tag.</summary>
        public void Move(ulong piece, DebrisState state)
        {
            state.size = sizeof(DebrisState);
            Finish(Native.isohull_scene_move(Begin(), piece, &state));
        }

        /// <summary>Notes the ground and the pieces. To allocate nothing, pass an earlier snapshot to overwrite.</summary>
        public SceneSnapshot TakeSnapshot(SceneSnapshot? reused = null)
        {
            SceneSnapshot snapshot = reused ?? new SceneSnapshot();
            Finish(Native.isohull_scene_snapshot(Begin(), out IntPtr made));
            snapshot.Handle.Replace(made);
            return snapshot;
        }

        /// <summary>Undoes everything since a snapshot. The game's own bodies stay where they are.</summary>
        public void Restore(SceneSnapshot snapshot)
        {
            Handle moment = Open(snapshot.Handle);
            Finish(Native.isohull_scene_restore(Begin(), moment));
        }

        /// <summary>
        /// For an engine that can restore its own state: put that back first. The same calls then replay exactly.
        /// </summary>
        public void RollBack(SceneSnapshot snapshot)
        {
            Handle moment = Open(snapshot.Handle);
            Finish(Native.isohull_scene_roll_back(Begin(), moment));
        }

        /// <summary>A digest of the loaded ground and the pieces, with their places and motion.</summary>
        public ulong StateHash()
        {
            Finish(Native.isohull_scene_state_hash(Begin(), out ulong hash));
            return hash;
        }

        /// <summary>Whether a body is disabled until its ground is back.</summary>
        public bool IsHeld(ulong body)
        {
            Begin();
            Finish(Native.isohull_terrain_is_held(terrain, body, out int answer));
            return answer != 0;
        }

        /// <summary>
        /// Moves a body out of the ground, such as a new one. It is false if there is no room within reach.
        /// </summary>
        public bool Rescue(ulong body, double maxDistance = 256)
        {
            Finish(Native.isohull_scene_rescue(Begin(), body, maxDistance, out int hasRoom));
            return hasRoom != 0;
        }

        /// <summary>Moves the origin of the whole physics world to this position, in its units.</summary>
        public void ShiftOrigin(float x, float y)
        {
            var origin = new NativeMeters { X = x, Y = y };
            Finish(Native.isohull_scene_shift_origin(Begin(), &origin));
        }

        /// <summary>Destroys its bodies. The pieces stay live in the world.</summary>
        public void Dispose()
        {
            if (handle.IsClosed) return;
            Begin();
            bridge.NeverStopCall();
            handle.Dispose();
            World.Handle.DangerousRelease();
            bridge.Dispose();
            bridge.TakeFailure()?.Throw();
        }

        private static Handle Open(Handle handle) => handle.IsClosed ? throw new ObjectDisposedException(null) : handle;

        /// <summary>
        /// Starts a native call that may reach the back end. Nothing may throw before <see cref="Finish"/>.
        /// </summary>
        private Handle Begin()
        {
            Open(handle);
            if (isBusy)
                throw new InvalidOperationException("The scene is in another call. From a callback, use only PieceOf.");
            isBusy = true;
            return handle;
        }

        private void Finish(ErrorCode outcome)
        {
            isBusy = false;
            bridge.TakeFailure()?.Throw();
            World.Check(outcome);
        }
    }
}
