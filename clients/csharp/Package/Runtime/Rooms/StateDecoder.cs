#nullable enable
using System.Collections.Generic;
using System.IO;

namespace Sgs
{
    /// <summary>What a state packet says besides its entries.</summary>
    internal struct StateHeader
    {
        internal long Base;
        internal long Tick;
        internal long LastInput;
        internal long HeldMillis;
        internal int WaitingInputs;
        internal int Lost;
        internal bool IsComplete;
    }

    /// <summary>Reads the state packets that follow one welcome. After it has thrown, it is of no more use.</summary>
    internal sealed class StateDecoder
    {
        private const int Removal = 0;
        private const int Arrival = 1;
        private const int Change = 2;
        private const int Partial = 0x80;
        private const int MaxInFlight = 30;
        private const int IndexBits = 16;
        private const int Generations = 1 << 15;

        // By index, these are the states that may still be a baseline, stamped with their packets.
        private readonly Dictionary<int, StateQueue> histories = new Dictionary<int, StateQueue>();
        private readonly WireKind[] kinds;

        internal StateDecoder(WireKind[] kinds) => this.kinds = kinds;

        /// <summary>The number of the newest packet.</summary>
        internal long Newest { get; private set; }

        /// <summary>Bit i is set if the packet Newest - 1 - i never came.</summary>
        internal int Missed { get; private set; }

        /// <summary>What the last packet changed, which is valid until the next is read. A null state means that the entity is gone.</summary>
        internal List<(int Id, EntityState? State)> Changes { get; } = new List<(int, EntityState?)>();

        /// <summary>Returns false for a packet that is no newer than the last.</summary>
        internal bool TryRead(ref PacketReader reader, out StateHeader header)
        {
            header = default;
            Changes.Clear();
            long number = reader.Unsigned();
            if (number <= Newest) return false;
            header.Base = number - reader.Below(MaxInFlight + 1);
            if (header.Base < 0 || header.Base > Newest) throw new InvalidDataException("A state packet builds on one that never came.");
            header.Tick = reader.Unsigned();
            header.LastInput = reader.Unsigned();
            int flags = reader.Byte();
            header.WaitingInputs = flags & ~Partial;
            header.IsComplete = (flags & Partial) == 0;
            header.HeldMillis = reader.Unsigned();
            for (int index = 0; reader.HasMore; index++)
            {
                index += reader.Below((1 << IndexBits) - index);
                ReadEntry(ref reader, index, number, header.Base);
            }
            header.Lost = (int)(number - Newest - 1);
            Missed = ((Missed << (header.Lost + 1)) | ((1 << header.Lost) - 1)) & ((1 << MaxInFlight) - 1);
            Newest = number;
            return true;
        }

        private static void ReadFields(ref PacketReader reader, EntityState state, int mask)
        {
            WireField[] fields = state.Kind!.Fields;
            if (mask >> fields.Length != 0) throw new InvalidDataException("A state packet changes a field that does not exist.");
            for (int i = 0; i < fields.Length; i++)
            {
                if ((mask & (1 << i)) == 0) continue;
                if (fields[i].Type == WireType.Text) state.Values[i].Text = reader.Text();
                else state.Values[i].Number += reader.Signed();
            }
        }

        private void ReadEntry(ref PacketReader reader, int index, long packet, long basePacket)
        {
            if (!histories.TryGetValue(index, out StateQueue history)) histories[index] = history = new StateQueue();
            int? formerId = history.Last?.Id;
            history.DropBefore(basePacket); // Later packets never have an earlier base.
            int head = reader.Below((1 << WireKind.MaxFields) + Change);
            EntityState? state = null;
            if (head == Removal)
            {
                history.Clear();
            }
            else if (head == Arrival)
            {
                int id = (reader.Below(Generations) << IndexBits) | index;
                WireKind kind = kinds[reader.Below(kinds.Length)];
                int flags = reader.Byte();
                state = history.Add(packet, null);
                state.Reset(id, kind, (flags & 1) != 0, flags >> 1);
                ReadFields(ref reader, state, reader.Below(1 << WireKind.MaxFields));
            }
            else
            {
                if (history.Count == 0 || history[0].Stamp > basePacket) throw new InvalidDataException("A state packet changes an entity that never came.");
                state = history.Add(packet, history[0]);
                ReadFields(ref reader, state, head - Change);
            }
            if (formerId != null && formerId != state?.Id) Changes.Add((formerId.Value, null));
            if (state != null) Changes.Add((state.Id, state));
        }
    }
}
