#nullable enable
using System;

namespace Sgs
{
    /// <summary>A channel that the game has put this player in.</summary>
    public sealed class Channel
    {
        private readonly Client client;
        private readonly byte[] lengthAndId;
        private bool hasLeft;

        internal Channel(Client client, string name, ReadOnlySpan<byte> id)
        {
            this.client = client;
            Name = name;
            lengthAndId = new byte[2 + id.Length];
            lengthAndId[1] = (byte)id.Length;
            id.CopyTo(lengthAndId.AsSpan(2));
        }

        /// <summary>A message has come on this channel. The handler may keep the array.</summary>
        public event Action<byte[]>? MessageReceived;

        /// <summary>The player has left the channel, or the session has ended.</summary>
        public event Action? Left;

        public string Name { get; }

        /// <summary>As <see cref="Client.Send"/>. It throws once the player has left the channel.</summary>
        public void Send(ReadOnlySpan<byte> message) => Write(message, true);

        /// <summary>As <see cref="Client.SendUnreliable"/>.</summary>
        public void SendUnreliable(ReadOnlySpan<byte> message) => Write(message, false);

        internal void OnMessage(ReadOnlySpan<byte> message)
        {
            if (MessageReceived != null) client.Raise(MessageReceived, message.ToArray());
        }

        internal void OnLeft()
        {
            hasLeft = true;
            client.Raise(Left);
        }

        private void Write(ReadOnlySpan<byte> message, bool reliable)
        {
            if (hasLeft) throw new InvalidOperationException($"This client has left the channel {Name}.");
            client.RequireSession().Write(Opcode.ChannelMessage, lengthAndId, message, reliable);
        }
    }
}
