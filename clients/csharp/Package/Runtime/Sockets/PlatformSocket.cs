#nullable enable
using System;

namespace Sgs
{
    /// <summary>Chooses the built-in socket for the platform.</summary>
    internal static class PlatformSocket
    {
        internal static ISocket Open(Uri address, ClientOptions options) =>
            throw new NotSupportedException("Set ClientOptions.OpenSocket.");
    }
}
