using System;

namespace Muster
{
    /// <summary>A call that failed. Unless its result is <see cref="Muster.Result.ErrorFault"/>, it changed nothing.</summary>
    public sealed class MusterException : Exception
    {
        public MusterException(Result result, string message) : base(message) { Result = result; }

        public Result Result { get; }
    }
}
