#nullable enable

using System;
using System.Collections.Generic;
using System.Runtime.ExceptionServices;
using System.Runtime.InteropServices;
using static System.Runtime.InteropServices.CallingConvention;

namespace Isohull
{
    /// <summary>Lets native code call a lockstep, and keeps a bridge for each of its physics worlds.</summary>
    internal sealed unsafe class LockstepBridge : ISceneBridge
    {
        [UnmanagedFunctionPointer(Cdecl)]
        private delegate int WorldMaker(IntPtr user, NativeBackend* backend);
        [UnmanagedFunctionPointer(Cdecl)]
        private delegate void WorldDestroyer(IntPtr user, IntPtr physics);
        [UnmanagedFunctionPointer(Cdecl)]
        private delegate ulong BodyMaker(IntPtr user, IntPtr physics, int kind, ulong key);

        private static readonly WorldMaker KeptWorldMaker = MakeWorld;
        private static readonly WorldDestroyer KeptWorldDestroyer = DestroyWorld;
        private static readonly BodyMaker KeptBodyMaker = MakeBody;

        private readonly Lockstep lockstep;
        private readonly List<BackendBridge> worlds = new List<BackendBridge>();
        private GCHandle self;
        private ExceptionDispatchInfo? failure;

        public LockstepBridge(Lockstep lockstep) => (this.lockstep, self) = (lockstep, GCHandle.Alloc(this));

        public ErrorCode CreateScene(World world, NativeSceneOptions* options, out IntPtr made)
        {
            var calls = new NativeLockstep
            {
                Size = sizeof(NativeLockstep),
                EngineNumber = lockstep.EngineNumber,
                User = (void*)GCHandle.ToIntPtr(self),
                MakeWorld = (void*)Marshal.GetFunctionPointerForDelegate(KeptWorldMaker),
                DestroyWorld = (void*)Marshal.GetFunctionPointerForDelegate(KeptWorldDestroyer),
                MakeBody = (void*)Marshal.GetFunctionPointerForDelegate(KeptBodyMaker),
            };
            return Native.isohull_scene_create_lockstep(&calls, world.Handle, options, out made);
        }

        public void NeverStopCall()
        {
            foreach (BackendBridge world in worlds) world.NeverStopCall();
        }

        public ExceptionDispatchInfo? TakeFailure()
        {
            foreach (BackendBridge world in worlds) Keep(world.TakeFailure());
            ExceptionDispatchInfo? first = failure;
            failure = null;
            return first;
        }

        public void Dispose() => self.Free();

        private static LockstepBridge Of(IntPtr user) => (LockstepBridge)GCHandle.FromIntPtr(user).Target!;

        private void Keep(ExceptionDispatchInfo? thrown) => failure ??= thrown;

        [MonoPInvokeCallback(typeof(WorldMaker))]
        private static int MakeWorld(IntPtr user, NativeBackend* backend)
        {
            LockstepBridge bridge = Of(user);
            try
            {
                var world = new BackendBridge(bridge.lockstep.MakeWorld());
                *backend = world.ToNative();
                bridge.worlds.Add(world);
                return 0;
            }
            catch (Exception exception)
            {
                bridge.Keep(ExceptionDispatchInfo.Capture(exception));
                return 1;
            }
        }

        [MonoPInvokeCallback(typeof(WorldDestroyer))]
        private static void DestroyWorld(IntPtr user, IntPtr physics)
        {
            LockstepBridge bridge = Of(user);
            using BackendBridge world = BackendBridge.Of(physics);
            bridge.worlds.Remove(world);
            bridge.Keep(world.TakeFailure());
            try
            {
                bridge.lockstep.DestroyWorld(world.Backend);
            }
            catch (Exception exception)
            {
                bridge.Keep(ExceptionDispatchInfo.Capture(exception));
            }
        }

        [MonoPInvokeCallback(typeof(BodyMaker))]
        private static ulong MakeBody(IntPtr user, IntPtr physics, int kind, ulong key)
        {
            LockstepBridge bridge = Of(user);
            try
            {
                return bridge.lockstep.MakeBody(BackendBridge.Of(physics).Backend, kind, key);
            }
            catch (Exception exception)
            {
                bridge.Keep(ExceptionDispatchInfo.Capture(exception));
                return 0;
            }
        }
    }
}
