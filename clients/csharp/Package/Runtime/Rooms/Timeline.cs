#nullable enable
namespace Sgs
{
    /// <summary>The states of one entity that have yet to be shown, stamped with their ticks. It always has at least one.</summary>
    internal sealed class Timeline
    {
        private readonly StateQueue samples = new StateQueue();

        internal Timeline(int id, WireKind kind)
        {
            Id = id;
            Kind = kind;
        }

        internal int Id { get; }

        internal WireKind Kind { get; }

        /// <summary>The newest state, or null if the entity has gone out of view.</summary>
        internal EntityState? Latest => samples.Last?.Kind == null ? null : samples.Last;

        /// <param name="state">Null means that the entity is out of view from this tick on.</param>
        /// <param name="unchangedUntil">The last tick at which the entity is known not to have changed.</param>
        internal void Add(long tick, EntityState? state, long unchangedUntil)
        {
            if (samples.Last?.Stamp < unchangedUntil) samples.Add(unchangedUntil, samples.Last);
            samples.Add(tick, state);
        }

        /// <summary>Forgets what is past, and returns the state at a time, or null if the entity is not in view.</summary>
        internal EntityState? AdvanceTo(double time)
        {
            samples.DropBefore(time);
            return samples[0].Stamp <= time && samples[0].Kind != null ? samples[0] : null;
        }

        internal bool HasEndedBy(double time) => Latest == null && samples.Last?.Stamp <= time;

        /// <summary>Sets an object's fields as they are at the time for which <see cref="AdvanceTo"/> last returned a state.</summary>
        internal void SetFields<T>(T target, Binding<T> binding, double time)
        {
            EntityState from = samples[0];
            binding.SetAll(target, from.Values);
            if (samples.Count < 2 || samples[1].Kind == null || samples[1].Jumps != from.Jumps) return;
            EntityState to = samples[1];
            double share = (time - from.Stamp) / (to.Stamp - from.Stamp);
            for (int i = 0; i < Kind.Fields.Length; i++)
            {
                WireField field = Kind.Fields[i];
                if (!field.IsInterpolated) continue;
                double start = from.Values[i].Number / field.StepsPerUnit;
                binding.Set(target, i, start + share * field.Difference(start, to.Values[i].Number / field.StepsPerUnit));
            }
        }
    }
}
