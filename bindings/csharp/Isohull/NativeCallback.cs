#nullable enable

using System;
using System.Runtime.ExceptionServices;
using System.Runtime.InteropServices;
using System.Threading;

namespace Isohull
{
    /// <summary>IL2CPP and Mono's ahead-of-time compiler know this attribute by its name.</summary>
    [AttributeUsage(AttributeTargets.Method)]
    internal sealed class MonoPInvokeCallbackAttribute : Attribute
    {
        public MonoPInvokeCallbackAttribute(Type type) => Type = type;

        public Type Type { get; }
    }

    /// <summary>
    /// Gives a world its tiles when native code calls, through a static method that no exception leaves. Its world keeps
    /// it alive.
    /// </summary>
    internal abstract class NativeCallback
    {
        private GCHandle self;
        private ExceptionDispatchInfo? failure;

        protected NativeCallback() => self = GCHandle.Alloc(this, GCHandleType.Weak);

        ~NativeCallback() => self.Free();

        public IntPtr Address => GCHandle.ToIntPtr(self);

        public void RethrowAnyFailure() => Interlocked.Exchange(ref failure, null)?.Throw();

        protected void Keep(Exception exception) => failure = ExceptionDispatchInfo.Capture(exception);
    }
}
