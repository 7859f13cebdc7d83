#nullable enable
using System;

namespace Sgs
{
    /// <summary>Chooses the built-in socket for the platform.</summary>
    internal static class PlatformSocket
    {
#if UNITY_WEBGL && !UNITY_EDITOR
        internal static ISocket Open(Uri address, ClientOptions options) => new BrowserSocket(address);
#else
        internal static ISocket Open(Uri address, ClientOptions options) => new ThreadedSocket(address, options);
#endif
    }
}
