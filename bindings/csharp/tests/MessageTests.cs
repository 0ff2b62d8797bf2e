using System;
using System.Collections.Generic;
using System.Linq;

namespace Isohull.Tests
{
    internal static class MessageTests
    {
        private const int Crate = 3;

        public static void JoinersGetTheGround()
        {
            using Level server = new Level(), owner = new Level();
            server.World.Apply(Level.Crater);
            byte[] whole = server.World.EncodeJoin(new JoinOptions { GameData = new byte[] { 1, 2 } });
            using World joiner = World.BlankFor(whole);
            Expect.That(joiner.ApplyJoin(server.Engine, whole).GameData.SequenceEqual(new byte[] { 1, 2 }));
            joiner.Load(Level.All);
            Expect.Equal(server.CommittedHash(joiner), server.CommittedHash(server.World));

            byte[] difference = server.World.EncodeJoin(new JoinOptions { Original = owner.World });
            Expect.That(!difference.SequenceEqual(server.World.EncodeJoin()));
            Expect.Equal(Expect.Throws<IsohullException>(() => owner.World.ApplyJoin(owner.Engine, whole.AsSpan(1))).Code,
                ErrorCode.Corrupt);
            Expect.Equal(Expect.Throws<IsohullException>(() => owner.World.ApplyJoin(owner.Engine, whole, 100)).Code,
                ErrorCode.TooLarge);
            owner.World.ApplyJoin(owner.Engine, difference);
            Expect.Equal(owner.World.StateHash(), server.World.StateHash());
        }

        public static void RegionsArriveOneByOne()
        {
            using var engine = new BakeEngine(1);
            using World server = World.Generate(new PixelRect(0, 0, 1_000_000, 4096), 7, TerrainNoise.Preset("mixed", 4096));
            PixelRect near = new PixelRect(0, 1500, 300, 200), far = new PixelRect(900_000, 1500, 300, 200);
            using World client = World.BlankFor(server.EncodeJoin(new JoinOptions { Area = near }));
            foreach (PixelRect area in new[] { near, far })
            {
                client.ApplyJoin(engine, server.EncodeJoin(new JoinOptions { Area = area }));
                client.Load(area);
                server.Load(area);
                Expect.Equal(client.StateHash(area), server.StateHash(area));
            }
        }

        public static void ARepairMendsWhatDiffers()
        {
            using Level server = new Level(), player = new Level();
            player.World.Apply(Edit.Carve(Brush.Circle((24, 40), 3)));
            var mended = new List<TileCoord>();
            for (byte[] request = player.World.StartRepair(Level.All); request.Length > 0;)
            {
                var step = player.World.ContinueRepair(server.World.AnswerRepair(request));
                mended.AddRange(step.Repaired);
                request = step.Reply;
            }
            Expect.That(mended.Single().Column == 1 && mended.Single().Row == 2);
            Expect.Equal(player.World.StateHash(), server.World.StateHash());
        }

        public static void ASceneIsSavedWithItsPieces()
        {
            using var level = new Level();
            var physics = new ToyPhysics();
            using var scene = new Scene(physics, level.World);
            DropBlock(scene);
            physics.Step(0.1);
            using World world = World.FromBytes(scene.ToBytes());
            using var loaded = new Scene(new ToyPhysics(), world);
            Expect.Equal(world.StateHash(), level.World.StateHash());
            Expect.That(Math.Abs(loaded.StateOf(1).Position.Y - scene.StateOf(1).Position.Y) < 0.01);

            using World blank = World.BlankFor(level.World.EncodeJoin());
            byte[] join = level.World.EncodeJoin(new JoinOptions { Debris = scene.GetPieces() });
            Expect.Equal(blank.ApplyJoin(level.Engine, join).Debris.Single().State.Tag, 1UL);
            Expect.That(Expect.Throws<IsohullException>(() => scene.Checkpoint()).Message.Contains("lockstep"));
        }

        public static void ALateJoinerStaysInLockstep()
        {
            var toys = new ToyLockstep();
            using (Level first = new Level(), second = new Level())
            using (Scene server = new Scene(toys, first.World), joiner = new Scene(toys, second.World))
            {
                server.RemoveBody(server.AddBody(Crate, (1, -0.2)));
                ulong key = server.AddBody(Crate, (1.6, -0.2));
                DropBlock(server);
                ulong early = HashAfter(server, 5);
                byte[] checkpoint = server.Checkpoint();
                byte[] join = server.EncodeJoin(new JoinOptions { GameData = checkpoint });
                server.Restart(checkpoint);
                joiner.Restart(joiner.ApplyJoin(join));
                Expect.Equal(joiner.GetKeyedBodies().Single(), (key, Crate, joiner.BodyOfKey(key)!.Value));

                toys.IsBroken = true;
                Expect.Throws<NotSupportedException>(() => joiner.Restart(checkpoint));
                Expect.Equal(toys.Worlds, 2);
                Expect.Equal(HashAfter(joiner, 30), HashAfter(server, 30));
                Expect.That(joiner.StateHash() != early && !joiner.IsHeld(joiner.BodyOfKey(key)!.Value));
            }
            Expect.Equal(toys.Worlds, 0);
        }

        /// <summary>It becomes piece 1.</summary>
        private static void DropBlock(Scene scene)
        {
            Brush pole = Brush.Rectangle(new PixelRect(19, 14, 2, 18));
            scene.Build(pole, Level.Dirt);
            scene.Build(Brush.Rectangle(new PixelRect(10, 4, 20, 10)), Level.Dirt);
            scene.Blast(pole);
        }

        private static ulong HashAfter(Scene scene, int frames)
        {
            for (int frame = 0; frame < frames; ++frame)
            {
                ((ToyPhysics)scene.Physics).Step(1.0 / 60);
                scene.Update();
            }
            return scene.StateHash();
        }

        private sealed class ToyLockstep : Lockstep
        {
            public int Worlds;
            public bool IsBroken;

            public override PhysicsBackend MakeWorld()
            {
                ++Worlds;
                return new ToyPhysics();
            }

            public override void DestroyWorld(PhysicsBackend physics) => --Worlds;

            public override ulong MakeBody(PhysicsBackend physics, int kind, ulong key)
            {
                if (IsBroken) throw new NotSupportedException();
                ulong body = physics.CreateDynamic((0, 0), 0, false);
                ((ToyPhysics)physics).Bodies[body].Shapes[0] = new PhysicsPoint[] { (0, 0), (0.2, 0), (0, 0.2) };
                return body;
            }
        }
    }
}
