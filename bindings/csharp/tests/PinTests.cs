// The hashes of tests/portable, and the layout of the C structs.
using System;
using System.Globalization;
using System.IO;
using System.Linq;
using System.Reflection;
using System.Runtime.InteropServices;
using System.Text.RegularExpressions;

namespace Isohull.Tests
{
    internal static class PinTests
    {
        private const int Width = 301, Height = 203;

        private static Field Field
        {
            get
            {
                byte[] file = File.ReadAllBytes("tests/portable/field.pgm");
                return new Field(file.AsSpan(file.Length - Width * Height), Width, Height);
            }
        }

        public static void Bakes()
        {
            using var level = new Level();
            const Emit Everything = Emit.Contours | Emit.Hulls | Emit.Polygons | Emit.Chains;
            level.Engine.Bake(Field, new Options { Emit = Everything, PixelsPerMeter = 32 }, level.Shapes);
            Expect.Equal(level.Shapes.Hash, Pin("whole"));
            level.Engine.Bake(Field, new Options { PerTile = true, Tile = 64, PixelsPerMeter = 32 }, level.Shapes);
            Expect.Equal(level.Shapes.Hash, Pin("per_tile"));
            var styled = new Options { Outline = OutlineStyle.Sharp, Emit = Emit.Contours | Emit.Polygons | Emit.Triangles };
            level.Engine.Bake(Field, styled, level.Shapes);
            Expect.Equal(level.Shapes.Hash, Pin("styled"));
        }

        public static void Replays()
        {
            using var level = new Level();
            using var world = World.FromField(Field, new Options { Tile = 64, PixelsPerMeter = 32 });
            foreach (string line in File.ReadLines("tests/portable/edits.jsonl"))
            {
                double Number(string key) =>
                    double.Parse(Regex.Match(line, $"\"{key}\": ([^,}}]+)").Groups[1].Value, CultureInfo.InvariantCulture);
                var brush = Brush.Circle((Number("x"), Number("y")), Number("radius"));
                world.Apply(line.Contains("\"fill\"") ? Edit.Fill(brush) : Edit.Carve(brush));
                world.Commit(level.Engine, level.Shapes);
            }
            Expect.Equal(level.CommittedHash(world), Pin("replay"));
        }

        public static void Generates()
        {
            using var level = new Level();
            var options = new Options { PixelsPerMeter = 32 };
            using var world = World.Generate(new PixelRect(0, 0, 4096, 2048), 7, TerrainNoise.Preset("mixed", 2048), options);
            world.Load(new PixelRect(1024, 384, 768, 640));
            Expect.Equal(level.CommittedHash(world), Pin("generated"));
        }

        public static void LaysStructsOutAsCDoes()
        {
            static string Plain(string name) => name.Replace("_", "").ToUpperInvariant();
            string[] notInC =
            {
                nameof(Field), nameof(Brush), nameof(Edit), nameof(SpriteFrame), "Result", nameof(Rgba), nameof(PhysicsPoint),
                nameof(ShapeDefinition), nameof(BodyState), nameof(SceneEvent),
            };
            string[] layouts = File.ReadAllLines("build/csharp/layout.txt").Select(Plain).ToArray();
            Type[] structs = typeof(World).Assembly.GetTypes()
                .Where(type => type.Namespace == "Isohull" && type.IsValueType && !type.IsEnum && !type.IsNested)
                .Where(type => !notInC.Contains(type.Name)).ToArray();
            Expect.That(structs.Length > 20);
            foreach (Type type in structs)
            {
                string name = Plain("Isohull" + Regex.Replace(type.Name, "^Native|^Pixel|^Sprite|^Solid|^Terrain|Shape$", ""));
                var members = type.GetFields(BindingFlags.Instance | BindingFlags.Public | BindingFlags.NonPublic)
                    .Select(field => $"{Plain(field.Name)}:{Marshal.OffsetOf(type, field.Name)}");
                Expect.Equal($"{name}:{Marshal.SizeOf(type)} {string.Join(" ", members)}",
                             layouts.Single(line => line.StartsWith(name + ":", StringComparison.Ordinal)));
            }
        }

        private static ulong Pin(string name)
        {
            var lines = File.ReadLines("tests/portable/pins.txt").Select(line => line.Split(' '));
            return Convert.ToUInt64(lines.Single(words => words[0] == name)[1], 16);
        }
    }
}
