#nullable enable

using System;

namespace Isohull
{
    /// <summary>A failure of the native library. Its message names the cause.</summary>
    public sealed class IsohullException : Exception
    {
        internal IsohullException(ErrorCode code, string message, Exception? cause = null) : base(message, cause) =>
            Code = code;

        /// <summary>The kind of failure.</summary>
        public ErrorCode Code { get; }
    }
}
