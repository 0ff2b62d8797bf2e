#nullable enable

using System;

namespace Isohull
{
    /// <summary>Which part of a pixel is the sample.</summary>
    public enum Channel
    {
        /// <summary>Alpha if any pixel is not opaque, and else luma.</summary>
        Auto,
        /// <summary>How opaque it is.</summary>
        Alpha,
        /// <summary>How bright it is.</summary>
        Luma,
        /// <summary>Its red.</summary>
        Red,
        /// <summary>Its green.</summary>
        Green,
        /// <summary>Its blue.</summary>
        Blue,
    }

    /// <summary>What is solid in a picture, as the command line's flags of these names choose it.</summary>
    public sealed class PictureOptions
    {
        /// <summary>The part of each pixel to take.</summary>
        public Channel Channel { get; set; }
        /// <summary>Makes this colour, as 0xRRGGBB, empty and every other solid. It takes the place of the channel.</summary>
        public int? Key { get; set; }
        /// <summary>The same with the colour of the top left pixel.</summary>
        public bool KeyIsCorner { get; set; }
        /// <summary>Pixels of this value are empty.</summary>
        public double? NoData { get; set; }
        /// <summary>In the picture's own values. By default those tell it, whatever their type.</summary>
        public double? Level { get; set; }

        internal unsafe NativeImageOptions ToNative()
        {
            const int NoKey = 0, TopLeft = 1, Rgb = 2;
            return new NativeImageOptions
            {
                Size = sizeof(NativeImageOptions),
                Channel = (int)Channel,
                Key = KeyIsCorner ? TopLeft : Key.HasValue ? Rgb : NoKey,
                KeyRgb = Key ?? 0,
                HasNoData = Native.Flag(NoData.HasValue),
                NoData = NoData ?? 0,
                HasLevel = Native.Flag(Level.HasValue),
                Level = Level ?? 0,
            };
        }
    }

    /// <summary>The samples of a texture, and their level, as every other language reads them. It is a copy.</summary>
    public sealed unsafe class Picture : IDisposable
    {
        internal readonly Handle Handle;

        /// <summary>
        /// Reads pixels of 1 to 4 channels: grey, grey and alpha, RGB or RGBA. Unity's textures are upside down.
        /// </summary>
        public Picture(ReadOnlySpan<byte> pixels, int width, int height, int channels, PictureOptions? options = null,
                       bool isUpsideDown = false)
            : this(new Field(pixels, width, height, 0, channels), channels, options, isUpsideDown)
        { }

        /// <summary>The same with 16 bits a channel.</summary>
        public Picture(ReadOnlySpan<ushort> pixels, int width, int height, int channels, PictureOptions? options = null,
                       bool isUpsideDown = false)
            : this(new Field(pixels, width, height, 0, channels), channels, options, isUpsideDown)
        { }

        /// <summary>The same with floats.</summary>
        public Picture(ReadOnlySpan<float> pixels, int width, int height, int channels, PictureOptions? options = null,
                       bool isUpsideDown = false)
            : this(new Field(pixels, width, height, 0, channels), channels, options, isUpsideDown)
        { }

        private Picture(Field firstChannel, int channels, PictureOptions? options, bool isUpsideDown)
        {
            NativeImageOptions reading = (options ?? new PictureOptions()).ToNative();
            fixed (byte* bytes = firstChannel.Bytes)
            {
                NativeField field = firstChannel.AsPixels(bytes, channels, isUpsideDown);
                Native.Check(Native.isohull_image_from_pixels(&field, channels, &reading, out IntPtr made));
                Handle = new Handle(made, Native.isohull_image_destroy);
            }
        }

        /// <inheritdoc/>
        public void Dispose() => Handle.Dispose();
    }
}
