#nullable enable

using System;
using System.Threading;

namespace Isohull
{
    /// <summary>Holds threads and scratch memory from one bake or commit to the next. It runs one call at a time.</summary>
    public sealed unsafe class BakeEngine : IDisposable
    {
        internal readonly Handle Handle;

        /// <summary>0 threads uses every core, and 1 starts no threads.</summary>
        public BakeEngine(int threads = 0)
        {
            var options = new NativeEngineOptions { Size = sizeof(NativeEngineOptions), Threads = threads };
            Native.Check(Native.isohull_engine_create(&options, out IntPtr made));
            Handle = new Handle(made, Native.isohull_engine_destroy);
        }

        /// <summary>Turns a field into shapes. Materials are a field of bytes of the same size.</summary>
        public void Bake(Field field, Options? options, Shapes shapes, Field materials = default,
                         CancellationToken cancellation = default)
        {
            NativeOptions values = Options.OrDefault(options);
            using var watch = new Watch(this, cancellation);
            fixed (byte* sampleBytes = field.Bytes, materialBytes = materials.Bytes)
            {
                NativeField samples = field.ToNative(sampleBytes), kinds = materials.ToNative(materialBytes);
                if (materials.Exists) samples.Materials = &kinds;
                shapes.Refresh(Native.isohull_bake(Handle, &samples, &values, shapes.Handle));
            }
        }

        /// <summary>The same for a picture, at its own level unless the options set one.</summary>
        public void Bake(Picture picture, Options? options, Shapes shapes, CancellationToken cancellation = default)
        {
            NativeOptions values = Options.OrDefault(options);
            using var watch = new Watch(this, cancellation);
            shapes.Refresh(Native.isohull_bake_image(Handle, picture.Handle, &values, shapes.Handle));
        }

        /// <summary>Bakes each frame alone, many at once. Null options stand for <see cref="Options.ForSprites"/>.</summary>
        public void Bake(Sprites sprites, Options? options = null, CancellationToken cancellation = default)
        {
            NativeOptions values = Options.OrDefault(options ?? Options.ForSprites());
            using var watch = new Watch(this, cancellation);
            Native.Check(Native.isohull_sprites_bake(Handle, sprites.Handle, &values));
        }

        /// <inheritdoc/>
        public void Dispose() => Handle.Dispose();

        /// <summary>
        /// Lets a token stop the engine until this is disposed. It allocates only if the token can be cancelled.
        /// </summary>
        internal readonly struct Watch : IDisposable
        {
            private readonly Handle engine;
            private readonly Handle? cancellation;
            private readonly CancellationTokenRegistration registration;

            public Watch(BakeEngine watcher, CancellationToken token)
            {
                (engine, cancellation, registration) = (watcher.Handle, null, default);
                if (!token.CanBeCanceled) return;
                Native.Check(Native.isohull_cancellation_create(out IntPtr made));
                cancellation = new Handle(made, Native.isohull_cancellation_destroy);
                var monitor = new NativeMonitor { Size = sizeof(NativeMonitor), Cancellation = made };
                Native.Check(Native.isohull_engine_set_monitor(engine, &monitor));
                registration = token.Register(
                    state => Native.Check(Native.isohull_cancellation_request((Handle)state!)), cancellation);
            }

            public void Dispose()
            {
                if (cancellation == null) return;
                registration.Dispose();
                cancellation.Dispose();
                Native.Check(Native.isohull_engine_set_monitor(engine, null));
            }
        }
    }
}
