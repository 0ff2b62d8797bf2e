#nullable enable

using System;

namespace Isohull
{
    /// <summary>
    /// Makes the physics worlds of a scene, so that players can join at any time and still compute bit for bit. What its
    /// methods throw comes out of the scene's call.
    /// </summary>
    public abstract class Lockstep
    {
        /// <summary>An engine refuses the checkpoints of any other number. isohull's own have those under 100.</summary>
        public virtual int EngineNumber => 100;

        /// <summary>Makes an empty physics world, at the start and at each restart.</summary>
        public abstract PhysicsBackend MakeWorld();

        /// <summary>Destroys one, with the bodies that it still has. During a restart there are two.</summary>
        public virtual void DestroyWorld(PhysicsBackend physics) { }

        /// <summary>
        /// Makes a body of one of your own kinds with its shapes, for <see cref="Scene.AddBody"/> and again at each
        /// restart. Its place and velocity are set afterwards.
        /// </summary>
        public virtual ulong MakeBody(PhysicsBackend physics, int kind, ulong key) => 0;
    }

    // These need a scene that was made with a Lockstep.
    public sealed unsafe partial class Scene
    {
        /// <summary>The physics world to step. A restart replaces it, so ask again after that.</summary>
        public PhysicsBackend Physics
        {
            get
            {
                void* physics;
                Finish(Native.isohull_scene_physics(Begin(), &physics));
                return BackendBridge.Of((IntPtr)physics).Backend;
            }
        }

        /// <summary>Adds a body from <see cref="Lockstep.MakeBody"/>. Its key is the same for every player.</summary>
        public ulong AddBody(int kind, PhysicsPoint position)
        {
            var place = new NativeMeters { X = (float)position.X, Y = (float)position.Y };
            Finish(Native.isohull_scene_add_body(Begin(), kind, &place, out ulong key));
            return key;
        }

        /// <summary>Destroys the body, if there is one. Never destroy it through the physics engine.</summary>
        public void RemoveBody(ulong key) => Finish(Native.isohull_scene_remove_body(Begin(), key));

        /// <summary>The body of a key, or null if that was removed. A restart replaces every body, so keep keys.</summary>
        public ulong? BodyOfKey(ulong key)
        {
            Finish(Native.isohull_scene_body_of_key(Begin(), key, out ulong body));
            return body != 0 ? body : null;
        }

        /// <summary>Your own bodies, in the order in which they were added.</summary>
        public (ulong Key, int Kind, ulong Body)[] GetKeyedBodies()
        {
            NativeKeyedBodyList* list;
            Finish(Native.isohull_scene_keyed_bodies(Begin(), &list));
            using var result = new Result(list);
            NativeKeyedBody[] all = Native.ToArray<NativeKeyedBody>(list->Bodies, (int)list->Count);
            return Array.ConvertAll(all, one => (one.Key, one.Kind, one.Body));
        }

        /// <summary>The bodies, the pieces and what is followed. Players who are in lockstep get the same bytes.</summary>
        public byte[] Checkpoint()
        {
            NativeBytes* checkpoint;
            Finish(Native.isohull_scene_checkpoint(Begin(), &checkpoint));
            return Native.TakeBytes(checkpoint);
        }

        /// <summary>Replaces the physics world. All must do so between the same two steps, the sender too.</summary>
        public void Restart(ReadOnlySpan<byte> checkpoint)
        {
            fixed (byte* first = checkpoint) Finish(Native.isohull_scene_restart(Begin(), first, (nuint)checkpoint.Length));
        }
    }
}
