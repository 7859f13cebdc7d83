#nullable enable
using System;
using System.Collections.Generic;
using System.Diagnostics;
using System.IO;
using System.Runtime.ExceptionServices;
using System.Threading;
using System.Threading.Tasks;

namespace Sgs
{
    public enum ClientState
    {
        Disconnected,
        LoggingIn,
        Connected,

        /// <summary>A resumable session has lost its link. Reliable sends wait for the next.</summary>
        Reconnecting,
    }

    /// <summary>
    /// A player's connection to an SGS server. Use it from one thread, and call <see cref="Poll"/> in each
    /// frame: events are raised and tasks are completed only there, and in <see cref="Dispose"/>. Sending,
    /// requesting, and logging in or out throw InvalidOperationException on any thread but that of the latest poll.
    /// </summary>
    public sealed class Client : IDisposable
    {
        private readonly List<Layer> layers = new List<Layer>();
        private readonly List<Exception> thrown = new List<Exception>();
        private readonly Address address;
        private readonly ClientOptions options;
        private Session? session;
        private TimeSpan lastPoll;
        private bool polling;
        private bool disposed;

        // This is the id of the thread of the latest poll, or 0 before the first. Any thread reads it.
        private volatile int pollingThread;

        /// <param name="address">
        /// tcp://host:port or tls://host:port; or the web port as ws://, wss://, http:// or https://, with any path
        /// that a proxy puts before /sgs/.
        /// </param>
        public Client(string address, ClientOptions? options = null)
        {
            this.address = new Address(address);
            this.options = (options ?? new ClientOptions()).CheckedCopy();
            var stopwatch = Stopwatch.StartNew();
            Clock = this.options.Clock ?? (() => stopwatch.Elapsed);
            lastPoll = Clock();
        }

        /// <summary>A message has come from the game. The handler may keep the array.</summary>
        public event Action<byte[]>? MessageReceived;

        /// <summary>The game has put the player in a channel.</summary>
        public event Action<Channel>? Joined;

        /// <summary>A resumable session has lost its link.</summary>
        public event Action? Reconnecting;

        /// <summary>The session has a link again. What it missed follows.</summary>
        public event Action? Reconnected;

        /// <summary>The session is over. This is raised once for each accepted login, unless a RecordClient's login fails or an AccountClient logs out.</summary>
        public event Action<Disconnection>? Disconnected;

        public ClientState State => session?.State ?? ClientState.Disconnected;

        internal Func<TimeSpan> Clock { get; }

        /// <summary>Whether a layer's task will tell the game of this session's end, in place of <see cref="Disconnected"/>.</summary>
        internal bool EndsQuietly { get; set; }

        /// <summary>
        /// The time by which deadlines go. A gap between polls adds at most a heartbeat to it, or a second if that
        /// is longer, so an app that was suspended does not wake to find that its deadlines have passed.
        /// </summary>
        internal TimeSpan Now { get; private set; }

        /// <summary>Connects and logs in. After a failure or the end of a session, it may be called again.</summary>
        /// <exception cref="LoginRefusedException">The server refused.</exception>
        /// <exception cref="IOException">The server could not be reached, or did not answer.</exception>
        public Task LoginAsync(string name, string password = "", CancellationToken cancel = default)
        {
            RequirePollingThread();
            if (disposed) throw new ObjectDisposedException(nameof(Client));
            if (State != ClientState.Disconnected)
            {
                throw new InvalidOperationException("This client is already connected or connecting. Log out first, or use another client.");
            }
            byte[] login = Frames.Login(name ?? throw new ArgumentNullException(nameof(name)), password ?? throw new ArgumentNullException(nameof(password)), options.Resume);
            if (cancel.IsCancellationRequested) return Task.FromCanceled(cancel);
            session = new Session(this, address, options, login, cancel);
            return session.LoggedIn;
        }

        /// <summary>
        /// Logs out, or cancels a login. Replies to earlier messages still arrive, and later sends are dropped. The
        /// task completes when the session is over, for whatever cause. Cancelling it ends the session at once.
        /// </summary>
        public Task LogoutAsync(CancellationToken cancel = default)
        {
            RequirePollingThread();
            return session?.Logout(cancel) ?? Task.CompletedTask;
        }

        /// <summary>Copies a message of up to 65,534 bytes, and sends it.</summary>
        /// <exception cref="InvalidOperationException">The client is not logged in.</exception>
        /// <exception cref="IOException">8 MiB are waiting for the server. The session goes on without this message.</exception>
        public void Send(ReadOnlySpan<byte> message) => RequireSession().Write(Opcode.Message, default, message, true);

        /// <summary>As <see cref="Send"/>, for what would be stale if late. It is dropped if there is no link or 8 MiB are waiting.</summary>
        public void SendUnreliable(ReadOnlySpan<byte> message) => RequireSession().Write(Opcode.Message, default, message, false);

        /// <summary>
        /// Does all the work of this client and of those built on it, without blocking. If a handler throws, the
        /// rest of the work is still done, and then this throws that exception, or an AggregateException of several.
        /// </summary>
        public void Poll()
        {
            if (polling) throw new InvalidOperationException("Poll was called from a handler or a continuation that Poll is running. Call it only from the frame loop.");
            pollingThread = Environment.CurrentManagedThreadId;
            TimeSpan time = Clock();
            Now += TimeSpan.FromTicks(Math.Min((time - lastPoll).Ticks, Math.Max(options.Heartbeat.Ticks, TimeSpan.TicksPerSecond)));
            lastPoll = time;
            polling = true;
            try
            {
                session?.Poll();
                Tell(layer => layer.Poll());
            }
            finally
            {
                polling = false;
            }
            Rethrow();
        }

        /// <summary>Ends the session at once, and the tasks that wait on it. The server is told if there is a link.</summary>
        public void Dispose()
        {
            disposed = true;
            Close("The client closed the connection.");
            if (!polling) Rethrow();
        }

        internal void AddLayer(Layer layer) => layers.Add(layer);

        internal bool HasLayer<T>() where T : Layer => layers.Exists(layer => layer is T);

        /// <summary>Ends any session at once. Unlike after <see cref="Dispose"/>, the client may log in again.</summary>
        internal void Close(string reason) => session?.Close(reason);

        /// <summary>Sends a room's packet, or drops it if there is no link.</summary>
        internal void SendRoomPacket(ReadOnlySpan<byte> packet) => session?.WriteRoomPacket(packet);

        internal Session RequireSession()
        {
            RequirePollingThread();
            return State == ClientState.Connected || State == ClientState.Reconnecting
                ? session!
                : throw new InvalidOperationException("This client is not connected. Log in first.");
        }

        internal void RequirePollingThread()
        {
            int owner = pollingThread;
            if (owner == 0 || owner == Environment.CurrentManagedThreadId) return;
            throw new InvalidOperationException(
                $"This client is polled on thread {owner}, and was used on thread {Environment.CurrentManagedThreadId}. Use it only on the thread that calls Poll. "
                + "In a console program, code after an await of Task.Delay or of I/O runs on another thread, so wait on a TaskCompletionSource that the polling loop completes.");
        }

        /// <summary>Calls the game's handlers. What they throw is kept for the end of the poll.</summary>
        internal void Raise(Action? handlers) => Raise(action => action?.Invoke(), handlers);

        internal void Raise<T>(Action<T>? handlers, T argument)
        {
            try
            {
                handlers?.Invoke(argument);
            }
            catch (Exception e)
            {
                Report(e);
            }
        }

        /// <summary>Has the present poll throw this once its work is done.</summary>
        internal void Report(Exception exception) => thrown.Add(exception);

        internal void OnStarted()
        {
            Tell(layer => layer.SessionStarted());
            Tell(layer => layer.Linked());
        }

        internal void OnReconnecting()
        {
            Tell(layer => layer.Unlinked());
            Raise(Reconnecting);
        }

        internal void OnReconnected()
        {
            Tell(layer => layer.Linked());
            Raise(Reconnected);
        }

        internal void OnEnded(Disconnection end)
        {
            bool quiet = EndsQuietly;
            EndsQuietly = false;
            Tell(layer => layer.SessionEnded(end));
            if (!quiet) Raise(Disconnected, end);
        }

        internal void OnMessage(ReadOnlySpan<byte> message)
        {
            try
            {
                for (int i = 0; i < layers.Count; i++)
                {
                    if (layers[i].TakeMessage(message)) return;
                }
                MessageReceived?.Invoke(message.ToArray());
            }
            catch (Exception e)
            {
                Report(e);
            }
        }

        internal void OnJoined(Channel channel) => Raise(() =>
        {
            if (!layers.Exists(layer => layer.TakeChannel(channel))) Joined?.Invoke(channel);
        });

        internal void OnRoomPacket(ReadOnlySpan<byte> packet)
        {
            for (int i = 0; i < layers.Count; i++) layers[i].TakeRoomPacket(packet);
        }

        private void Tell(Action<Layer> news)
        {
            // A handler may add a layer meanwhile, which an enumerator would not allow.
            for (int i = 0; i < layers.Count; i++) Raise(news, layers[i]);
        }

        private void Rethrow()
        {
            if (thrown.Count == 0) return;
            Exception exception = thrown.Count == 1 ? thrown[0] : new AggregateException(thrown);
            thrown.Clear();
            ExceptionDispatchInfo.Throw(exception);
        }
    }
}
