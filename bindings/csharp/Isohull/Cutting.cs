#nullable enable

using System;
using System.Collections.Generic;

namespace Isohull
{
    /// <summary>What holds ground in place.</summary>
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
        /// <summary>Areas that hold the ground in them.</summary>
        public ReadOnlyMemory<PixelRect> Regions { get; set; }
        /// <summary>Connected ground of more samples than this stays.</summary>
        public ulong MaxArea { get => values.MaxArea; set => values.MaxArea = value; }
        /// <summary>So does ground that is wider or taller than this, 1 to 16,384.</summary>
        public int MaxSide { get => values.MaxSide; set => values.MaxSide = value; }

        internal NativeAnchors ToNative(byte* pinnedMaterials, PixelRect* pinnedRegions)
        {
            NativeAnchors native = values;
            native.Materials = pinnedMaterials;
            native.MaterialCount = (nuint)Materials.Length;
            native.Regions = pinnedRegions;
            native.RegionCount = (nuint)Regions.Length;
            return native;
        }
    }

    public sealed unsafe partial class World
    {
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
            fixed (PixelRect* regions = anchors.Regions.Span)
            {
                NativeAnchors holds = anchors.ToNative(materials, regions);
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
            fixed (PixelRect* regions = anchors.Regions.Span)
            {
                NativeAnchors holds = anchors.ToNative(materials, regions);
                Check(Native.isohull_world_cut_islands(handle, engine.Handle, &area, 1, &holds, &list));
            }
            return Debris.Take(list);
        }

        /// <summary>Makes debris part of the ground again, at its place.</summary>
        public EditReport Stamp(Debris debris)
        {
            var report = new EditReport { size = sizeof(EditReport) };
            Check(Native.isohull_world_stamp(handle, debris.Handle, &report));
            return report;
        }

        /// <summary>The pieces that were cut, and have been neither stamped nor discarded.</summary>
        public Debris[] LiveDebris(BakeEngine engine)
        {
            NativeDebrisList* list;
            Check(Native.isohull_world_debris(handle, engine.Handle, &list));
            return Debris.Take(list);
        }

        /// <summary>Gives a piece up for good, so that the world keeps nothing of it.</summary>
        public void Discard(Debris debris) => Check(Native.isohull_world_discard(handle, debris.Handle));
    }
}
