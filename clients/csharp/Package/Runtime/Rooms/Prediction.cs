#nullable enable
using System;
using System.Linq;

namespace Sgs
{
    /// <summary>
    /// Shows an entity that the player owns as their inputs will leave it. Each packet sets it to the server's state,
    /// and the inputs that the server has not used are applied again. Where that disagrees with what was shown, the
    /// difference fades, so a correction is no jump.
    /// </summary>
    internal sealed class Prediction<T>
    {
        private const double FadeMillis = 100;

        private readonly T entity;
        private readonly Binding<T> binding;
        private readonly SmoothField[] smooth;
        private long packet;
        private int jumps = -1;
        private double shownMillis;

        internal Prediction(T entity, Binding<T> binding, double nowMillis)
        {
            this.entity = entity;
            this.binding = binding;
            shownMillis = nowMillis;
            smooth = Enumerable.Range(0, binding.Wire.Fields.Length)
                .Where(i => binding.Wire.Fields[i].IsInterpolated && binding.CanGetAndSet(i))
                .Select(i => new SmoothField { Index = i })
                .ToArray();
        }

        /// <summary>Does to an entity what the room does for the input of this number.</summary>
        internal delegate void Move(T entity, SentInputs inputs, long number);

        internal void Show(EntityState state, Visit visit, Move move, double nowMillis)
        {
            if (packet != visit.Decoder.Newest) Reconcile(state, visit.Inputs, move);
            packet = visit.Decoder.Newest;
            double fade = Math.Exp((shownMillis - nowMillis) / FadeMillis);
            double toCome = 1 - visit.Inputs.Progress(nowMillis);
            shownMillis = nowMillis;
            foreach (SmoothField each in smooth)
            {
                each.Error *= fade;
                binding.Set(entity, each.Index, each.Current - toCome * each.LastMove + each.Error);
            }
        }

        /// <summary>Applies the input that has just been sent.</summary>
        internal void ApplyLast(SentInputs inputs, Move move)
        {
            foreach (SmoothField each in smooth) binding.Set(entity, each.Index, each.Current);
            move(entity, inputs, inputs.Last);
            foreach (SmoothField each in smooth) each.LastMove = TakeCurrent(each);
        }

        private void Reconcile(EntityState state, SentInputs inputs, Move move)
        {
            binding.SetAll(entity, state.Values);
            for (long number = inputs.FirstUnused; number <= inputs.Last; number++) move(entity, inputs, number);
            foreach (SmoothField each in smooth)
            {
                double correction = TakeCurrent(each);
                each.Error = state.Jumps == jumps ? each.Error - correction : 0;
            }
            jumps = state.Jumps;
        }

        /// <summary>Reads a field from the entity, and returns by how much it has changed.</summary>
        private double TakeCurrent(SmoothField each)
        {
            double before = each.Current;
            each.Current = binding.Get(entity, each.Index);
            return binding.Wire.Fields[each.Index].Difference(before, each.Current);
        }

        private sealed class SmoothField
        {
            internal int Index;
            internal double Current;
            internal double LastMove;
            internal double Error;
        }
    }
}
