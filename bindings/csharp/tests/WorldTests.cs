using System;
using System.Collections.Generic;
using System.Linq;
using System.Threading.Tasks;

namespace Isohull.Tests
{
    internal static class WorldTests
    {
        private static readonly Edit Block = Edit.Fill(
            Brush.Polygon(new PixelPoint[] { (20, 10), (32, 10), (32, 18), (20, 18) }), Scene.Rock);

        public static void SendsEveryBrush()
        {
            using Scene sender = new Scene(), receiver = new Scene();
            Edit[] edits =
            {
                Scene.Crater,
                Block,
                Edit.Carve(Brush.Rectangle(new PixelRect(2, 58, 5, 3))),
                Edit.Carve(Brush.Capsule((30.3, 50), (60, 50.7), 3), new[] { Scene.Rock }),
                Edit.Carve(Brush.Stamp(new byte[] { 255, 0, 255, 255, 255, 0 }, 3, (4, 50))),
            };
            foreach (Edit edit in edits)
            {
                EditReport report = sender.World.Apply(edit);
                Expect.That(report.Added + report.Removed > 0 && report.Removed == report.RemovedOf(Scene.Dirt)
                    && report.Changed.Width > 0);
                Expect.That(edit.Encode(new byte[99]).SequenceEqual(edit.Encode()));
                receiver.World.Apply(Edit.Decode(edit.Encode()));
                Expect.Equal(receiver.World.StateHash(), sender.World.StateHash(Scene.All));
            }
            Expect.Equal(
                Expect.Throws<IsohullException>(() => Edit.Decode(Block.Encode().AsSpan(1))).Code, ErrorCode.Corrupt);
            var crate = new PixelRect(2, 3, 5, 4);
            Expect.That(sender.World.Apply(Edit.Fill(Brush.Rectangle(crate))).Changed == crate);
            Expect.Throws<IsohullException>(() => Block.Encode(new byte[1]));
        }

        public static void ChangesAddUpToTheShapes()
        {
            using var scene = new Scene();
            var live = new HashSet<ulong>();
            void Follow(Shapes changes)
            {
                foreach (RemovedShape shape in changes.Removed) Expect.That(live.Remove(shape.Id));
                foreach (Polygon shape in changes.Polygons) live.Add(shape.Id);
                foreach (Chain shape in changes.Chains) live.Add(shape.Id);
                foreach (TriangleMesh shape in changes.Meshes) live.Add(shape.Id);
            }
            Follow(scene.Shapes);
            scene.World.Apply(Scene.Crater);
            scene.World.Commit(scene.Engine, scene.Shapes, maxTiles: 1);
            Expect.That(scene.Shapes.TilesLeft > 0
                && scene.Shapes.RedrawTiles[0] == new TileCoord(0, scene.Shapes.Redraw[0].Y / 16));
            Follow(scene.Shapes);

            using (PendingCommit commit = scene.World.StartCommit())
            {
                Task.Run(() => commit.Run(scene.Engine)).Wait();
                scene.World.FinishCommit(commit, scene.Shapes);
            }
            Follow(scene.Shapes);
            scene.World.GetShapesIn(Scene.All, scene.Shapes);
            Expect.Equal(live.Aggregate((sum, id) => unchecked(sum + id)), scene.Shapes.Hash);
        }

        public static void AnswersQueries()
        {
            using var scene = new Scene();
            scene.World.GetGeometry(scene.Shapes);
            using var baked = new Surface(scene.Shapes);
            foreach (Surface surface in new[] { scene.World, baked })
            {
                Expect.That(surface.RayCast((50, 12), (50, 52), out Hit hit) && hit.Fraction == 0.5
                    && hit.Material == Scene.Rock);
                Expect.That(hit.Point.Y == 32 && hit.Normal.Y == -1 && hit.Column == 3 && hit.Shape != Hit.NoShape);
                Expect.That(!surface.RayCast((50, 12), (50, 20), out hit));
                Expect.That(surface.CircleCast((20, 12), (20, 52), 4, out hit) && hit.Distance == 16);
                Expect.That(surface.NearestSurface((20, 35), out hit) && hit.Distance == -3);
                Expect.That(surface.GroundBelow((20, 2), out hit) && !surface.GroundBelow((20, 2), out hit, 29));
                Expect.That(surface.IsInsideShapes((20, 33)) && !surface.IsInsideShapes((20, 31)));
                Expect.That(surface.OverlapsCircle((20, 28), 5) && !surface.OverlapsCircle((20, 28), 3));
                Expect.That(surface.OverlapsBox((20, 28), (6, 1), 1.5) && !surface.OverlapsBox((20, 28), (6, 1)));
            }
            Expect.That(scene.World.MaterialAt((50, 40)) == Scene.Rock && scene.World.MaterialAt((50, 4)) == null);
            Expect.That(scene.World.NearestEmpty((20.5, 36), 9, out PixelPoint point) && point.Y == 31.5);
            Expect.That(scene.World.NearestRoom(new PixelPoint[] { (20, 36) }, 4, 50, out point) && point.Y <= -8);
        }

        public static void MovesSamplesInAndOut()
        {
            using var scene = new Scene();
            using Snapshot before = scene.World.TakeSnapshot();
            using var copy = World.Blank(Scene.All, scene.World.GetOptions());
            copy.Write(0, 0, scene.Field, new Field(scene.Materials, Scene.Side, Scene.Side));
            ulong untouched = copy.StateHash();
            scene.World.Apply(Edit.Carve(Brush.Circle((24, 40), 4)));
            copy.DecodeTile(new TileCoord(1, 2), scene.World.EncodeTile(new TileCoord(1, 2)));
            Expect.That(copy.StateHash() == scene.World.StateHash() && copy.StateHash() != untouched);

            scene.World.Restore(before);
            byte[] samples = new byte[scene.Samples.Length], materials = new byte[samples.Length];
            scene.World.Read(Scene.All, samples, materials);
            Expect.That(samples.SequenceEqual(scene.Samples) && materials.Last() == Scene.Rock);
        }

        public static void CallsAGeneratorOfItsOwn()
        {
            using var scene = new Scene();
            bool isBroken = true;
            using var world = World.Generate(Scene.All, (area, samples, materials) =>
            {
                if (isBroken) throw new FormatException();
                Scene.Fill(area, samples, materials);
            }, scene.Options);
            GC.Collect();
            GC.WaitForPendingFinalizers();
            Expect.Throws<FormatException>(() => world.Load(Scene.All));
            isBroken = false;
            world.Load(Scene.All);
            Expect.Equal(scene.CommittedHash(world), scene.CommittedHash(scene.World));
            Expect.That(world.IsCommitted(Scene.All));
            world.UnloadExcept(default);
            world.Commit(scene.Engine, scene.Shapes);
            Expect.That(!world.IsCommitted(Scene.All));
        }

        public static void CutsLooseGround()
        {
            using var scene = new Scene();
            World world = scene.World;
            world.Apply(Block);
            world.Apply(Edit.Fill(Brush.Capsule((26, 14), (26, 34), 2)));
            using Snapshot before = world.TakeSnapshot();
            world.Apply(Edit.Carve(Brush.Circle((26, 25), 4)));
            var tooLarge = new List<LargePiece>();
            Expect.That(world.CutSevered(scene.Engine, before, new Anchors { MaxArea = 50 }, tooLarge).Length == 0);
            Expect.Equal(tooLarge.Single().Bounds.X, 20);
            Expect.That(
                world.CutIslands(scene.Engine, Scene.All, new Anchors { Materials = new[] { Scene.Rock } }).Length == 0);
            using Debris block = world.CutSevered(scene.Engine, before).Single();
            Expect.That(world.MaterialAt((26, 14)) == null && Math.Abs(block.ToWorld(block.Centroid).X - 26) < 0.5);
        }

        public static void SendsAndBreaksDebris()
        {
            using var scene = new Scene();
            scene.World.Apply(Block);
            using Debris cut = scene.World.CutIslands(scene.Engine, Scene.All).Single();
            cut.State = new DebrisState { Position = (40, 28), Spin = 0.5, Tag = 77, IsAsleep = true };
            Expect.That(scene.World.LiveDebris(scene.Engine).Single().State.Tag == 77);
            scene.World.Discard(cut);
            Expect.That(scene.World.LiveDebris(scene.Engine).Length == 0);
            using var block = Debris.Decode(scene.Engine, scene.World, cut.Encode());
            Expect.That(block.State.IsAsleep && block.State.Spin == 0.5 && block.Area == cut.Area && block.Inertia > 0);
            block.GetGeometry(scene.Shapes);
            Expect.That(scene.Shapes.Contours.Length == 1 && scene.Shapes.Meshes.Length == 1);
            byte[] samples = new byte[block.Width * block.Height], materials = new byte[samples.Length];
            block.Read(samples, materials);
            Expect.Equal(materials.Where((material, at) => material == Scene.Rock && samples[at] > 127).Count(), 96);

            Debris[] parts = block.Carve(
                scene.Engine, Edit.Carve(Brush.Capsule((40, 0), (40, 60), 1)), out EditReport report);
            Expect.That(parts.Length == 2 && parts.All(part => part.State.Tag == 77) && report.RemovedOf(Scene.Rock) > 0);
            Expect.That(scene.World.Stamp(block).Added > 80 && scene.World.MaterialAt((40, 28)) == Scene.Rock);
        }
    }
}
