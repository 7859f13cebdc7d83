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

        // This gives the reason why the newest session cannot go on, or null once it is known that it can.
        private TaskCompletionSource<Exception?> greeting = new TaskCompletionSource<Exception?>();
        private CancellationToken loginCancel;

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
            layer = new RecordLayer(calls, requests, StateVersion, Hear);
            client.AddLayer(layer);
        }

        /// <summary>
        /// This build and the server disagree: the game has no such kind of map, or an event or an entry cannot be
        /// read. It is raised once for each mirror or handler. If nothing handles it, the text goes to standard error.
        /// </summary>
        public event Action<string>? Warning;

        /// <summary>The client that this was made with.</summary>
        public Client Client { get; }

        private bool HasSession => Client.State == ClientState.Connected || Client.State == ClientState.Reconnecting;

        /// <summary>As <see cref="Client.LoginAsync"/>, and then waits until the game has accepted this build's version.</summary>
        /// <exception cref="RequestFailedException">The code is client_too_old or disconnected. The session is over.</exception>
        public async Task LoginAsync(string name, string password = "", CancellationToken cancel = default)
        {
            Task login = Client.LoginAsync(name, password, cancel);
            loginCancel = cancel;
            TaskCompletionSource<Exception?> ours = greeting = new TaskCompletionSource<Exception?>();
            try
            {
                await login;
            }
            finally
            {
                if (ours == greeting) loginCancel = default;
            }
            Exception? failure = await ours.Task;
            if (failure == null) return;
            // After a disconnect, a handler may have begun another login, which must be left alone.
            if (ours == greeting && !HasCode(failure, RequestFailedException.Disconnected)) await Client.LogoutAsync(cancel);
            throw failure;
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

        private static bool HasCode(Exception failure, string code) => (failure as RequestFailedException)?.Code == code;

        private void StateVersion()
        {
            TaskCompletionSource<Exception?> ours = greeting;
            void Greeted(Exception? failure)
            {
                // Any other error lets the login stand: a server of 0.1.0 does not know the request.
                bool fatal = failure != null && (failure is OperationCanceledException || HasCode(failure, "client_too_old") || HasCode(failure, RequestFailedException.Disconnected));
                if (!fatal) AskAboutKinds();
                ours.TrySetResult(fatal ? failure : null);
            }
            if (version == 0) Greeted(null);
            else requests.Send("sgs/version", new JsonFields { { "version", JsonCodec.WriteInt32(version) } }, _ => Greeted(null), Greeted, loginCancel);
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
