#nullable enable
using System;

namespace Sgs
{
    public enum SocketState
    {
        Connecting,
        Open,

        /// <summary>The stream has ended or could not be opened, and all that it received has been taken.</summary>
        Closed,
    }

    /// <summary>
    /// A stream of bytes that never blocks. The client uses it only on the game's thread. Disposing of it
    /// closes it, after a brief try at delivering what was sent.
    /// </summary>
    public interface ISocket : IDisposable
    {
        SocketState State { get; }

        /// <summary>Why the socket closed, or null if it is open or the peer closed it in good order.</summary>
        Exception? Failure { get; }

        long UnsentBytes { get; }

        /// <summary>Takes bytes that have come, and returns how many. That is 0 if there are none.</summary>
        int Receive(Span<byte> into);

        /// <summary>Copies the bytes and sends them. A socket that has closed drops them.</summary>
        void Send(ReadOnlySpan<byte> bytes);
    }
}
