#nullable enable
using System;

namespace Sgs
{
    /// <summary>Why a request has no answer.</summary>
    public sealed class RequestFailedException : Exception
    {
        internal const string Unsent = "unsent";
        internal const string Disconnected = "disconnected";

        internal RequestFailedException(string code, string message, string? field = null, Exception? cause = null) : base(message, cause)
        {
            Code = code;
            Field = field;
        }

        /// <summary>
        /// The code of the game's refusal; or unknown_request, bad_request, client_too_old or internal from the server; or
        /// unsent or disconnected from the client. Only after the last may the request have taken effect.
        /// </summary>
        public string Code { get; }

        /// <summary>The path of the field at fault, such as items[2].count, or null.</summary>
        public string? Field { get; }
    }
}
