#nullable enable

using System;
using System.Runtime.InteropServices;
using System.Text;

namespace Isohull
{
    /// <summary>
    /// Writes every sample of an area, row by row, and any materials that are not 0. A sample may depend only on its place.
    /// </summary>
    public delegate void FillArea(PixelRect area, Span<byte> samples, Span<byte> materials);

    public unsafe partial struct TerrainNoise
    {
        /// <summary>"mixed", "hills", "caves" or "islands", laid out for a world from y = 0 to that height.</summary>
        public static TerrainNoise Preset(string name, int height)
        {
            var noise = new TerrainNoise { size = sizeof(TerrainNoise) };
            fixed (byte* text = Encoding.UTF8.GetBytes(name + "\0"))
                Native.Check(Native.isohull_noise_preset(text, height, &noise));
            return noise;
        }
    }

    internal sealed unsafe class OwnGenerator : NativeCallback
    {
        [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
        private delegate int NativeFill(IntPtr user, PixelRect* area, byte* samples, byte* materials);

        private static readonly NativeFill KeptAlive = Run;
        public static readonly IntPtr Entry = Marshal.GetFunctionPointerForDelegate(KeptAlive);

        private readonly FillArea fill;

        public OwnGenerator(FillArea fill) => this.fill = fill;

        [MonoPInvokeCallback(typeof(NativeFill))]
        private static int Run(IntPtr user, PixelRect* area, byte* samples, byte* materials)
        {
            if (!(GCHandle.FromIntPtr(user).Target is OwnGenerator generator)) return 1;
            try
            {
                int count = area->Width * area->Height;
                generator.fill(*area, new Span<byte>(samples, count), new Span<byte>(materials, count));
                return 0;
            }
            catch (Exception exception)
            {
                generator.Keep(exception);
                return 1;
            }
        }
    }
}
