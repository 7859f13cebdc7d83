#nullable enable
using System;

namespace Sgs
{
    /// <summary>The server has refused a login. The message is its reason, fit to show to the player.</summary>
    public sealed class LoginRefusedException : Exception
    {
        internal LoginRefusedException(string reason) : base(reason) { }

        /// <summary>For a login through <see cref="AccountClient"/>, a code such as banned or wrong_password. Otherwise it is null.</summary>
        public string? Code { get; internal set; }
    }
}
