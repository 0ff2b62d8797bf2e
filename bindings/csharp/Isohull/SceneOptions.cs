#nullable enable

using System;
using System.Collections.Generic;

namespace Isohull
{
    /// <summary>How one material behaves in a scene.</summary>
    public sealed class MaterialProperties
    {
        /// <summary>The <see cref="Strength"/> of a material that no blast harms.</summary>
        public const int Unbreakable = 256;

        /// <summary>At least 0.</summary>
        public float Friction { get; set; } = 0.6F;
        /// <inheritdoc cref="Friction"/>
        public float Restitution { get; set; }
        /// <summary>The mass of a square unit of a piece.</summary>
        public float Density { get; set; } = 1;
        /// <summary>The power that the blasts on it must add up to: 1 to 255, or <see cref="Unbreakable"/>.</summary>
        public int Strength { get; set; } = 1;

        internal NativeMaterial ToNative(byte material) => new NativeMaterial
        {
            Material = material,
            Friction = Friction,
            Restitution = Restitution,
            Density = Density,
            Strength = Strength,
        };
    }

    /// <summary>The settings of a scene.</summary>
    public sealed unsafe class SceneOptions
    {
        private NativeSceneOptions values;

        /// <summary>The defaults.</summary>
        public SceneOptions()
        {
            fixed (NativeSceneOptions* native = &values)
                Native.isohull_scene_options_init(native, (nuint)sizeof(NativeSceneOptions));
        }

        /// <summary>Whether the physics engine's y axis points up, as Unity's does. Godot's points down.</summary>
        public bool YUp { get; set; } = true;
        /// <summary>Where the world's top left corner is in the physics world, in its units.</summary>
        public PhysicsPoint Origin { get; set; }
        /// <summary>What the ground is made of: the edges of chains, polygons, or both.</summary>
        public Emit Lists { get; set; } = Emit.Chains;
        /// <summary>Disables bodies while their ground is missing. Turn it off if something else may carry them.</summary>
        public bool HoldsBodies { get; set; } = true;
        /// <summary>By their numbers. The world needs <see cref="Options.WithMaterials"/>.</summary>
        public IDictionary<byte, MaterialProperties> Materials { get; } = new Dictionary<byte, MaterialProperties>();
        /// <summary>What holds ground in place.</summary>
        public Anchors Anchors { get; set; } = new Anchors();
        /// <summary>The budget of live pieces. Near it, pieces settle sooner. At it, the smallest turn to dust.</summary>
        public int MaxPieces
        {
            get => (int)values.MaxPieces;
            set => values.MaxPieces = value >= 0 ? (nuint)value : throw new ArgumentOutOfRangeException(nameof(value));
        }
        /// <summary>Whether pieces that rest on the ground become part of it.</summary>
        public bool Settles { get => values.Settles != 0; set => values.Settles = Native.Flag(value); }
        /// <summary>How long they must rest first.</summary>
        public double SettleSeconds { get => values.SettleSeconds; set => values.SettleSeconds = value; }
        /// <summary>How far round a followed body the ground is kept ready, in px.</summary>
        public double FollowDistance { get => values.FollowDistance; set => values.FollowDistance = value; }

        internal ErrorCode CreateScene(ISceneBridge bridge, World world, out IntPtr made)
        {
            var table = new List<NativeMaterial>();
            foreach (var (number, material) in Materials) table.Add(material.ToNative(number));
            var placement = new NativePlacement
            {
                Size = sizeof(NativePlacement),
                YUp = Native.Flag(YUp),
                Origin = (Origin.X, Origin.Y),
            };
            fixed (NativeMaterial* materials = table.ToArray())
            fixed (byte* anchorMaterials = Anchors.Materials.Span)
            fixed (PixelRect* anchorRegions = Anchors.Regions.Span)
            {
                var terrain = new NativeTerrainOptions
                {
                    Size = sizeof(NativeTerrainOptions),
                    Lists = (int)Lists,
                    Placement = &placement,
                    Materials = materials,
                    MaterialCount = (nuint)table.Count,
                    NeverHoldsBodies = Native.Flag(!HoldsBodies),
                };
                NativeAnchors anchors = Anchors.ToNative(anchorMaterials, anchorRegions);
                NativeSceneOptions options = values;
                options.Terrain = &terrain;
                options.Anchors = &anchors;
                return bridge.CreateScene(world, &options, out made);
            }
        }
    }

    /// <summary>Something that a game may want to draw or hear.</summary>
    public readonly struct SceneEvent
    {
        internal SceneEvent(in NativeSceneEvent native)
        {
            (Kind, Piece, Parent) = ((SceneEventKind)native.Kind, native.Piece, native.Parent);
            (Area, Body) = (native.Area, native.Body);
            Debris = native.Debris != IntPtr.Zero ? Debris.CopyOf(native.Debris) : null;
        }

        /// <summary>What happened.</summary>
        public SceneEventKind Kind { get; }
        /// <summary>0 for the ground, for dust and for a buried body.</summary>
        public ulong Piece { get; }
        /// <summary>The piece that a new piece or dust broke from, or 0.</summary>
        public ulong Parent { get; }
        /// <summary>What to draw again: in the world's px for the ground, and in its own for a piece that changed.</summary>
        public PixelRect Area { get; }
        /// <summary>The piece or the dust as it was then. Disposing of it frees its memory sooner.</summary>
        public Debris? Debris { get; }
        /// <summary>The one that is buried.</summary>
        public ulong Body { get; }
    }

    /// <summary>A moment that its scene can return to.</summary>
    public sealed class SceneSnapshot : IDisposable
    {
        internal readonly Handle Handle = new Handle(IntPtr.Zero, Native.isohull_scene_snapshot_destroy);

        internal SceneSnapshot() { }

        /// <inheritdoc/>
        public void Dispose() => Handle.Dispose();
    }
}
