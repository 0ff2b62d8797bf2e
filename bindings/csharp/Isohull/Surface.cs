#nullable enable

using System;

namespace Isohull
{
    public partial struct Hit
    {
        /// <summary>The <see cref="Shape"/> or <see cref="Polygon"/> of a hit that has none.</summary>
        public const ulong NoShape = ulong.MaxValue;
    }

    /// <summary>
    /// The surface of a world as of its latest commit, or of a bake. Any number of threads may ask at once.
    /// </summary>
    public partial class Surface : IDisposable
    {
        private readonly Handle surface;

        /// <summary>Indexes a bake that has chains or contours. It copies what it needs.</summary>
        public Surface(Shapes baked)
        {
            Native.Check(Native.isohull_surface_create(baked.Handle, out IntPtr made));
            surface = new Handle(made, Native.isohull_surface_destroy);
        }

        private protected Surface(Handle surface) => this.surface = surface;

        /// <inheritdoc/>
        public virtual void Dispose()
        {
            surface.Dispose();
            GC.SuppressFinalize(this);
        }
    }
}
