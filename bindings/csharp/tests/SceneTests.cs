using System;
using System.Collections.Generic;
using System.Linq;

namespace Isohull.Tests
{
    internal static class SceneTests
    {
        private const double Step = 1.0 / 60;
        private static readonly Brush Pole = Brush.Rectangle(new PixelRect(19, 14, 2, 18));

        public static void APieceFallsAndSettles()
        {
            using var game = new Game();
            Expect.Equal(game.Scene.Blast(Pole).Removed, 36);
            ulong body = game.Scene.BodyOf(1)!.Value;
            Expect.That(game.Scene.PieceOf(body) == 1 && Math.Abs(game.Physics.Bodies[body].Mass - 200.0 / 1024) < 0.02);
            GC.Collect();
            GC.WaitForPendingFinalizers();
            SceneEvent made = game.Play(60).Single(news => news.Kind == SceneEventKind.PieceMade);
            Expect.That(made.Piece == 1 && Math.Abs(made.Debris!.State.Position.Y - 9) < 0.1);
            Expect.That(Math.Abs(game.Scene.StateOf(1).Position.Y - 27) < 1 && game.Scene.World.MaterialAt((20,
                27)) == null);
            Expect.That(game.Play(120).Any(news => news.Kind == SceneEventKind.PieceSettled));
            Expect.That(game.Scene.World.MaterialAt((20, 27)) == Level.Dirt && game.Scene.BodyOf(1) == null);
            Expect.That(Expect.Throws<IsohullException>(() => game.Scene.GetPiece(1)).Message.Contains("no piece 1"));
        }

        public static void OptionsReachTheEngine()
        {
            var options = new SceneOptions { YUp = false, Origin = (100, 0), Lists = Emit.Polygons };
            options.Materials[Level.Dirt] = new MaterialProperties { Friction = 0.25F, Density = 4 };
            options.Materials[Level.Rock] = new MaterialProperties { Strength = 3 };
            using (var game = new Game(options))
            {
                Expect.That(game.Scene.Blast((50, 45), 5, power: 2).Damaged > 0 && game.Scene.Blast((50, 45),
                    5).Removed > 0);
                game.Scene.Blast(Pole);
                ToyPhysics.Body piece = game.Physics.Bodies[game.Scene.BodyOf(1)!.Value];
                Expect.That(piece.Friction == 0.25F && piece.Mass > 0.7);
                Expect.That(piece.State.Position.X > 100 && piece.State.Position.Y > 0);
                Expect.That(game.Physics.Bodies.Values.All(body => body.Shapes.Values.All(points => points.Length > 2)));
            }
            options.Anchors.Regions = new[] { new PixelRect(10, 4, 2, 2) };
            using var nailed = new Game(options);
            nailed.Scene.Blast(Pole);
            Expect.Equal(nailed.Scene.PieceCount, 0);
        }

        public static void PiecesBreakAndMove()
        {
            using var game = new Game();
            Scene scene = game.Scene;
            scene.Blast(Pole);
            scene.Paint(Brush.Circle((20, 9), 3), new Rgba(1, 2, 3));
            Expect.That(game.Play(1).Single(news => news.Kind == SceneEventKind.PieceChanged).Area.Width >= 6);
            scene.Slice(1, (20, 0), (20, 20));
            Expect.Equal(game.Play(1).Count(news => news.Parent == 1), 2);
            Expect.That(scene.GetPieces().Select(piece => piece.State.Tag).SequenceEqual(new ulong[] { 2, 3 }));
            scene.Move(2, new DebrisState { Position = (50, 10), Angle = 0.5 });
            Expect.Equal(game.Physics.Bodies[scene.BodyOf(2)!.Value].Angle, -0.5);
            scene.Settle(2);
            Expect.Equal(scene.World.MaterialAt((50, 10)), Level.Dirt);
            scene.Shatter(3, scene.StateOf(3).Position, 2);
            int shards = scene.PieceCount;
            scene.Remove(4);
            Expect.That(scene.BodyOf(3) == null && scene.PieceCount == shards - 1);
        }

        public static void GoesBack()
        {
            using var game = new Game();
            ulong before = game.Scene.World.StateHash(), all = game.Scene.StateHash();
            using SceneSnapshot snapshot = game.Scene.TakeSnapshot();
            game.Scene.Paint(Pole, new Rgba(1, 2, 3));
            Expect.That(game.Scene.StateHash() != all);
            game.Scene.RollBack(snapshot);
            Expect.Equal(game.Scene.StateHash(), all);
            game.Scene.Blast(Pole);
            game.Scene.Restore(snapshot);
            Expect.That(game.Scene.PieceCount == 0 && game.Scene.World.StateHash() == before);
            snapshot.Dispose();
            Expect.Throws<ObjectDisposedException>(() => game.Scene.Restore(snapshot));
            game.Play(1);
        }

        public static void FollowsHoldsAndRescues()
        {
            using var game = new Game(new SceneOptions { FollowDistance = 32 });
            Scene scene = game.Scene;
            scene.Blast(Pole);
            ulong body = scene.BodyOf(1)!.Value;
            scene.Watch(new[] { new PixelRect(60, 60, 4, 4) });
            game.Play(60);
            Expect.That(scene.IsHeld(body) && scene.StateOf(1).Position.Y < 10);
            scene.Follow(body);
            scene.ShiftOrigin(5, 0);
            game.Play(60);
            Expect.That(scene.StateOf(1).Position.Y > 26 && game.Physics.Bodies[body].State.Position.X < -4);
            scene.Build(Brush.Rectangle(new PixelRect(0, 20, 40, 12)));
            Expect.That(scene.StateOf(1).Position.Y < 16 && scene.Rescue(body));
            scene.Unfollow(body);
            game.Play(1);
            Expect.That(scene.IsHeld(body));
        }

        public static void CarriesExceptionsAcross()
        {
            var physics = new FaultyPhysics();
            using var game = new Game(physics: physics);
            game.Scene.Blast(Pole);
            physics.OnState = () => throw new TimeoutException();
            Expect.Throws<TimeoutException>(() => game.Scene.Update());
            physics.OnState = () => game.Scene.Blast((5, 40), 2);
            Expect.Throws<InvalidOperationException>(() => game.Scene.Update());
            physics.OnState = () => game.Scene.PieceOf(1);
            game.Play(60);
            Expect.That(Math.Abs(game.Scene.StateOf(1).Position.Y - 27) < 1);

            physics.OnShape = () => throw new FormatException();
            Expect.Throws<FormatException>(() => new Game(physics: physics));
            physics.OnShape = null;
            physics.OnState = () => throw new TimeoutException();
            Expect.Throws<TimeoutException>(() => game.Scene.Rescue(1));
            physics.OnState = null;
        }

        public static void IsDisposedInAnyOrder()
        {
            var game = new Game();
            game.Scene.World.Dispose();
            game.Scene.Blast(Pole);
            game.Scene.Dispose();
            Expect.Equal(game.Physics.Bodies.Count, 0);
            Expect.Throws<ObjectDisposedException>(() => game.Scene.Update());
            Expect.Throws<ObjectDisposedException>(() => game.Scene.IsHeld(1));
            game.Dispose();
        }

        public static void AQuietFrameAllocatesNothing()
        {
            using var game = new Game(new SceneOptions { Settles = false }, new SleepyPhysics());
            game.Scene.Blast(Pole);
            game.Play(60);
            long before = GC.GetAllocatedBytesForCurrentThread();
            for (int frame = 0; frame < 10; ++frame)
                Expect.That(game.Scene.Update().Length == 0 && game.Scene.StateOf(1).Tag == 1);
            Expect.Equal(GC.GetAllocatedBytesForCurrentThread() - before, 0);
        }

        /// <summary>The toy's own list allocates.</summary>
        private sealed class SleepyPhysics : ToyPhysics
        {
            public override void GetMovingBodies(ICollection<ulong> bodies) { }
        }

        private sealed class FaultyPhysics : ToyPhysics
        {
            public Action? OnState, OnShape;

            public override BodyState StateOf(ulong body)
            {
                OnState?.Invoke();
                return base.StateOf(body);
            }

            public override ulong AddShape(ulong body, in ShapeDefinition shape)
            {
                OnShape?.Invoke();
                return base.AddShape(body, shape);
            }
        }

        /// <summary>The level with a block of 20 x 10 px on a pole.</summary>
        private sealed class Game : IDisposable
        {
            public readonly ToyPhysics Physics;
            public readonly Scene Scene;
            private readonly Level level = new Level();

            public Game(SceneOptions? options = null, ToyPhysics? physics = null)
            {
                level.World.Apply(Edit.Fill(Pole, Level.Dirt));
                level.World.Apply(Edit.Fill(Brush.Rectangle(new PixelRect(10, 4, 20, 10)), Level.Dirt));
                Physics = physics ?? new ToyPhysics();
                Scene = new Scene(Physics, level.World, options);
            }

            public List<SceneEvent> Play(int frames)
            {
                var events = new List<SceneEvent>();
                for (int frame = 0; frame < frames; ++frame)
                {
                    Physics.Step(Step);
                    events.AddRange(Scene.Update(Step));
                }
                return events;
            }

            public void Dispose()
            {
                Scene.Dispose();
                level.Dispose();
            }
        }
    }
}
