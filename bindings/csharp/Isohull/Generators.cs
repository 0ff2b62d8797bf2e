#nullable enable

using System;
using System.Runtime.ExceptionServices;
using System.Runtime.InteropServices;
using System.Text;
using System.Threading;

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

    /// <summary>IL2CPP and Mono's ahead-of-time compiler know this attribute by its name.</summary>
    [AttributeUsage(AttributeTargets.Method)]
    internal sealed class MonoPInvokeCallbackAttribute : Attribute
    {
        public MonoPInvokeCallbackAttribute(Type type) => Type = type;

        public Type Type { get; }
    }

    /// <summary>
    /// Lets native code call a delegate, through a static method that no exception leaves. Its world keeps it alive.
    /// </summary>
    internal sealed unsafe class OwnGenerator
    {
        [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
        private delegate int NativeFill(IntPtr user, PixelRect* area, byte* samples, byte* materials);

        private static readonly NativeFill KeptAlive = Run;
        public static readonly IntPtr Entry = Marshal.GetFunctionPointerForDelegate(KeptAlive);

        private readonly FillArea fill;
        private GCHandle self;
        private ExceptionDispatchInfo? failure;

        public OwnGenerator(FillArea fill) => (this.fill, self) = (fill, GCHandle.Alloc(this, GCHandleType.Weak));

        ~OwnGenerator() => self.Free();

        public IntPtr Address => GCHandle.ToIntPtr(self);

        public void RethrowAnyFailure() => Interlocked.Exchange(ref failure, null)?.Throw();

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
                generator.failure = ExceptionDispatchInfo.Capture(exception);
                return 1;
            }
        }
    }
}
