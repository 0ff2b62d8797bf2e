#nullable enable

using System;
using System.Collections.Generic;
using System.Diagnostics;
using System.Runtime.ExceptionServices;
using System.Runtime.InteropServices;

namespace Isohull
{
    /// <summary>What stands between a scene and the game's physics engine.</summary>
    internal unsafe interface ISceneBridge : IDisposable
    {
        ErrorCode CreateScene(World world, NativeSceneOptions* options, out IntPtr made);
        /// <summary>For a native call that cannot fail.</summary>
        void NeverStopCall();
        /// <summary>What the game threw first since the last time.</summary>
        ExceptionDispatchInfo? TakeFailure();
    }

    /// <summary>
    /// Lets native code call a back end, through static methods that no exception leaves. The first exception is kept, and
    /// the next callback that can fail gives an answer that the library refuses, which ends the native call.
    /// </summary>
    internal sealed unsafe partial class BackendBridge : ISceneBridge
    {
        private const int NoKindOfBody = -1;

        private readonly PhysicsBackend backend;
        private readonly List<ulong> bodies = new List<ulong>();
        private readonly BodyParts parts = new BodyParts();
        private GCHandle self;
        private IntPtr room;
        private int roomSize;
        private ExceptionDispatchInfo? failure;
        private bool mayStopCall = true;

        public BackendBridge(PhysicsBackend backend) => (this.backend, self) = (backend, GCHandle.Alloc(this));

        public PhysicsBackend Backend => backend;

        public NativeBackend ToNative()
        {
            NativeBackend native = Entries;
            native.Size = sizeof(NativeBackend);
            native.UnitsPerMeter = backend.UnitsPerMeter;
            native.WorldId = backend.WorldId;
            native.User = (void*)GCHandle.ToIntPtr(self);
            return native;
        }

        public ErrorCode CreateScene(World world, NativeSceneOptions* options, out IntPtr made)
        {
            NativeBackend native = ToNative();
            return Native.isohull_scene_create(&native, world.Handle, options, out made);
        }

        public void NeverStopCall() => mayStopCall = false;

        public ExceptionDispatchInfo? TakeFailure()
        {
            ExceptionDispatchInfo? thrown = failure;
            (failure, mayStopCall) = (null, true);
            return thrown;
        }

        public void Dispose()
        {
            self.Free();
            Marshal.FreeHGlobal(room);
        }

        public static BackendBridge Of(IntPtr user) => (BackendBridge)GCHandle.FromIntPtr(user).Target!;
        private static PhysicsPoint ToPhysics(PixelPoint point) => (point.X, point.Y);
        private static PixelPoint ToPlain(PhysicsPoint point) => (point.X, point.Y);

        private void Keep(Exception exception) => failure ??= ExceptionDispatchInfo.Capture(exception);

        /// <summary>It is true only once, because the library must be able to clean up afterwards.</summary>
        private bool StopsCall()
        {
            if (failure == null || !mayStopCall) return false;
            mayStopCall = false;
            return true;
        }

        /// <summary>Stands for a body or a shape that could not be made, which ends the call too.</summary>
        private ulong Refuse(Exception exception)
        {
            Keep(exception);
            mayStopCall = false;
            return 0;
        }

        /// <summary>The library reads a list after its callback has returned, so it cannot be in managed memory.</summary>
        private void* RoomFor(int bytes)
        {
            if (bytes <= roomSize) return (void*)room;
            IntPtr larger = Marshal.AllocHGlobal(checked(2 * bytes));
            Marshal.FreeHGlobal(room);
            (room, roomSize) = (larger, 2 * bytes);
            return (void*)room;
        }

        private ulong CreateDynamic(in NativeBodyDefinition body)
        {
            Debug.Assert(body.PolygonCount == 0, "A scene adds a piece's shapes one by one.");
            return backend.CreateDynamic(ToPhysics(body.Position), body.Angle, body.IsAwake == 0);
        }

        private ulong AddShape(ulong body, in NativeShapeDefinition shape)
        {
            Span<PhysicsPoint> points = stackalloc PhysicsPoint[shape.Count];
            for (int index = 0; index < points.Length; ++index)
                points[index] = (shape.Points[index].X, shape.Points[index].Y);
            return backend.AddShape(body, new ShapeDefinition(points, shape));
        }

        private NativeBodyState StateOf(ulong body)
        {
            BodyState state = backend.StateOf(body);
            if (state.Kind < BodyKind.Dynamic || state.Kind > BodyKind.Fixed)
                throw new InvalidOperationException($"The back end gave {state.Kind} as a kind of body.");
            return new NativeBodyState
            {
                Position = ToPlain(state.Position),
                Velocity = ToPlain(state.Velocity),
                Spin = state.Spin,
                ToCentreOfMass = ToPlain(state.ToCentreOfMass),
                IsAwake = Native.Flag(!state.IsAsleep),
                IsEnabled = Native.Flag(!state.IsDisabled),
                Kind = (int)state.Kind,
            };
        }

        private NativePartList PartsOf(ulong body)
        {
            parts.Points.Clear();
            parts.Parts.Clear();
            backend.GetParts(body, parts);
            int count = parts.Parts.Count;
            var listed = (NativeBodyPart*)RoomFor(count * sizeof(NativeBodyPart) + parts.Points.Count * sizeof(PixelPoint));
            var points = (PixelPoint*)(listed + count);
            for (int index = 0; index < parts.Points.Count; ++index) points[index] = ToPlain(parts.Points[index]);
            for (int index = 0; index < count; ++index)
            {
                (int length, double radius) = parts.Parts[index];
                listed[index] = new NativeBodyPart
                {
                    Points = points,
                    Count = (nuint)length,
                    Radius = radius,
                    CategoryBits = ulong.MaxValue,
                    MaskBits = ulong.MaxValue,
                };
                points += length;
            }
            return new NativePartList { Parts = listed, Count = (nuint)count };
        }

        private List<ulong> NoBodies()
        {
            bodies.Clear();
            return bodies;
        }

        private NativeBodyList ListedBodies()
        {
            var listed = (ulong*)RoomFor(bodies.Count * sizeof(ulong));
            for (int index = 0; index < bodies.Count; ++index) listed[index] = bodies[index];
            return new NativeBodyList { Bodies = listed, Count = (nuint)bodies.Count };
        }
    }
}
