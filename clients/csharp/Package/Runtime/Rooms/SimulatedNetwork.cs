#nullable enable
using System;
using System.Collections.Generic;

namespace Sgs
{
    /// <summary>One direction of a bad network, which delays and loses a room's packets.</summary>
    internal sealed class SimulatedNetwork
    {
        private readonly List<(double DueMillis, byte[] Packet)> held = new List<(double, byte[])>();
        private readonly Random random = new Random(Guid.NewGuid().GetHashCode());
        private double delayMillis;
        private double jitterMillis;
        private double loss;
        private double reliableDueMillis;

        /// <summary>The times are for a round trip, so this direction takes half of each.</summary>
        internal void Set(TimeSpan delay, TimeSpan jitter, double lostShare) =>
            (delayMillis, jitterMillis, loss) = (delay.TotalMilliseconds / 2, jitter.TotalMilliseconds / 2, lostShare);

        /// <summary>Holds or loses a packet. It returns false if the network is good, and the caller is to pass the packet on.</summary>
        internal bool Intercepts(ReadOnlySpan<byte> packet, double nowMillis)
        {
            if (packet.IsEmpty || (held.Count == 0 && delayMillis + jitterMillis + loss == 0)) return false;
            double dueMillis = nowMillis + delayMillis + random.NextDouble() * jitterMillis;
            if ((PacketType)packet.At(0) is not (PacketType.State or PacketType.Input)) dueMillis = reliableDueMillis = Math.Max(dueMillis, reliableDueMillis);
            else if (random.NextDouble() < loss) return true;
            int place = held.Count;
            while (place > 0 && held[place - 1].DueMillis > dueMillis) place--;
            held.Insert(place, (dueMillis, packet.ToArray()));
            return true;
        }

        internal bool TryTakeDue(double nowMillis, out (double DueMillis, byte[] Packet) due)
        {
            bool isDue = held.Count > 0 && held[0].DueMillis <= nowMillis;
            due = isDue ? held[0] : default;
            if (isDue) held.RemoveAt(0);
            return isDue;
        }

        internal void Clear()
        {
            held.Clear();
            reliableDueMillis = 0;
        }
    }
}
