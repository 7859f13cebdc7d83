#nullable enable
using System;
using System.Collections.Generic;
using System.Threading;
using System.Threading.Tasks;
using Sgs.Codecs;

namespace Sgs
{
    /// <summary>
    /// A player's side of a game that speaks in records: its requests, events and mirrors. It takes its client's
    /// messages, and does all its work in that client's <see cref="Client.Poll"/>.
    /// </summary>
    public sealed class RecordClient
    {
        private readonly List<Listener> listeners = new List<Listener>();

        // These are the names of mirrors that wait for a session, in which to ask the server about them.
        private readonly List<string> uncheckedKinds = new List<string>();
        private readonly int version;
        private readonly CallQueue calls;
        private readonly PendingRequests requests;
        private readonly RecordLayer layer;

        // This is the call of LoginAsync that waits for the server to accept it, if there is one.
        private Login? login;

        /// <param name="client">A client that has not logged in yet, and has no other RecordClient.</param>
        /// <param name="version">The version of the game's API that this build is for, which is Api.Version.</param>
        public RecordClient(Client client, int version = 0)
        {
            Client = client ?? throw new ArgumentNullException(nameof(client));
            if (version < 0) throw new ArgumentOutOfRangeException(nameof(version), $"The version is {version}. Give Api.Version.");
            if (HasSession)
            {
                throw new InvalidOperationException("The client is already logged in, so messages may have been missed. Make the RecordClient before the login.");
            }
            if (client.HasLayer<RecordLayer>()) throw new InvalidOperationException("The client already has a RecordClient. Use that one.");
            this.version = version;
            calls = new CallQueue(client);
            requests = new PendingRequests(client, calls);
            layer = new RecordLayer(calls, requests, StateVersion, Hear, Warn);
            client.AddLayer(layer);
        }

        /// <summary>
        /// This build and the server disagree: the game has no such kind of map, or an event or an entry cannot be
        /// read, which is raised once for each mirror or handler; or a message is not JSON. If nothing handles it, the text goes to standard error.
        /// </summary>
        public event Action<string>? Warning;

        /// <summary>The client that this was made with.</summary>
        public Client Client { get; }

        private bool HasSession => Client.State == ClientState.Connected || Client.State == ClientState.Reconnecting;

        /// <summary>As <see cref="Client.LoginAsync"/>, and then waits until the game has accepted this build's version.</summary>
        /// <exception cref="RequestFailedException">The code is client_too_old or disconnected. The session is over, and Disconnected is not raised.</exception>
        public async Task LoginAsync(string name, string password = "", CancellationToken cancel = default)
        {
            Task accepted = Client.LoginAsync(name, password, cancel);
            Login ours = login = new Login(cancel);
            try
            {
                await accepted;
            }
            finally
            {
                if (login == ours) login = null;
            }
            Exception? failure = await ours.Failure.Task;
            if (failure != null) throw failure;
        }

        /// <summary>
        /// Completes once the request has committed, and the mirrors show what it did. Cancelling only stops the
        /// wait, so the request may still take effect.
        /// </summary>
        /// <exception cref="RequestFailedException">The request has no answer.</exception>
        /// <exception cref="FormatException">The request has taken effect, but this build cannot read its answer.</exception>
        public Task<TAnswer> RequestAsync<TAnswer>(IRequest<TAnswer> request, CancellationToken cancel = default) =>
            requests.SendAsync(request ?? throw new ArgumentNullException(nameof(request)), request.ReadAnswer, cancel);

        /// <summary>As the other overload, for a request that has no answer.</summary>
        public Task RequestAsync(IRequest request, CancellationToken cancel = default) =>
            requests.SendAsync(request ?? throw new ArgumentNullException(nameof(request)), _ => true, cancel);

        /// <summary>Adds a handler for one of Api.Events. Disposing of the result removes it.</summary>
        public IDisposable On<T>(EventKind<T> kind, Action<T> handler)
        {
            if (kind == null || handler == null) throw new ArgumentNullException(kind == null ? nameof(kind) : nameof(handler));
            bool hasWarned = false;
            var listener = new Listener(listeners, kind.Name, body =>
            {
                T value;
                try
                {
                    value = kind.Read(body);
                }
                catch (FormatException e)
                {
                    if (!hasWarned) Warn($"An event {kind.Name} was dropped, as will be any other that cannot be read. {e.Message}");
                    hasWarned = true;
                    return;
                }
                handler(value);
            });
            listeners.Add(listener);
            return listener;
        }

        /// <summary>The one mirror of one of Api.Maps. It is empty until the game subscribes the player.</summary>
        public Mirror<T> Mirror<T>(MapKind<T> kind)
        {
            Replica replica = layer.ReplicaOf((kind ?? throw new ArgumentNullException(nameof(kind))).Name);
            if (replica.View == null)
            {
                replica.Attach(new Mirror<T>(kind, replica, calls, Warn));
                uncheckedKinds.Add(kind.Name);
                AskAboutKinds();
            }
            return replica.View as Mirror<T> ?? throw new InvalidOperationException($"The mirror {kind.Name} already has values of another type. Use one Api with each client.");
        }

        /// <summary>Logs out, if there is a session. The task is in place of <see cref="Client.Disconnected"/>.</summary>
        public Task LeaveAsync(CancellationToken cancel = default)
        {
            Client.RequirePollingThread();
            Client.EndsQuietly = HasSession;
            return Client.LogoutAsync(cancel);
        }

        private static bool HasCode(Exception failure, string code) => (failure as RequestFailedException)?.Code == code;

        private void StateVersion()
        {
            Login? ours = login;
            login = null;
            if (version == 0)
            {
                Accept(ours);
                return;
            }
            Client.EndsQuietly = ours != null;
            var body = new JsonFields { { "version", JsonCodec.WriteInt32(version) } };
            requests.Send("sgs/version", body, _ => Accept(ours), failure => OnVersionFailed(ours, failure), ours?.Cancel ?? default);
        }

        private void Accept(Login? ours)
        {
            if (ours != null) Client.EndsQuietly = false;
            AskAboutKinds();
            ours?.Failure.SetResult(null);
        }

        private void OnVersionFailed(Login? ours, Exception failure)
        {
            if (HasCode(failure, RequestFailedException.Disconnected)) ours?.Failure.SetResult(failure);
            // Any other error lets the login stand: a server of 0.1.0 does not know the request.
            else if (failure is RequestFailedException { Code: not "client_too_old" }) Accept(ours);
            else if (ours != null) _ = Refuse(ours, failure);
        }

        private async Task Refuse(Login ours, Exception failure)
        {
            try
            {
                await Client.LogoutAsync(ours.Cancel);
            }
            finally
            {
                ours.Failure.SetResult(failure);
            }
        }

        /// <summary>A mirror goes on working whatever the answer, because a game may later make a kind that it never declared.</summary>
        private void AskAboutKinds()
        {
            try
            {
                for (; HasSession && uncheckedKinds.Count > 0; uncheckedKinds.RemoveAt(0))
                {
                    requests.Send("sgs/kind", new JsonFields { { "name", Json.Of(uncheckedKinds[0]) } }, _ => { }, failure =>
                    {
                        if (HasCode(failure, "unknown_kind")) Warn(failure.Message);
                    });
                }
            }
            catch (RequestFailedException)
            {
                // The send queue is full, so the remaining names wait for the next login.
            }
        }

        private void Hear(string name, Json body)
        {
            foreach (Listener listener in listeners)
            {
                if (listener.Name == name) calls.Add(() => listener.Handle?.Invoke(body));
            }
        }

        private void Warn(string text) => calls.Add(() => (Warning ?? Console.Error.WriteLine)(text));

        private sealed class Login
        {
            internal Login(CancellationToken cancel) => Cancel = cancel;

            internal CancellationToken Cancel { get; }

            /// <summary>Gives null once the game has accepted the version, or the reason once the session is over.</summary>
            internal TaskCompletionSource<Exception?> Failure { get; } = new TaskCompletionSource<Exception?>();
        }

        private sealed class Listener : IDisposable
        {
            private readonly List<Listener> all;

            internal Listener(List<Listener> all, string name, Action<Json> handle) => (this.all, Name, Handle) = (all, name, handle);

            internal string Name { get; }

            /// <summary>This is null after the listener's removal, since a call to it may already be waiting.</summary>
            internal Action<Json>? Handle { get; private set; }

            public void Dispose()
            {
                Handle = null;
                all.Remove(this);
            }
        }
    }
}
