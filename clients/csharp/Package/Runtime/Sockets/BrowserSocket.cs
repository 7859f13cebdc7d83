#nullable enable
#if UNITY_WEBGL && !UNITY_EDITOR
using System;
using System.IO;
using System.Runtime.InteropServices;

namespace Sgs
{
    /// <summary>The browser's WebSocket, in a Unity web build. BrowserSocket.jslib is the other half, and never calls back.</summary>
    internal sealed class BrowserSocket : ISocket
    {
        private const int MaxMessageBytes = 64 << 10;

        private readonly int id;

        internal BrowserSocket(Uri address)
        {
            if (address.Scheme is not ("ws" or "wss")) throw new NotSupportedException("A web build has only WebSocket. Give the server's web port, as ws:// or wss://.");
            id = SgsSocketOpen(address.AbsoluteUri);
        }

        public SocketState State => (SocketState)SgsSocketState(id);

        public Exception? Failure => SgsSocketFailed(id) == 0 ? null : new IOException("The WebSocket failed. The browser's console says why.");

        public long UnsentBytes => SgsSocketUnsent(id);

        public int Receive(Span<byte> into) => SgsSocketReceive(id, ref MemoryMarshal.GetReference(into), into.Length);

        public void Send(ReadOnlySpan<byte> bytes)
        {
            for (int at = 0; at < bytes.Length; at += MaxMessageBytes)
            {
                SgsSocketSend(id, ref MemoryMarshal.GetReference(bytes.Slice(at)), Math.Min(MaxMessageBytes, bytes.Length - at));
            }
        }

        public void Dispose() => SgsSocketClose(id);

        [DllImport("__Internal")]
        private static extern int SgsSocketOpen([MarshalAs(UnmanagedType.LPStr)] string url);

        [DllImport("__Internal")]
        private static extern int SgsSocketState(int id);

        [DllImport("__Internal")]
        private static extern int SgsSocketFailed(int id);

        [DllImport("__Internal")]
        private static extern int SgsSocketUnsent(int id);

        [DllImport("__Internal")]
        private static extern int SgsSocketReceive(int id, ref byte into, int length);

        [DllImport("__Internal")]
        private static extern void SgsSocketSend(int id, ref byte bytes, int length);

        [DllImport("__Internal")]
        private static extern void SgsSocketClose(int id);
    }
}
#endif
