#nullable enable

using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;
using System.Text;

namespace Isohull
{
    /// <summary>How a sheet is read and cut. With neither a grid nor an atlas, it is one frame.</summary>
    public sealed class SheetOptions
    {
        /// <summary>What is solid. Here <see cref="Channel.Auto"/> means alpha, if there are several channels.</summary>
        public PictureOptions Picture { get; set; } = new PictureOptions();
        /// <summary>Frames of one size. All 0 for none.</summary>
        public SpriteGrid Grid { get; set; }
        /// <summary>The text of TexturePacker's or Aseprite's JSON.</summary>
        public string? Atlas { get; set; }
        /// <summary>
        /// A whole picture has this name, and the frames of a grid have their number after it. It also chooses among an
        /// atlas's textures, if there are several.
        /// </summary>
        public string Name { get; set; } = "sprite";
    }

    /// <summary>One frame of a sheet.</summary>
    public readonly struct SpriteFrame
    {
        internal unsafe SpriteFrame(in NativeFrame frame) =>
            (Name, Rect, IsRotated) =
            (Marshal.PtrToStringUTF8((IntPtr)frame.Name) ?? "", frame.Place.Rect, frame.Place.IsRotated != 0);

        /// <summary>No two frames of a sheet have the same.</summary>
        public string Name { get; }
        /// <summary>Its place in the sheet, as an atlas gives it.</summary>
        public PixelRect Rect { get; }
        /// <summary>Whether the packer turned it clockwise, so that it takes its height in columns.</summary>
        public bool IsRotated { get; }
    }

    /// <summary>The frames of a sprite sheet, as every other language finds them. It holds a copy of the samples.</summary>
    public sealed unsafe class Sprites : IDisposable
    {
        internal readonly Handle Handle;

        /// <summary>Reads pixels as a <see cref="Picture"/> does, and cuts them into frames.</summary>
        public Sprites(ReadOnlySpan<byte> pixels, int width, int height, int channels, SheetOptions? options = null,
                       bool isUpsideDown = false)
            : this(new Field(pixels, width, height, 0, channels), channels, options, isUpsideDown)
        { }

        /// <summary>The same with 16 bits a channel.</summary>
        public Sprites(ReadOnlySpan<ushort> pixels, int width, int height, int channels, SheetOptions? options = null,
                       bool isUpsideDown = false)
            : this(new Field(pixels, width, height, 0, channels), channels, options, isUpsideDown)
        { }

        /// <summary>The same with floats.</summary>
        public Sprites(ReadOnlySpan<float> pixels, int width, int height, int channels, SheetOptions? options = null,
                       bool isUpsideDown = false)
            : this(new Field(pixels, width, height, 0, channels), channels, options, isUpsideDown)
        { }

        private Sprites(Field firstChannel, int channels, SheetOptions? options, bool isUpsideDown)
        {
            options ??= new SheetOptions();
            NativeImageOptions reading = options.Picture.ToNative();
            fixed (byte* bytes = firstChannel.Bytes, atlas = Utf8(options.Atlas), name = Utf8(options.Name))
            {
                NativeField field = firstChannel.AsPixels(bytes, channels, isUpsideDown);
                var cut = new NativeSheetCut
                {
                    Size = sizeof(NativeSheetCut),
                    Grid = options.Grid,
                    Image = &reading,
                    AtlasJson = atlas,
                    Name = name,
                };
                Native.Check(Native.isohull_sprites_from_pixels(&field, channels, &cut, out IntPtr made));
                Handle = new Handle(made, Native.isohull_sprites_destroy);
            }
            Frames = ListFrames();
        }

        /// <summary>Those of a grid go row by row, and those of an atlas in its order.</summary>
        public IReadOnlyList<SpriteFrame> Frames { get; }

        /// <summary>
        /// Gives a frame's shapes from the latest bake, or none before the first. Their points are from the top left of the
        /// upright, untrimmed frame.
        /// </summary>
        public void GetGeometry(int frame, Shapes shapes) =>
            shapes.Refresh(Native.isohull_sprites_shapes(Handle, 0, (nuint)frame, shapes.Handle));

        /// <inheritdoc/>
        public void Dispose() => Handle.Dispose();

        private static byte[]? Utf8(string? text) => text == null ? null : Encoding.UTF8.GetBytes(text + '\0');

        private SpriteFrame[] ListFrames()
        {
            NativeSpritesInfo* info;
            Native.Check(Native.isohull_sprites_info(Handle, &info));
            using var result = new Result(info);
            var frames = new SpriteFrame[(int)info->Sheets->FrameCount];
            for (int index = 0; index < frames.Length; ++index) frames[index] = new SpriteFrame(info->Sheets->Frames[index]);
            return frames;
        }
    }
}
