#nullable enable
using System;

namespace Sgs
{
    /// <summary>The server has refused a login. The message is its reason, fit to show to the player.</summary>
    public sealed class LoginRefusedException : Exception
    {
        internal LoginRefusedException(string reason) : base(reason) { }
    }
}
