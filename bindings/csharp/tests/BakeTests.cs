using System;
using System.Linq;
using System.Threading;

namespace Isohull.Tests
{
    internal static class BakeTests
    {
        public static void GivesEveryList()
        {
            using var level = new Level();
            var options = new Options
            {
                Emit = Emit.Hulls | Emit.Polygons | Emit.Chains | Emit.Triangles,
                Outline = OutlineStyle.Blocky,
                PixelsPerMeter = 32,
            };
            Shapes shapes = level.Shapes;
            level.Engine.Bake(level.Field, options, shapes, new Field(level.Materials, Level.Side, Level.Side));

            Contour contour = shapes.Contours[0];
            Expect.That(shapes.Contours.Length == 1 && !contour.IsHole && contour.Parent == -1
                && shapes.HullOf(contour).Length == 4);
            Expect.Equal(shapes.PointsOf(contour)[1], new PixelPoint(40, 32));
            Expect.That(shapes.MaterialsOf(contour)[0] == Level.Dirt && shapes.MaterialsOf(contour)[1] == Level.Rock);
            Expect.That(shapes.Chains[0].IsLoop
                && shapes.MaterialsOf(shapes.Chains[0]).SequenceEqual(shapes.MaterialsOf(contour)));
            Expect.That(shapes.PolygonMaterials.ToArray().Distinct().Count() == 2);
            Polygon polygon = shapes.Polygons[0];
            EdgeKind[] kinds = Enumerable.Range(0, shapes.PointsOf(polygon).Length).Select(polygon.KindOfEdge).ToArray();
            Expect.That(kinds.Distinct().OrderBy(kind => kind).SequenceEqual(new[] { EdgeKind.Surface, EdgeKind.Internal }));
            Expect.Equal(AreaOf(shapes, shapes.Meshes[0]), Level.Side * Level.Side / 2.0);

            Span<float> room = stackalloc float[32];
            Expect.Equal(shapes.PolygonInMeters(0, room, yUp: false)[1] * 32.0, shapes.PointsOf(polygon)[0].Y);
            Expect.Equal(shapes.ChainInMeters(0, room).Length, 2 * (shapes.PointsOf(shapes.Chains[0]).Length + 2));
            Expect.That(room[1] < 0);
        }

        public static void CutsSheetsIntoFrames()
        {
            using var level = new Level();
            const int Side = Level.Side;
            var byGrid = new SheetOptions { Grid = new SpriteGrid { Width = Side, Height = Side / 2 }, Name = "höhle" };
            using var halves = new Sprites(level.Samples, Side, Side, 1, byGrid, isUpsideDown: true);
            Expect.That(halves.Frames.Select(frame => frame.Name).SequenceEqual(new[] { "höhle_0", "höhle_1" }));
            Expect.Equal(halves.Frames[1].Rect, new PixelRect(0, Side / 2, Side, Side / 2));
            level.Engine.Bake(halves);
            halves.GetGeometry(0, level.Shapes);
            Expect.Equal(level.Shapes.Polygons.Length, 1);
            halves.GetGeometry(1, level.Shapes);
            Expect.Equal(level.Shapes.Polygons.Length, 0);
            Expect.Throws<IsohullException>(() => halves.GetGeometry(-1, level.Shapes));

            byte[] opaqueBlack = Enumerable.Repeat(new byte[] { 0, 0, 0, 255 }, 4 * 4).SelectMany(pixel => pixel).ToArray();
            const string Turned = @"{""frames"": [{""frame"": {""x"": 0, ""y"": 0, ""w"": 2, ""h"": 4}, ""rotated"": true}]}";
            using var packed = new Sprites(opaqueBlack, 4, 4, 4, new SheetOptions { Atlas = Turned });
            level.Engine.Bake(packed);
            packed.GetGeometry(0, level.Shapes);
            Expect.That(packed.Frames[0].IsRotated && level.Shapes.Contours.Length == 1);
            Expect.Throws<IsohullException>(() => new Sprites(opaqueBlack, 4, 4, 4, new SheetOptions { Atlas = "{" }).Dispose());
        }

        public static void TakesEveryKindOfField()
        {
            using var level = new Level();
            ulong HashOf(Field field, Options? options = null)
            {
                level.Engine.Bake(field, options, level.Shapes);
                return level.Shapes.Hash;
            }
            const int Side = Level.Side;
            ulong expected = HashOf(level.Field);
            byte[] rgba = level.Samples.SelectMany(alpha => new byte[] { 9, 9, 9, alpha }).ToArray();
            float[] bottomUp = Enumerable.Reverse(level.Samples).Select(sample => (float)sample).ToArray();
            Expect.Equal(HashOf(Field.FromAlpha(rgba, Side, Side)), expected);
            Expect.Equal(
                HashOf(new Field(level.Samples.Select(sample => (ushort)(257 * sample)).ToArray(), Side, Side)), expected);
            Expect.Equal(HashOf(new Field(bottomUp, Side, Side).UpsideDown(), new Options { Level = 127.5 }), expected);
            Expect.Equal(HashOf(level.Field.UpsideDown().UpsideDown()), expected);
            Expect.That(HashOf(level.Field, Options.ForSprites()) != expected && level.Shapes.Polygons.Length == 1);
            Expect.That(HashOf(default) == 0 && level.Shapes.Contours.IsEmpty);
        }

        public static void RefusesBadInput()
        {
            using var level = new Level();
            Expect.Throws<ArgumentException>(() => _ = new Field(level.Samples, Level.Side, Level.Side + 1));
            Expect.Throws<ArgumentException>(
                () => _ = new Field(level.Samples, int.MaxValue, int.MaxValue, 0, int.MaxValue));
            Expect.Throws<ArgumentException>(() => _ = new Field(level.Samples, 2, 2, rowStride: -2));
            Expect.Throws<ArgumentException>(() => Brush.Stamp(level.Samples, 3, (0, 0)));
            Expect.Throws<IsohullException>(() => level.Shapes.PolygonInMeters(0, new float[2]));
            Expect.Throws<IsohullException>(() => level.World.Read(Level.All, level.Samples, new byte[5]));

            ulong before = level.Shapes.Hash;
            var failure = Expect.Throws<IsohullException>(
                () => level.Engine.Bake(level.Field, new Options { Epsilon = -1 }, level.Shapes));
            Expect.That(failure.Code == ErrorCode.InvalidArgument && failure.Message.Contains("epsilon")
                && level.Shapes.Hash == before);
        }

        public static void CanBeCancelled()
        {
            using var level = new Level();
            using var source = new CancellationTokenSource();
            level.Engine.Bake(level.Field, null, level.Shapes, cancellation: source.Token);
            source.Cancel();
            Expect.Throws<OperationCanceledException>(
                () => level.Engine.Bake(level.Field, null, level.Shapes, cancellation: source.Token));
            level.Engine.Bake(level.Field, null, level.Shapes);
        }

        public static void NothingDanglesAfterDispose()
        {
            var level = new Level();
            ReadOnlySpan<PixelPoint> points = level.Shapes.PointsOf(level.Shapes.Chains[0]);
            PixelPoint[] expected = points.ToArray();
            level.Dispose();
            level.Dispose();
            for (int round = 0; round < 20; ++round) _ = new Level();
            GC.Collect();
            GC.WaitForPendingFinalizers();
            Expect.That(points.ToArray().SequenceEqual(expected));
            Expect.Throws<ObjectDisposedException>(() => level.World.Apply(Level.Crater));
            Expect.Throws<ObjectDisposedException>(() => level.World.RayCast((0, 0), (1, 1), out _));
            Expect.Throws<ObjectDisposedException>(() => level.Shapes.PolygonInMeters(0, new float[16]));
        }

        private static double AreaOf(Shapes shapes, SolidMesh mesh)
        {
            float[] xy = shapes.PositionsOf(mesh).ToArray();
            int[] at = shapes.IndicesOf(mesh).ToArray().Select(index => 2 * index).ToArray();
            double area = 0;
            for (int corner = 0; corner < at.Length; corner += 3)
            {
                (int a, int b, int c) = (at[corner], at[corner + 1], at[corner + 2]);
                area += ((xy[b] - xy[a]) * (xy[c + 1] - xy[a + 1]) - (xy[b + 1] - xy[a + 1]) * (xy[c] - xy[a])) / 2;
            }
            return area;
        }
    }
}
