#nullable enable

using System;
using System.Runtime.InteropServices;

namespace Isohull
{
    /// <summary>
    /// Owns a native handle. It is made from a plain pointer, never by the marshaller, whose reflection a linker
    /// could break.
    /// </summary>
    internal sealed class Handle : SafeHandle
    {
        private readonly Action<IntPtr> destroy;

        public Handle(IntPtr made, Action<IntPtr> destroy) : base(IntPtr.Zero, ownsHandle: true)
        {
            this.destroy = destroy;
            SetHandle(made);
        }

        public override bool IsInvalid => handle == IntPtr.Zero;

        /// <summary>For a struct that refers to it. Keep the handle alive until the call has returned.</summary>
        public IntPtr OpenAddress() => IsClosed ? throw new ObjectDisposedException(null) : handle;

        public void Replace(IntPtr made)
        {
            if (IsClosed)
            {
                destroy(made);
                throw new ObjectDisposedException(null);
            }
            destroy(handle);
            SetHandle(made);
        }

        protected override bool ReleaseHandle()
        {
            destroy(handle);
            return true;
        }
    }

    /// <summary>Frees a result of the native library at the end of a scope.</summary>
    internal readonly unsafe struct Result : IDisposable
    {
        private readonly void* result;

        public Result(void* result) => this.result = result;

        public void Dispose() => Native.isohull_free(result);
    }

    /// <summary>
    /// The functions of isohull.h, whose comments give their contracts. To call another, name it in any file here and run
    /// tools/bindings/generate.py, which declares it along with its structs.
    /// </summary>
    internal static unsafe partial class Native
    {
#if (UNITY_IOS || UNITY_WEBGL) && !UNITY_EDITOR
        private const string Library = "__Internal";
#else
        private const string Library = "isohull_c";
#endif

        public static void Check(ErrorCode outcome)
        {
            if (outcome == ErrorCode.None) return;
            string message = Marshal.PtrToStringUTF8((IntPtr)isohull_error()) ?? "";
            if (outcome == ErrorCode.Cancelled) throw new OperationCanceledException(message);
            throw new IsohullException(outcome, message);
        }

        public static bool IsTrue(ErrorCode outcome, int answer)
        {
            Check(outcome);
            return answer != 0;
        }

        public static int Flag(bool value) => value ? 1 : 0;

        public static T[] ToArray<T>(void* first, int count) where T : unmanaged =>
            count == 0 ? Array.Empty<T>() : new ReadOnlySpan<T>(first, count).ToArray();

        public static byte[] CopyBytes(NativeBytes* bytes) => ToArray<byte>(bytes->Data, checked((int)bytes->Length));

        /// <summary>It frees the result.</summary>
        public static byte[] TakeBytes(NativeBytes* bytes)
        {
            using var result = new Result(bytes);
            return CopyBytes(bytes);
        }
    }
}
