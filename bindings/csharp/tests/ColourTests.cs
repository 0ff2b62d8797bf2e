using System;
using System.Linq;

namespace Isohull.Tests
{
    internal static class ColourTests
    {
        private const int Side = 32;

        public static void AWorldLooksLikeItsPixels()
        {
            byte[] pixels = Block();
            using World world = World.FromPixels(pixels, Side, Side, 4);
            using World flipped = World.FromPixels(pixels, Side, Side, 4, isUpsideDown: true);
            using World ofField = World.FromField(Field.FromAlpha(pixels, Side, Side), colours: pixels);
            Expect.That(world.HasColours && world.StateHash() == ofField.StateHash());
            Expect.Equal(ColourAt(world, 10, 5), "10 5 7 255");
            Expect.Equal(ColourAt(flipped, 10, 26), "10 5 7 255");
            ofField.Write(0, 0, new Field(new byte[] { 255 }, 1, 1), colours: new byte[] { 9, 8, 7, 255 });
            Expect.Equal(ColourAt(ofField, 0, 0), "9 8 7 255");
            Expect.Throws<ArgumentException>(() => World.FromField(Field.FromAlpha(pixels, Side, Side),
                colours: new byte[4]));
        }

        public static void SendsPaintAndPower()
        {
            using var level = new Level();
            EditReport Send(Edit edit) => level.World.Apply(Edit.Decode(edit.Encode()));
            Expect.That(!level.World.HasColours);
            Send(Edit.Paint(Brush.Circle((10, 50), 5), new Rgba(200, 2, 3)));
            Send(Edit.Fill(Brush.Circle((10, 10), 5), Level.Dirt, new Rgba(4, 5, 6)));
            Expect.Equal(ColourAt(level.World, 10, 50) + ", " + ColourAt(level.World, 10, 10), "200 2 3 255, 4 5 6 255");

            Edit hit = Edit.Carve(Brush.Circle((50, 50), 5), power: 2, strengths: new byte[] { 1, 1, 3 });
            var damage = new byte[1];
            EditReport first = Send(hit);
            level.World.ReadDamage(new PixelRect(50, 50, 1, 1), damage);
            Expect.That(first.Removed == 0 && first.Damaged > 0 && damage[0] == 2 && Send(hit).Removed > 0);
        }

        public static void PiecesHaveTexturesAndBreak()
        {
            using var engine = new BakeEngine(1);
            using World world = World.FromPixels(Block(), Side, Side, 4);
            using Debris piece = world.CutIslands(engine, world.Bounds).Single();
            var texture = new byte[piece.Width * piece.Height * 4];
            piece.ReadColours(texture);
            PixelPoint local = piece.ToLocal((10.5, 5.5));
            Expect.Equal(string.Join(" ",
                texture.Skip(((int)local.Y * piece.Width + (int)local.X) * 4).Take(4)), "10 5 7 255");
            Expect.That(piece.Bounds.Width == 24 && piece.Bounds.Height == 16);
            Expect.Equal(piece.Slice(engine, (16, 0), (16, Side)).Length, 2);
            Debris[] shards = piece.Shatter(engine, (16, 12), 4, seed: 1);
            Expect.That(shards.Length > 2 && Math.Abs(shards.Sum(shard => shard.Area) / piece.Area - 1) < 0.2);
        }

        /// <summary>It floats at (4, 4), and the red and green of each pixel are its place.</summary>
        private static byte[] Block()
        {
            var pixels = new byte[Side * Side * 4];
            for (byte y = 4; y < 20; ++y)
            {
                for (byte x = 4; x < 28; ++x) new byte[] { x, y, 7, 255 }.CopyTo(pixels, (y * Side + x) * 4);
            }
            return pixels;
        }

        private static string ColourAt(World world, int x, int y)
        {
            var rgba = new byte[4];
            world.ReadColours(new PixelRect(x, y, 1, 1), rgba);
            return string.Join(" ", rgba);
        }
    }
}
