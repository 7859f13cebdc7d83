#nullable enable
using System;
using System.Collections.Generic;
using System.IO;
using Sgs.Codecs;

namespace Sgs
{
    /// <summary>
    /// A player's side of rooms: what they see of whichever room the game has seated them in, and their inputs to it.
    /// The client's Poll brings it up to date and then raises its events, so poll and then draw.
    /// </summary>
    public sealed class RoomClient
    {
        private static readonly byte[] Hello = { (byte)PacketType.Hello, 1 };
        private static readonly TimeSpan MaxSimulated = TimeSpan.FromSeconds(10);

        private readonly Client client;
        private readonly SimulatedNetwork incoming = new SimulatedNetwork();
        private readonly SimulatedNetwork outgoing = new SimulatedNetwork();
        private readonly List<IEntityView> views = new List<IEntityView>();
        private readonly List<IRoomListener> listeners = new List<IRoomListener>();
        private readonly List<Action> stateUpdates = new List<Action>();

        // By generated kind, these are the views and the state objects that the game has been given.
        private readonly Dictionary<object, object> given = new Dictionary<object, object>();

        // The game's handlers wait here until a poll has brought everything up to date.
        private readonly CallQueue calls;
        private Visit? visit;
        private Action? sendNextInput;

        /// <param name="client">It may have logged in, or do so later.</param>
        public RoomClient(Client client)
        {
            this.client = client ?? throw new ArgumentNullException(nameof(client));
            calls = new CallQueue(client);
            client.AddLayer(new RoomLayer(this));
            client.SendRoomPacket(Hello);
        }

        /// <summary>Shows the rooms of the client that the records use.</summary>
        public RoomClient(RecordClient records) : this((records ?? throw new ArgumentNullException(nameof(records))).Client) { }

        /// <summary>The player is in another room. Its entities follow.</summary>
        public event Action? Joined;

        /// <summary>The room has gone back to a checkpoint. Its entities have been removed, and are added again.</summary>
        public event Action? Rewound;

        /// <summary>The player has lost their seat, or their session.</summary>
        public event Action? Left;

        /// <summary>
        /// The player has a seat in a room that runs on another node, and this client cannot be moved there. The reason
        /// is for the game's developer. Without a handler it goes to the standard error stream.
        /// </summary>
        public event Action<string>? Unreachable;

        /// <summary>With false, entities and events are shown as they arrive, as a test or a robot wants.</summary>
        public bool Interpolating { get; set; } = true;

        /// <summary>Whether the player is in a room, and its packets have begun to come over the present link.</summary>
        public bool IsLive => visit != null && visit.IsLive && visit.Clock.Newest > 0;

        /// <summary>The id of the player's room, or 0 if they are in none. A lost link does not change it.</summary>
        public long RoomId => visit?.Welcome.RoomId ?? 0;

        /// <summary>The simple name of the room's class, or null if the player is in none.</summary>
        public string? RoomType => visit?.Welcome.Entities[Welcome.Room].Name;

        /// <summary>The room's rate, or 0 if the player is in none.</summary>
        public int TicksPerSecond => visit?.Welcome.TicksPerSecond ?? 0;

        /// <summary>The moment of the room that is being shown, in its ticks.</summary>
        public double Tick => visit == null ? 0 : Interpolating ? visit.Clock.Time : visit.Clock.Newest;

        /// <summary>The id of the entity that the player's seat follows, or 0.</summary>
        public int FollowedId => visit?.SeatField("followed") ?? 0;

        /// <summary>The team of the player's seat, or 0.</summary>
        public int Team => visit?.SeatField("team") ?? 0;

        public bool IsSpectator => visit?.SeatField("spectator") > 0;

        /// <summary>The recent time to the server and back, or zero until it is known.</summary>
        public TimeSpan RoundTrip => TimeSpan.FromMilliseconds(visit?.RoundTripMillis ?? 0);

        /// <summary>The recent share of state packets that did not come in time, from 0 to 1.</summary>
        public double Loss => visit?.Loss ?? 0;

        private double NowMillis => client.Clock().TotalMilliseconds;

        /// <summary>The entities of a class, in whichever room the player is. Each call for a kind returns the same view.</summary>
        public EntityView<T> Entities<T>(EntityKind<T> kind) where T : RoomEntity =>
            given.TryGetValue(kind, out object view) ? (EntityView<T>)view : AddView(kind);

        /// <summary>
        /// The room's own synced fields, as one object that each poll sets to the newest. It keeps its last values
        /// while the player is not in a room of its class.
        /// </summary>
        public T State<T>(StateKind<T> kind) where T : class => given.TryGetValue(kind, out object state) ? (T)state : AddState(kind);

        /// <summary>Adds a handler for an event, which is called when the event's tick is shown. Dispose of the result to remove it.</summary>
        public IDisposable On<T>(RoomEventKind<T> kind, Action<T> handler) where T : class =>
            new RoomListener<T>(listeners, kind ?? throw new ArgumentNullException(nameof(kind)), handler ?? throw new ArgumentNullException(nameof(handler)));

        /// <summary>Has Poll ask for an input, and send it, once for each of the room's ticks.</summary>
        public void SetInput<T>(Func<T> source) where T : struct, IRoomInput<T>
        {
            if (source == null) throw new ArgumentNullException(nameof(source), "To stop sending inputs, call ClearInput.");
            sendNextInput = () => SendInput(source());
        }

        /// <summary>Undoes <see cref="SetInput"/>.</summary>
        public void ClearInput() => sendNextInput = null;

        /// <summary>Sends one tick's input now, for a program that keeps its own time. It is dropped unless the player has a link to a room.</summary>
        /// <exception cref="ArgumentOutOfRangeException">A field is outside its range, for which the server would end the session.</exception>
        public void SendInput<T>(T input) where T : struct, IRoomInput<T>
        {
            client.RequirePollingThread();
            if (visit is not { IsLive: true } live) return;
            live.Inputs.Add(input, Tick);
            Send(live.InputPacket(NowMillis));
            for (int i = 0; i < views.Count; i++) views[i].ApplyLastInput(live.Inputs);
        }

        /// <summary>Makes the room's packets fare as on a bad network, to try a game there. Other messages are not affected.</summary>
        /// <param name="delay">It is added to the round trip.</param>
        /// <param name="jitter">Up to this much more is added, at random.</param>
        /// <param name="loss">The share of state and input packets that are dropped, from 0 to 1.</param>
        public void SimulateNetwork(TimeSpan delay = default, TimeSpan jitter = default, double loss = 0)
        {
            if (delay < TimeSpan.Zero || delay > MaxSimulated || jitter < TimeSpan.Zero || jitter > MaxSimulated || !(loss >= 0 && loss <= 1))
            {
                throw new ArgumentOutOfRangeException(null, "Give a delay and a jitter from 0 to 10 s, and a loss from 0 to 1.");
            }
            incoming.Set(delay, jitter, loss);
            outgoing.Set(delay, jitter, loss);
        }

        private EntityView<T> AddView<T>(EntityKind<T> kind) where T : RoomEntity
        {
            var view = new EntityView<T>(kind, calls);
            given[kind] = view;
            views.Add(view);
            if (visit != null) ((IEntityView)view).Show(visit, Tick, NowMillis);
            return view;
        }

        private T AddState<T>(StateKind<T> kind) where T : class
        {
            T state = kind.Create();
            Binding<T>? binding = null;
            void Update()
            {
                EntityState? own = visit?.Latest(Welcome.Room);
                if (own?.Kind == null || own.Kind.Name != kind.Name) return;
                if (binding?.Wire != own.Kind) binding = new Binding<T>(kind, own.Kind);
                binding.SetAll(state, own.Values);
            }
            Update();
            stateUpdates.Add(Update);
            given[kind] = state;
            return state;
        }

        private void Send(ReadOnlySpan<byte> packet)
        {
            if (!outgoing.Intercepts(packet, NowMillis)) client.SendRoomPacket(packet);
        }

        private void Take(ReadOnlySpan<byte> packet, double arrivedMillis)
        {
            try
            {
                var reader = new PacketReader(packet);
                if (reader.Type == PacketType.Welcome) Enter(new Visit(new Welcome(ref reader), arrivedMillis));
                else if (reader.Type == PacketType.Left) Leave();
                else if (reader.Type == PacketType.Unreachable) LeaveUnreachable(reader.Text());
                else if (reader.Type is PacketType.State or PacketType.Events) visit?.Receive(ref reader, arrivedMillis);
            }
            catch (InvalidDataException e)
            {
                Leave();
                client.Report(e);
            }
        }

        private void Enter(Visit next)
        {
            Visit? before = visit;
            if (before?.Welcome.RoomId != next.Welcome.RoomId)
            {
                Leave();
                calls.Add(() => Joined?.Invoke());
            }
            else
            {
                EndVisit(before);
                if (before.Welcome.Rewinds != next.Welcome.Rewinds) calls.Add(() => Rewound?.Invoke());
            }
            visit = next;
        }

        private void Leave()
        {
            if (visit == null) return;
            EndVisit(visit);
            calls.Add(() => Left?.Invoke());
        }

        private void LeaveUnreachable(string reason)
        {
            Leave();
            calls.Add(() => (Unreachable ?? WarnUnreachable)(reason));
        }

        private static void WarnUnreachable(string reason) => Console.Error.WriteLine($"The player's room cannot be reached. {reason}");

        private void EndVisit(Visit ended)
        {
            UpdateStates();
            ReleaseEvents(ended, double.PositiveInfinity);
            foreach (IEntityView view in views) view.Clear();
            ended.IsLive = false;
            visit = null;
        }

        /// <summary>Generations start again on the next link, so no packet of this one may follow.</summary>
        private void Unlinked()
        {
            incoming.Clear();
            outgoing.Clear();
            if (visit != null) visit.IsLive = false;
        }

        private void Poll()
        {
            double nowMillis = NowMillis;
            try
            {
                while (incoming.TryTakeDue(nowMillis, out var due)) Take(due.Packet, due.DueMillis);
                if (visit?.Clock.Newest > 0) Play(visit, nowMillis);
                while (outgoing.TryTakeDue(nowMillis, out var due)) client.SendRoomPacket(due.Packet);
            }
            finally
            {
                calls.Run();
            }
        }

        private void Play(Visit played, double nowMillis)
        {
            played.Clock.Advance(played.LocalTicks(nowMillis));
            UpdateStates();
            while (sendNextInput != null && played.IsLive && played.Inputs.TakeTurn(nowMillis)) client.Raise(sendNextInput);
            if (visit != played) return; // The source of inputs has ended the session.
            if (played.IsAcknowledgementDue(nowMillis)) Send(played.InputPacket(nowMillis));
            double time = Tick;
            for (int i = 0; i < views.Count; i++) views[i].Show(played, time, nowMillis);
            played.ForgetBefore(time);
            ReleaseEvents(played, Interpolating ? time : double.PositiveInfinity);
        }

        private void UpdateStates()
        {
            foreach (Action update in stateUpdates) update();
        }

        private void ReleaseEvents(Visit from, double time)
        {
            while (from.Events.Count > 0 && from.Events.Peek().Tick <= time)
            {
                (_, WireKind kind, WireValue[] values) = from.Events.Dequeue();
                foreach (IRoomListener listener in listeners) listener.Offer(kind, values, calls);
            }
        }

        private sealed class RoomLayer : Layer
        {
            private readonly RoomClient room;

            internal RoomLayer(RoomClient room) => this.room = room;

            internal override void Linked() => room.client.SendRoomPacket(Hello);

            internal override void Unlinked() => room.Unlinked();

            internal override void SessionEnded(Disconnection end)
            {
                room.Unlinked();
                room.Leave();
                room.calls.Run(); // A client that has been disposed of is not polled again.
            }

            internal override void TakeRoomPacket(ReadOnlySpan<byte> packet)
            {
                double nowMillis = room.NowMillis;
                if (!room.incoming.Intercepts(packet, nowMillis)) room.Take(packet, nowMillis);
            }

            internal override void Poll() => room.Poll();
        }
    }
}
