#nullable enable
using System;
using System.Collections.Generic;
using System.IO;

namespace Sgs
{
    /// <summary>All that a client knows of a room from one welcome on.</summary>
    internal sealed class Visit
    {
        // A client that sends no inputs acknowledges every other packet.
        private const double TicksBetweenAcknowledgements = 1.5;
        private const double RoundTripSmoothing = 0.1;
        private const double LossSmoothing = 0.01;

        // This is a ring of when each of the last few packets was first acknowledged.
        private readonly (long Number, double Millis)[] acknowledged = new (long, double)[64];
        private readonly Dictionary<int, Timeline> timelinesById = new Dictionary<int, Timeline>();
        private readonly ByteBuffer packet = new ByteBuffer();
        private readonly double startMillis;
        private long lastCompleteTick;
        private double sentMillis = double.NegativeInfinity;
        private bool owesAcknowledgement;

        internal Visit(Welcome welcome, double nowMillis)
        {
            Welcome = welcome;
            Clock = new ViewClock(welcome.TicksPerSecond);
            Inputs = new SentInputs(welcome, nowMillis);
            Decoder = new StateDecoder(welcome.Entities);
            startMillis = nowMillis;
        }

        internal Welcome Welcome { get; }

        internal ViewClock Clock { get; }

        internal SentInputs Inputs { get; }

        internal StateDecoder Decoder { get; }

        /// <summary>False once the link is lost. The room is then shown as it last was.</summary>
        internal bool IsLive { get; set; } = true;

        internal double RoundTripMillis { get; private set; }

        internal double Loss { get; private set; }

        /// <summary>These are in the order in which their entities came.</summary>
        internal List<Timeline> Timelines { get; } = new List<Timeline>();

        internal Queue<(long Tick, WireKind Kind, WireValue[] Values)> Events { get; } = new Queue<(long, WireKind, WireValue[])>();

        internal void Receive(ref PacketReader reader, double arrivedMillis)
        {
            if (!IsLive || reader.Generation != Welcome.Generation) return;
            if (reader.Type == PacketType.Events)
            {
                ReadEvents(ref reader);
                return;
            }
            owesAcknowledgement = true; // A repeated packet may mean that the last acknowledgement was lost.
            if (!Decoder.TryRead(ref reader, out StateHeader header)) return;
            foreach ((int id, EntityState? state) in Decoder.Changes) TimelineFor(id, state?.Kind)?.Add(header.Tick, state, lastCompleteTick);
            if (header.IsComplete) lastCompleteTick = header.Tick;
            Clock.Arrived(header.Tick, LocalTicks(arrivedMillis));
            Inputs.Confirm(header);
            Measure(header, arrivedMillis);
        }

        /// <summary>Forgets what is past, including the entities that have gone by this time.</summary>
        internal void ForgetBefore(double time)
        {
            int kept = 0;
            for (int i = 0; i < Timelines.Count; i++)
            {
                Timeline timeline = Timelines[i];
                timeline.AdvanceTo(time);
                if (timeline.HasEndedBy(time)) timelinesById.Remove(timeline.Id);
                else Timelines[kept++] = timeline;
            }
            Timelines.RemoveRange(kept, Timelines.Count - kept);
        }

        internal EntityState? Latest(int id) => timelinesById.TryGetValue(id, out Timeline timeline) ? timeline.Latest : null;

        internal double LocalTicks(double millis) => (millis - startMillis) / 1000 * Welcome.TicksPerSecond;

        internal bool IsAcknowledgementDue(double nowMillis) =>
            IsLive && owesAcknowledgement && LocalTicks(nowMillis) - LocalTicks(sentMillis) > TicksBetweenAcknowledgements;

        /// <summary>Makes the packet to send now, which is valid until the next is made.</summary>
        internal ReadOnlySpan<byte> InputPacket(double nowMillis)
        {
            long newest = Decoder.Newest;
            sentMillis = nowMillis;
            owesAcknowledgement = false;
            if (acknowledged[newest % acknowledged.Length].Number != newest) acknowledged[newest % acknowledged.Length] = (newest, nowMillis);
            packet.Clear();
            packet.Add((byte)PacketType.Input);
            packet.Add(Welcome.Generation);
            packet.AddUnsigned(newest);
            packet.AddUnsigned(Decoder.Missed);
            Inputs.WriteRecent(packet);
            return packet.Bytes;
        }

        /// <summary>Returns one of the seat's own fields, or 0 before the first packet.</summary>
        internal int SeatField(string name)
        {
            EntityState? seat = Latest(Welcome.Seat);
            for (int i = 0; i < seat?.Kind?.Fields.Length; i++)
            {
                if (seat.Kind.Fields[i].Name == name) return (int)seat.Values[i].Number;
            }
            return 0;
        }

        private Timeline? TimelineFor(int id, WireKind? kind)
        {
            if (timelinesById.TryGetValue(id, out Timeline timeline))
            {
                return kind == null || kind == timeline.Kind ? timeline : throw new InvalidDataException("A state packet changes the kind of an entity.");
            }
            if (kind == null) return null;
            timelinesById[id] = timeline = new Timeline(id, kind);
            Timelines.Add(timeline);
            return timeline;
        }

        private void ReadEvents(ref PacketReader reader)
        {
            long tick = reader.Unsigned();
            while (reader.HasMore)
            {
                WireKind kind = Welcome.Events[reader.Below(Welcome.Events.Length)];
                var values = new WireValue[kind.Fields.Length];
                for (int i = 0; i < values.Length; i++) values[i] = kind.Fields[i].Read(ref reader);
                Events.Enqueue((tick, kind, values));
            }
        }

        private void Measure(in StateHeader header, double arrivedMillis)
        {
            for (int i = 0; i <= header.Lost; i++) Loss += LossSmoothing * ((i < header.Lost ? 1 : 0) - Loss);
            (long number, double millis) = acknowledged[header.Base % acknowledged.Length];
            if (header.Base == 0 || number != header.Base) return;
            double sample = Math.Max(0, arrivedMillis - millis - header.HeldMillis);
            RoundTripMillis += (RoundTripMillis == 0 ? 1 : RoundTripSmoothing) * (sample - RoundTripMillis);
        }
    }
}
