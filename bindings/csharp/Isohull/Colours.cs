#nullable enable

using System;

namespace Isohull
{
    /// <summary>A colour with straight alpha, which means that the others are not multiplied by it.</summary>
    public readonly struct Rgba
    {
        /// <summary>Makes one.</summary>
        public Rgba(byte red, byte green, byte blue, byte alpha = byte.MaxValue) =>
            (Red, Green, Blue, Alpha) = (red, green, blue, alpha);

        /// <summary>From 0 to 255.</summary>
        public byte Red { get; }
        /// <inheritdoc cref="Red"/>
        public byte Green { get; }
        /// <inheritdoc cref="Red"/>
        public byte Blue { get; }
        /// <summary>255 is opaque.</summary>
        public byte Alpha { get; }

        internal static Rgba Unpack(int packed) =>
            new Rgba((byte)(packed >> 24), (byte)(packed >> 16), (byte)(packed >> 8), (byte)packed);

        internal int Pack() => Red << 24 | Green << 16 | Blue << 8 | Alpha;
    }

    public sealed unsafe partial class World
    {
        /// <summary>Whether it has been given any colour: by a picture, by paint or by a fill.</summary>
        public bool HasColours => Native.IsTrue(Native.isohull_world_has_colours(handle, out int answer), answer);

        /// <summary>Makes a world that looks like the pixels, which it reads as a <see cref="Picture"/> does.</summary>
        public static World FromPixels(ReadOnlySpan<byte> pixels, int width, int height, int channels,
                                       Options? options = null, PictureOptions? reading = null, bool isUpsideDown = false)
        {
            NativeOptions values = Options.OrDefault(options);
            NativeImageOptions solid = (reading ?? new PictureOptions()).ToNative();
            fixed (byte* bytes = pixels)
            {
                NativeField field = new Field(pixels, width, height, 0, channels).AsPixels(bytes, channels, isUpsideDown);
                Native.Check(Native.isohull_world_from_pixels(&field, channels, &solid, &values, out IntPtr made));
                return new World(new Handle(made, Native.isohull_world_destroy));
            }
        }

        /// <summary>
        /// Copies out the pixels of a loaded area, top row first, as four bytes of RGBA each. They are transparent where
        /// there is no ground. Ground that was given no colour has a plain one for its material.
        /// </summary>
        public void ReadColours(PixelRect area, Span<byte> rgba)
        {
            fixed (byte* first = rgba) Check(Native.isohull_world_read_colours(handle, &area, first, (nuint)rgba.Length));
        }

        /// <summary>Copies out a byte for each sample of a loaded area: the power that it has withstood.</summary>
        public void ReadDamage(PixelRect area, Span<byte> damage)
        {
            fixed (byte* first = damage) Check(Native.isohull_world_read_damage(handle, &area, first, (nuint)damage.Length));
        }
    }
}
