using System;

namespace Isohull.Tests
{
    internal static class AllocationTests
    {
        public static void ASteadyFrameAllocatesNothing()
        {
            const int FramesToSettle = 14, Frames = 200; // The edits repeat after 14.
            using var level = new Level();
            using Snapshot snapshot = level.World.TakeSnapshot();
            var wedge = new PixelPoint[] { (44, 28), (60, 28), (52, 44) };
            for (int frame = 0; frame < FramesToSettle; ++frame) Frame(level, snapshot, wedge, frame);

            long before = GC.GetAllocatedBytesForCurrentThread();
            int busyFrames = 0;
            for (int frame = 0; frame < Frames; ++frame) busyFrames += Frame(level, snapshot, wedge, frame) ? 1 : 0;
            long allocated = GC.GetAllocatedBytesForCurrentThread() - before;
            Expect.Equal(allocated, 0);
            Expect.Equal(busyFrames, Frames);
        }

        public static void TheCounterSeesOneSmallObject()
        {
            long before = GC.GetAllocatedBytesForCurrentThread();
            GC.KeepAlive(new byte[1]);
            Expect.That(GC.GetAllocatedBytesForCurrentThread() > before);
        }

        /// <summary>
        /// Carves in even frames and fills in odd ones. It returns whether every step had something to do.
        /// </summary>
        private static bool Frame(Level level, Snapshot snapshot, PixelPoint[] wedge, int frame)
        {
            World world = level.World;
            Edit Using(Brush brush) => frame % 2 == 0 ? Edit.Carve(brush) : Edit.Fill(brush, Level.Dirt);
            Span<byte> message = stackalloc byte[64];
            world.TakeSnapshot(snapshot);
            EditReport report = world.Apply(Edit.Decode(Using(Brush.Circle((20 + frame % 7, 32), 8)).Encode(message)));
            world.Apply(Using(Brush.Polygon(wedge)));
            world.CutSevered(level.Engine, snapshot, HoldEverything);
            world.Commit(level.Engine, level.Shapes);

            Shapes changes = level.Shapes;
            Span<float> meters = stackalloc float[128];
            int numbers = 0;
            for (int index = 0; index < changes.Polygons.Length; ++index)
                numbers += changes.PolygonInMeters(index, meters).Length;
            for (int index = 0; index < changes.Chains.Length; ++index)
                numbers += changes.ChainInMeters(index, meters).Length;
            foreach (Chain chain in changes.Chains)
                numbers += changes.PointsOf(chain).Length + changes.MaterialsOf(chain).Length;
            foreach (SolidMesh mesh in changes.Meshes)
                numbers += changes.PositionsOf(mesh).Length + changes.IndicesOf(mesh).Length;
            return report.Added + report.Removed > 0 && numbers > 0 && !changes.Removed.IsEmpty && !changes.Redraw.IsEmpty
                && world.RayCast((22, 0), (22, 63), out _) && world.CircleCast((5, 0), (5, 63), 2, out _)
                && world.OverlapsCircle((5, 60), 2) && world.MaterialAt((5, 60)) == Level.Dirt;
        }

        /// <summary>Crumbs stay where they are, because each piece of debris is an object.</summary>
        private static readonly Anchors HoldEverything = new Anchors { Materials = new[] { Level.Dirt, Level.Rock } };
    }
}
