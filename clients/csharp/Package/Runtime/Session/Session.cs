#nullable enable
using System;
using System.Collections.Generic;
using System.IO;
using System.Threading;
using System.Threading.Tasks;

namespace Sgs
{
    /// <summary>
    /// One login, from its first frame to its last event, over one link at a time.
    /// <para>
    /// The game's handlers, and the continuations of its tasks, run in the middle of this class's methods. They may
    /// send, end the session or start another. So each method changes its state first and tells the game last, and
    /// the loop that reads frames stops as soon as its link is no longer the session's.
    /// </para>
    /// </summary>
    internal sealed class Session
    {
        private const int MaxUnsentBytes = 8 << 20;
        private const int MaxRedirects = 16;

        // A server that sends without pause must not keep one poll from returning.
        private const int MaxBytesPerPoll = 1 << 20;
        private static readonly TimeSpan LoginTimeout = TimeSpan.FromMinutes(1);

        private readonly TaskCompletionSource<bool> loggedIn = new TaskCompletionSource<bool>();
        private readonly TaskCompletionSource<bool> ended = new TaskCompletionSource<bool>();
        private readonly List<CancellationToken> logoutCancels = new List<CancellationToken>();
        private readonly Dictionary<long, Channel> channels = new Dictionary<long, Channel>();
        private readonly Itinerary nodes = new Itinerary();
        private readonly ByteBuffer scratch = new ByteBuffer();
        private readonly Client client;
        private readonly Address address;
        private readonly ClientOptions options;
        private readonly byte[] loginFrame;
        private readonly CancellationToken loginCancel;
        private Link? link;
        private int redirects;

        // This is set once the server has agreed that the session is resumable.
        private Resumer? resumer;

        internal Session(Client client, Address address, ClientOptions options, byte[] loginFrame, CancellationToken loginCancel)
        {
            this.client = client;
            this.address = address;
            this.options = options;
            this.loginFrame = loginFrame;
            this.loginCancel = loginCancel;
            Connect(loginFrame);
        }

        internal ClientState State { get; private set; } = ClientState.LoggingIn;

        internal Task LoggedIn => loggedIn.Task;

        private bool IsLeaving => logoutCancels.Count > 0;

        internal void Poll()
        {
            if (State == ClientState.Disconnected) return;
            if (State == ClientState.LoggingIn && (IsLeaving || loginCancel.IsCancellationRequested)) Close("The login was cancelled.");
            foreach (CancellationToken cancel in logoutCancels)
            {
                if (!cancel.IsCancellationRequested) continue;
                Close("The client closed the connection.");
                return;
            }
            if (link != null) PollLink(link);
            if (State != ClientState.Disconnected) resumer?.Poll();
        }

        internal void Write(Opcode opcode, ReadOnlySpan<byte> prefix, ReadOnlySpan<byte> message, bool reliable)
        {
            if (reliable && !IsLeaving) resumer?.Acknowledge();
            if (!reliable && resumer != null) opcode = opcode == Opcode.Message ? Opcode.UnreliableMessage : Opcode.UnreliableChannelMessage;
            ReadOnlySpan<byte> frame = Frames.Build(scratch, opcode, prefix, message);
            if (IsLeaving) return;
            Ledger? ledger = reliable ? resumer?.Ledger : null;
            if ((ledger?.Unhandled.Count ?? link?.UnsentBytes ?? 0) + frame.Length > MaxUnsentBytes)
            {
                if (!reliable) return;
                throw new IOException("The server has yet to take 8 MiB. This message was not sent; send it again later.");
            }
            ledger?.Keep(frame);
            if (State == ClientState.Connected) link?.Send(frame);
        }

        internal void WriteRoomPacket(ReadOnlySpan<byte> packet)
        {
            if (!IsLeaving && link?.UnsentBytes < MaxUnsentBytes) Send(Opcode.Room, packet);
        }

        /// <summary>Sends a frame that is not kept, or drops it if the session has no link.</summary>
        internal void Send(Opcode opcode, ReadOnlySpan<byte> body = default)
        {
            if (State == ClientState.Connected) link?.Send(Frames.Build(scratch, opcode, body));
        }

        internal Task Logout(CancellationToken cancel)
        {
            if (State == ClientState.Disconnected) return Task.CompletedTask;
            if (!IsLeaving) Send(Opcode.Logout);
            if (!logoutCancels.Contains(cancel)) logoutCancels.Add(cancel);
            return ended.Task;
        }

        /// <summary>Ends the session without waiting for the server.</summary>
        internal void Close(string reason)
        {
            if (!IsLeaving) Send(Opcode.Logout);
            End(reason, new OperationCanceledException());
        }

        internal void Reconnect(byte[] resumeFrame)
        {
            nodes.Advance();
            Connect(resumeFrame);
        }

        /// <summary>Gives up the link, for a reason that makes any other node a better bet than this one.</summary>
        internal void LeaveNode(string reason)
        {
            // A try that fails must not start the round again, or it might never reach the last node.
            if (State == ClientState.Connected) nodes.AvoidCurrent();
            Lost(new IOException(reason));
        }

        private static InvalidDataException Unexpected(Opcode opcode) => new InvalidDataException($"Opcode 0x{(byte)opcode:x} was not expected.");

        private static long ChannelKey(ReadOnlySpan<byte> id)
        {
            if (id.Length < 1 || id.Length > 8) throw new InvalidDataException($"A channel's id has {id.Length} bytes.");
            long key = 0;
            for (int i = 0; i < id.Length; i++) key = (key << 8) | id.At(i);
            return key;
        }

        private void Connect(byte[] greeting)
        {
            HangUp();
            link = new Link(address.RoutesAt(nodes.Current), options, greeting, client.Now);
        }

        private void HangUp()
        {
            link?.Dispose();
            link = null;
        }

        private void PollLink(Link polled)
        {
            if (polled.OpenedAt == null)
            {
                if (!polled.TryOpen(client.Now))
                {
                    if (polled.Unreachable != null) Unreachable(polled.Unreachable);
                    return;
                }
                resumer?.WatchLink();
            }
            try
            {
                Read(polled);
            }
            catch (InvalidDataException e)
            {
                var broken = new IOException($"The server broke the protocol. {e.Message}", e);
                // Without a logout, the server would wait for a client that is not coming back.
                if (resumer != null && !IsLeaving) Send(Opcode.Logout);
                // While the server is away, something else may be answering in its place.
                if (State == ClientState.Reconnecting) Lost(broken);
                else End(broken.Message, broken);
            }
            if (link != polled) return;
            if (polled.HasEnded) Lost(WithPortHint($"The connection was lost. {polled.Failure?.Message}".TrimEnd(), polled.Failure));
            else if (State == ClientState.LoggingIn && client.Now - polled.OpenedAt >= LoginTimeout) Lost(WithPortHint("The server did not answer the login within a minute.", null));
        }

        /// <summary>A port of the other kind hangs up or stays silent, so that is the likely cause until a login has had an answer.</summary>
        private IOException WithPortHint(string message, Exception? cause) => new IOException(
            State == ClientState.LoggingIn && redirects == 0
                ? $"{message} Check the address: tcp:// and tls:// are for a port of the binary protocol, and ws:// and wss:// are for the web port."
                : message,
            cause);

        private void Read(Link polled)
        {
            for (int total = 0, count; link == polled && total < MaxBytesPerPoll && (count = polled.Receive()) > 0; total += count)
            {
                resumer?.Heard();
                while (link == polled && polled.TryTakeFrame(out Opcode opcode, out ReadOnlySpan<byte> body)) Handle(opcode, new FrameBody(body));
            }
        }

        private void Handle(Opcode opcode, FrameBody body)
        {
            if ((opcode, State) is (Opcode.Disconnected, _) or (Opcode.LoginRefused, ClientState.LoggingIn) or (Opcode.ResumeRefused, ClientState.Reconnecting))
            {
                string reason = body.String();
                End(reason, new LoginRefusedException(reason));
            }
            else if (State == ClientState.LoggingIn)
            {
                if (opcode == Opcode.LoginRedirect) Redirect(body);
                else Accepted(opcode, body);
            }
            else if (resumer != null && (opcode == Opcode.Nodes || opcode == Opcode.Move))
            {
                nodes.Others = Itinerary.ReadNodes(body);
                if (opcode == Opcode.Move) Move();
            }
            else if (State == ClientState.Reconnecting)
            {
                Resumed(opcode, body);
            }
            else
            {
                Deliver(opcode, body);
            }
        }

        /// <summary>
        /// Play is held until the session is at the named node, so the first try starts at once. A node that turns a
        /// try away gets the usual delay, or two such nodes would keep the client spinning.
        /// </summary>
        private void Move()
        {
            bool atOnce = State == ClientState.Connected && nodes.Others.Count > 0;
            LeaveNode("The server sent the session to another node.");
            if (atOnce) resumer?.RetryNow();
        }

        private void Deliver(Opcode opcode, FrameBody body)
        {
            if (opcode is Opcode.Message or Opcode.ChannelMessage or Opcode.Joined or Opcode.Left) resumer?.Count(body.Rest.Length);
            Channel? channel;
            switch (opcode)
            {
                case Opcode.Progress when resumer != null:
                    resumer.Progress(body);
                    break;
                case Opcode.LoggedOut:
                    End(null, null);
                    break;
                case Opcode.Message or Opcode.UnreliableMessage:
                    client.OnMessage(body.Rest);
                    break;
                case Opcode.Room:
                    client.OnRoomPacket(body.Rest);
                    break;
                case Opcode.Joined:
                    string name = body.String();
                    long key = ChannelKey(body.Rest);
                    if (!channels.ContainsKey(key)) client.OnJoined(channels[key] = new Channel(client, name, body.Rest));
                    break;
                case Opcode.Left:
                    if (channels.Remove(ChannelKey(body.Rest), out channel)) channel.OnLeft();
                    break;
                case Opcode.ChannelMessage or Opcode.UnreliableChannelMessage:
                    if (channels.TryGetValue(ChannelKey(body.Field()), out channel)) channel.OnMessage(body.Rest);
                    break;
                default:
                    throw Unexpected(opcode);
            }
        }

        private void Redirect(FrameBody body)
        {
            if (++redirects > MaxRedirects)
            {
                Lost(new IOException($"The login was redirected more than {MaxRedirects} times."));
                return;
            }
            List<string> named = Itinerary.ReadNodes(body);
            nodes.Current = named.Count > 0 ? named[0] : throw Unexpected(Opcode.LoginRedirect);
            Connect(loginFrame);
        }

        private void Accepted(Opcode opcode, FrameBody body)
        {
            if (opcode == Opcode.ResumableAccepted && options.Resume) resumer = new Resumer(client, this, options, body);
            else if (opcode != Opcode.LoginAccepted) throw Unexpected(opcode);
            Array.Clear(loginFrame, 0, loginFrame.Length); // It holds the password.
            State = ClientState.Connected;
            nodes.Linked();
            client.OnStarted();
            loggedIn.TrySetResult(true);
        }

        private void Resumed(Opcode opcode, FrameBody body)
        {
            if (opcode != Opcode.Resumed || resumer == null) throw Unexpected(opcode);
            resumer.Resumed(body);
            State = ClientState.Connected;
            nodes.Linked();
            resumer.Acknowledge();
            if (resumer.Ledger.Unhandled.Count > 0) link?.Send(resumer.Ledger.Unhandled.Bytes);
            if (IsLeaving) Send(Opcode.Logout);
            client.OnReconnected();
        }

        private void Unreachable(IOException failure)
        {
            if (State != ClientState.LoggingIn || nodes.Current == null || redirects >= MaxRedirects)
            {
                // A port of the binary protocol leaves a WebSocket's handshake unanswered.
                Lost(failure.InnerException is TimeoutException ? WithPortHint(failure.Message, failure.InnerException) : failure);
                return;
            }
            // The node that a redirect named has had no login, and the next redirect may name a live one.
            nodes.Current = null;
            Connect(loginFrame);
        }

        private void Lost(IOException failure)
        {
            if (resumer == null)
            {
                End(failure.Message, failure);
                return;
            }
            HangUp();
            resumer.RetryLater(failure.Message);
            if (State != ClientState.Connected) return;
            State = ClientState.Reconnecting;
            client.OnReconnecting();
        }

        /// <param name="reason">Null for a logout that the server has confirmed.</param>
        /// <param name="loginFailure">What the login throws, if it has not been accepted.</param>
        private void End(string? reason, Exception? loginFailure)
        {
            if (State == ClientState.Disconnected) return;
            bool wasAccepted = State != ClientState.LoggingIn;
            State = ClientState.Disconnected;
            HangUp();
            foreach (Channel channel in channels.Values) channel.OnLeft();
            channels.Clear();
            if (wasAccepted) client.OnEnded(new Disconnection(reason == null, reason));
            else if (loginFailure is null or OperationCanceledException) loggedIn.TrySetCanceled(loginCancel);
            else loggedIn.TrySetException(loginFailure);
            CancellationToken cancelled = logoutCancels.Find(cancel => cancel.IsCancellationRequested);
            if (cancelled.IsCancellationRequested) ended.TrySetCanceled(cancelled);
            else ended.TrySetResult(true);
        }
    }
}
