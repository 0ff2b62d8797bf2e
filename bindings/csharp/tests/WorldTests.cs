using System;
using System.Collections.Generic;
using System.Linq;
using System.Threading.Tasks;

namespace Isohull.Tests
{
    internal static class WorldTests
    {
        private static readonly Edit Block = Edit.Fill(
            Brush.Polygon(new PixelPoint[] { (20, 10), (32, 10), (32, 18), (20, 18) }), Level.Rock);

        public static void SendsEveryBrush()
        {
            using Level sender = new Level(), receiver = new Level();
            Edit[] edits =
            {
                Level.Crater,
                Block,
                Edit.Carve(Brush.Rectangle(new PixelRect(2, 58, 5, 3))),
                Edit.Carve(Brush.Capsule((30.3, 50), (60, 50.7), 3), new[] { Level.Rock }),
                Edit.Carve(Brush.Stamp(new byte[] { 255, 0, 255, 255, 255, 0 }, 3, (4, 50))),
            };
            foreach (Edit edit in edits)
            {
                EditReport report = sender.World.Apply(edit);
                Expect.That(report.Added + report.Removed > 0 && report.Removed == report.RemovedOf(Level.Dirt)
                    && report.Changed.Width > 0);
                Expect.That(edit.Encode(new byte[99]).SequenceEqual(edit.Encode()));
                receiver.World.Apply(Edit.Decode(edit.Encode()));
                Expect.Equal(receiver.World.StateHash(), sender.World.StateHash(Level.All));
            }
            Expect.Equal(
                Expect.Throws<IsohullException>(() => Edit.Decode(Block.Encode().AsSpan(1))).Code, ErrorCode.Corrupt);
            var crate = new PixelRect(2, 3, 5, 4);
            Expect.That(sender.World.Apply(Edit.Fill(Brush.Rectangle(crate))).Changed == crate);
            Expect.Throws<IsohullException>(() => Block.Encode(new byte[1]));
        }

        public static void ChangesAddUpToTheShapes()
        {
            using var level = new Level();
            var live = new HashSet<ulong>();
            void Follow(Shapes changes)
            {
                foreach (RemovedShape shape in changes.Removed) Expect.That(live.Remove(shape.Id));
                foreach (Polygon shape in changes.Polygons) live.Add(shape.Id);
                foreach (Chain shape in changes.Chains) live.Add(shape.Id);
                foreach (SolidMesh shape in changes.Meshes) live.Add(shape.Id);
            }
            Follow(level.Shapes);
            level.World.Apply(Level.Crater);
            level.World.Commit(level.Engine, level.Shapes, maxTiles: 1);
            Expect.That(level.Shapes.TilesLeft > 0
                && level.Shapes.RedrawTiles[0] == new TileCoord(0, level.Shapes.Redraw[0].Y / 16));
            Follow(level.Shapes);

            using (PendingCommit commit = level.World.StartCommit())
            {
                Task.Run(() => commit.Run(level.Engine)).Wait();
                level.World.FinishCommit(commit, level.Shapes);
            }
            Follow(level.Shapes);
            level.World.GetShapesIn(Level.All, level.Shapes);
            Expect.Equal(live.Aggregate((sum, id) => unchecked(sum + id)), level.Shapes.Hash);
        }

        public static void AnswersQueries()
        {
            using var level = new Level();
            level.World.GetGeometry(level.Shapes);
            using var baked = new Surface(level.Shapes);
            foreach (Surface surface in new[] { level.World, baked })
            {
                Expect.That(surface.RayCast((50, 12), (50, 52), out Hit hit) && hit.Fraction == 0.5
                    && hit.Material == Level.Rock);
                Expect.That(hit.Point.Y == 32 && hit.Normal.Y == -1 && hit.Column == 3 && hit.Shape != Hit.NoShape);
                Expect.That(!surface.RayCast((50, 12), (50, 20), out hit));
                Expect.That(surface.CircleCast((20, 12), (20, 52), 4, out hit) && hit.Distance == 16);
                Expect.That(surface.NearestSurface((20, 35), out hit) && hit.Distance == -3);
                Expect.That(surface.GroundBelow((20, 2), out hit) && !surface.GroundBelow((20, 2), out hit, 29));
                Expect.That(surface.IsInsideShapes((20, 33)) && !surface.IsInsideShapes((20, 31)));
                Expect.That(surface.OverlapsCircle((20, 28), 5) && !surface.OverlapsCircle((20, 28), 3));
                Expect.That(surface.OverlapsBox((20, 28), (6, 1), 1.5) && !surface.OverlapsBox((20, 28), (6, 1)));
            }
            Expect.That(level.World.MaterialAt((50, 40)) == Level.Rock && level.World.MaterialAt((50, 4)) == null);
            Expect.That(level.World.NearestEmpty((20.5, 36), 9, out PixelPoint point) && point.Y == 31.5);
            Expect.That(level.World.NearestRoom(new PixelPoint[] { (20, 36) }, 4, 50, out point) && point.Y <= -8);
        }

        public static void MovesSamplesInAndOut()
        {
            using var level = new Level();
            using Snapshot before = level.World.TakeSnapshot();
            using var copy = World.Blank(Level.All, level.World.GetOptions());
            copy.Write(0, 0, level.Field, new Field(level.Materials, Level.Side, Level.Side));
            ulong untouched = copy.StateHash();
            level.World.Apply(Edit.Carve(Brush.Circle((24, 40), 4)));
            copy.DecodeTile(new TileCoord(1, 2), level.World.EncodeTile(new TileCoord(1, 2)));
            Expect.That(copy.StateHash() == level.World.StateHash() && copy.StateHash() != untouched);

            level.World.Restore(before);
            byte[] samples = new byte[level.Samples.Length], materials = new byte[samples.Length];
            level.World.Read(Level.All, samples, materials);
            Expect.That(samples.SequenceEqual(level.Samples) && materials.Last() == Level.Rock);
        }

        public static void CallsAGeneratorOfItsOwn()
        {
            using var level = new Level();
            bool isBroken = true;
            using var world = World.Generate(Level.All, (area, samples, materials) =>
            {
                if (isBroken) throw new FormatException();
                Level.Fill(area, samples, materials);
            }, level.Options);
            GC.Collect();
            GC.WaitForPendingFinalizers();
            Expect.Throws<FormatException>(() => world.Load(Level.All));
            isBroken = false;
            world.Load(Level.All);
            Expect.Equal(level.CommittedHash(world), level.CommittedHash(level.World));
            Expect.That(world.IsCommitted(Level.All));
            world.UnloadExcept(default);
            world.Commit(level.Engine, level.Shapes);
            Expect.That(!world.IsCommitted(Level.All));
        }

        public static void CutsLooseGround()
        {
            using var level = new Level();
            World world = level.World;
            world.Apply(Edit.Fill(Brush.Capsule((26, 14), (26, 34), 2)));
            world.Apply(Block);
            using Snapshot before = world.TakeSnapshot();
            world.Apply(Edit.Carve(Brush.Circle((26, 25), 4)));
            var tooLarge = new List<LargePiece>();
            Expect.That(world.CutSevered(level.Engine, before, new Anchors { MaxArea = 50 }, tooLarge).Length == 0);
            Expect.Equal(tooLarge.Single().Bounds.X, 20);
            Expect.That(
                world.CutIslands(level.Engine, Level.All, new Anchors { Materials = new[] { Level.Rock } }).Length == 0);
            using Debris block = world.CutSevered(level.Engine, before).Single();
            Expect.That(world.MaterialAt((26, 14)) == null && Math.Abs(block.ToWorld(block.Centroid).X - 26) < 0.5);
        }

        public static void SendsAndBreaksDebris()
        {
            using var level = new Level();
            level.World.Apply(Block);
            using Debris cut = level.World.CutIslands(level.Engine, Level.All).Single();
            cut.State = new DebrisState { Position = (40, 28), Spin = 0.5, Tag = 77, IsAsleep = true };
            Expect.That(level.World.LiveDebris(level.Engine).Single().State.Tag == 77);
            level.World.Discard(cut);
            Expect.That(level.World.LiveDebris(level.Engine).Length == 0);
            using var block = Debris.Decode(level.Engine, level.World, cut.Encode());
            Expect.That(block.State.IsAsleep && block.State.Spin == 0.5 && block.Area == cut.Area && block.Inertia > 0);
            block.GetGeometry(level.Shapes);
            Expect.That(level.Shapes.Contours.Length == 1 && level.Shapes.Meshes.Length == 1);
            byte[] samples = new byte[block.Width * block.Height], materials = new byte[samples.Length];
            block.Read(samples, materials);
            Expect.Equal(materials.Where((material, at) => material == Level.Rock && samples[at] > 127).Count(), 96);

            Debris[] parts = block.Carve(
                level.Engine, Edit.Carve(Brush.Capsule((40, 0), (40, 60), 1)), out EditReport report);
            Expect.That(parts.Length == 2 && parts.All(part => part.State.Tag == 77) && report.RemovedOf(Level.Rock) > 0);
            Expect.That(level.World.Stamp(block).Added > 80 && level.World.MaterialAt((40, 28)) == Level.Rock);
        }
    }
}
