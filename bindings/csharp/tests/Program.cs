// Runs every public static method of the classes whose names end in Tests, from the root of the checkout.
using System;
using System.Linq;
using System.Reflection;
using System.Runtime.CompilerServices;

namespace Isohull.Tests
{
    internal static class Program
    {
        private static int Main()
        {
            MethodInfo[] tests = typeof(Program).Assembly.GetTypes()
                .Where(type => type.Name.EndsWith("Tests", StringComparison.Ordinal))
                .SelectMany(type => type.GetMethods(BindingFlags.Public | BindingFlags.Static)).ToArray();
            int passed = tests.Count(Passes);
            Console.WriteLine($"{passed} of {tests.Length} tests passed");
            return passed > 0 && passed == tests.Length ? 0 : 1;
        }

        private static bool Passes(MethodInfo test)
        {
            try
            {
                test.Invoke(null, null);
                return true;
            }
            catch (TargetInvocationException failure)
            {
                Console.WriteLine($"FAILED {test.Name}: {failure.InnerException}");
                return false;
            }
        }
    }

    internal static class Expect
    {
        public static void That(bool isTrue, [CallerLineNumber] int line = 0)
        {
            if (!isTrue) throw new InvalidOperationException($"line {line} does not hold");
        }

        public static void Equal<T>(T value, T expected, [CallerLineNumber] int line = 0)
        {
            if (!Equals(value, expected)) throw new InvalidOperationException($"line {line} gave {value}, not {expected}");
        }

        public static T Throws<T>(Action action, [CallerLineNumber] int line = 0) where T : Exception
        {
            try
            {
                action();
            }
            catch (T exception)
            {
                return exception;
            }
            throw new InvalidOperationException($"line {line} threw nothing");
        }
    }

    /// <summary>Solid below y = 32, of dirt to the left of x = 40 and of rock from there on.</summary>
    internal sealed class Level : IDisposable
    {
        public const int Side = 64;
        public const byte Dirt = 1, Rock = 2;
        public static readonly PixelRect All = new PixelRect(0, 0, Side, Side);
        public static readonly Edit Crater = Edit.Carve(Brush.Circle((20, 32), 10));

        public readonly byte[] Samples = new byte[Side * Side], Materials = new byte[Side * Side];
        public readonly Options Options = new Options
        {
            Tile = 16,
            PixelsPerMeter = 32,
            WithMaterials = true,
            Emit = Emit.Chains | Emit.Polygons | Emit.Triangles,
        };
        public readonly BakeEngine Engine = new BakeEngine(2);
        public readonly Shapes Shapes = new Shapes();
        public readonly World World;

        public Level()
        {
            Fill(All, Samples, Materials);
            World = World.FromField(Field, Options, new Field(Materials, Side, Side));
            World.Commit(Engine, Shapes);
        }

        public Field Field => new Field(Samples, Side, Side);

        public static void Fill(PixelRect area, Span<byte> samples, Span<byte> materials)
        {
            for (int index = 0; index < samples.Length; ++index)
            {
                samples[index] = area.Y + index / area.Width >= 32 ? byte.MaxValue : byte.MinValue;
                materials[index] = area.X + index % area.Width >= 40 ? Rock : Dirt;
            }
        }

        public ulong CommittedHash(World world)
        {
            world.Commit(Engine, Shapes);
            world.GetGeometry(Shapes);
            return Shapes.Hash;
        }

        public void Dispose()
        {
            World.Dispose();
            Shapes.Dispose();
            Engine.Dispose();
        }
    }
}
