#nullable enable
using System;

namespace Sgs
{
    /// <summary>One entity, as one packet left it. These objects are overwritten and used again, so whoever keeps a state copies it.</summary>
    internal sealed class EntityState
    {
        /// <summary>The packet or the tick to which this state belongs.</summary>
        internal long Stamp { get; set; }

        /// <summary>Null means that the entity is out of view.</summary>
        internal WireKind? Kind { get; private set; }

        internal int Id { get; private set; }

        internal bool IsOwned { get; private set; }

        /// <summary>This changes whenever the entity is not to be interpolated from its earlier state.</summary>
        internal int Jumps { get; private set; }

        /// <summary>The fields, whose numbers are still in steps. The array may be longer than the kind needs.</summary>
        internal WireValue[] Values { get; private set; } = Array.Empty<WireValue>();

        internal void Reset(int id, WireKind? kind, bool isOwned, int jumps)
        {
            (Id, Kind, IsOwned, Jumps) = (id, kind, isOwned, jumps);
            if (Values.Length < kind?.Fields.Length) Values = new WireValue[kind.Fields.Length];
            else Array.Clear(Values, 0, Values.Length);
        }

        internal void CopyFrom(EntityState? other)
        {
            Reset(other?.Id ?? 0, other?.Kind, other?.IsOwned ?? false, other?.Jumps ?? 0);
            if (other?.Kind != null) Array.Copy(other.Values, Values, other.Kind.Fields.Length);
        }
    }

    /// <summary>A queue of one entity's states, oldest first. It allocates only when it is longer than it has ever been.</summary>
    internal sealed class StateQueue
    {
        private EntityState?[] ring = new EntityState?[4];
        private int first;

        internal int Count { get; private set; }

        internal EntityState? Last => Count == 0 ? null : this[Count - 1];

        internal EntityState this[int index] => ring[(first + index) % ring.Length]!;

        /// <summary>Adds a copy of a state, or for null a mark that the entity is out of view.</summary>
        internal EntityState Add(long stamp, EntityState? state)
        {
            if (Count == ring.Length)
            {
                var larger = new EntityState?[2 * Count];
                for (int i = 0; i < Count; i++) larger[i] = this[i];
                (ring, first) = (larger, 0);
            }
            EntityState added = ring[(first + Count++) % ring.Length] ??= new EntityState();
            added.Stamp = stamp;
            added.CopyFrom(state);
            return added;
        }

        /// <summary>Drops the states before the last one whose stamp is at most this.</summary>
        internal void DropBefore(double stamp)
        {
            for (; Count > 1 && this[1].Stamp <= stamp; Count--) first = (first + 1) % ring.Length;
        }

        internal void Clear() => Count = 0;
    }
}
