#nullable enable
using System;

namespace Sgs
{
    /// <summary>
    /// Something built on a client, such as records or rooms, which <see cref="Client.AddLayer"/> attaches.
    /// The client calls a layer before it tells the game. A layer calls the game's handlers through
    /// <see cref="Client.Raise(Action)"/>, so that one which throws disturbs nothing.
    /// </summary>
    internal abstract class Layer
    {
        /// <summary>A login has been accepted. What the layer sends here is the session's first message.</summary>
        internal virtual void SessionStarted() { }

        /// <summary>The server has taken the session on a new link, after a login or a resume.</summary>
        internal virtual void Linked() { }

        /// <summary>A resumable session has lost its link.</summary>
        internal virtual void Unlinked() { }

        /// <summary>A session that had started is over, and has left its channels.</summary>
        internal virtual void SessionEnded(Disconnection end) { }

        /// <summary>Borrows a message. Returning true keeps it from later layers and from the game.</summary>
        internal virtual bool TakeMessage(ReadOnlySpan<byte> message) => false;

        /// <summary>Returning true keeps a newly joined channel from later layers and from the game.</summary>
        internal virtual bool TakeChannel(Channel channel) => false;

        /// <summary>Borrows a room's packet.</summary>
        internal virtual void TakeRoomPacket(ReadOnlySpan<byte> packet) { }

        /// <summary>Ends each poll, whether or not there is a session.</summary>
        internal virtual void Poll() { }
    }
}
