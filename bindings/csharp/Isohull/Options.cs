#nullable enable

namespace Isohull
{
    /// <summary>Everything that decides the geometry of a bake or a world.</summary>
    public sealed unsafe partial class Options
    {
        internal NativeOptions Values;

        /// <summary>The defaults.</summary>
        public Options()
        {
            fixed (NativeOptions* values = &Values) Native.isohull_options_init(values, (nuint)sizeof(NativeOptions));
        }

        /// <summary>The defaults for sprites: sharp contours and polygons.</summary>
        public static Options ForSprites()
        {
            NativeOptions values;
            Native.isohull_options_init_for_sprites(&values, (nuint)sizeof(NativeOptions));
            return new Options { Values = values };
        }

        internal static NativeOptions OrDefault(Options? options) => (options ?? new Options()).Values;
    }
}
