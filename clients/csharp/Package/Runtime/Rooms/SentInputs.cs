#nullable enable
using System;
using Sgs.Codecs;

namespace Sgs
{
    /// <summary>
    /// The inputs that the room has not used yet, and when the next is due. The pace follows the room's buffer: a
    /// full one is only delay, and an empty one makes the player stutter.
    /// </summary>
    internal sealed class SentInputs
    {
        private const int MaxUnused = 128;
        private const int MaxRepeated = 4;
        private const int ViewStepsPerTick = 16;

        // After a pause of the game, no more than this many inputs are made up for.
        private const int MaxCatchUp = 3;
        private const double PaceChange = 0.03;

        private readonly WireKind kind;
        private readonly double tickMillis;
        private readonly double[] checkedValues;

        // These are rings of the last few inputs, which every packet repeats.
        private readonly long[] viewTimes = new long[MaxRepeated];
        private readonly double[,] values;

        private double periodMillis;
        private double lastMillis;

        // These are a Binding and a ring of the unused inputs, for the type that the game last sent.
        private object? binding;
        private Array? bodies;

        internal SentInputs(Welcome welcome, double nowMillis)
        {
            kind = welcome.Input;
            checkedValues = new double[kind.Fields.Length];
            values = new double[MaxRepeated, kind.Fields.Length];
            periodMillis = tickMillis = 1000.0 / welcome.TicksPerSecond;
            lastMillis = nowMillis - periodMillis;
        }

        internal long FirstUnused { get; private set; } = 1;

        /// <summary>The number of the last input that was sent.</summary>
        internal long Last { get; private set; }

        /// <summary>Whether another input is due. If so, its turn is used up.</summary>
        internal bool TakeTurn(double nowMillis)
        {
            double overdueMillis = nowMillis - lastMillis - periodMillis;
            if (overdueMillis >= 0) lastMillis = nowMillis - Math.Min(overdueMillis, MaxCatchUp * periodMillis);
            return overdueMillis >= 0;
        }

        /// <summary>How much of the last input's tick has passed, from 0 to 1.</summary>
        internal double Progress(double nowMillis) => Math.Min(1, (nowMillis - lastMillis) / periodMillis);

        internal void Add<T>(T input, double viewTick) where T : struct, IRoomInput<T>
        {
            if (binding is not Binding<T> typed)
            {
                binding = typed = new Binding<T>(input.Descriptor, kind);
                bodies = new T[MaxUnused];
            }

            // Nothing changes until every field has passed its check.
            for (int i = 0; i < checkedValues.Length; i++) checkedValues[i] = kind.Fields[i].Check(kind.Name, typed.Get(input, i));
            Last++;
            FirstUnused = Math.Max(FirstUnused, Last - MaxUnused + 1);
            ((T[])bodies!)[Last % MaxUnused] = input;
            viewTimes[Last % MaxRepeated] = (long)Math.Floor(viewTick * ViewStepsPerTick + 0.5);
            for (int i = 0; i < checkedValues.Length; i++) values[Last % MaxRepeated, i] = checkedValues[i];
        }

        /// <summary>Returns an unused input, unless the game is sending another type, as it does in another class of room.</summary>
        internal bool TryGet<T>(long number, out T input) where T : struct
        {
            input = bodies is T[] typed ? typed[number % MaxUnused] : default;
            return bodies is T[];
        }

        internal void Confirm(in StateHeader header)
        {
            FirstUnused = Math.Max(FirstUnused, Math.Min(header.LastInput, Last) + 1);
            periodMillis = tickMillis * (1 + PaceChange * Math.Sign(header.WaitingInputs - 1));
        }

        /// <summary>Writes the last few unused inputs, each as its difference from the one before.</summary>
        internal void WriteRecent(ByteBuffer packet)
        {
            long first = Math.Max(FirstUnused, Last - MaxRepeated + 1);
            if (first <= Last) packet.AddUnsigned(first);
            for (long number = first; number <= Last; number++)
            {
                long at = number % MaxRepeated;
                long before = (number - 1) % MaxRepeated;
                packet.AddSigned(viewTimes[at] - (number == first ? 0 : viewTimes[before]));
                int mask = 0;
                for (int i = 0; i < kind.Fields.Length; i++)
                {
                    if (values[at, i] != (number == first ? 0 : values[before, i])) mask |= 1 << i;
                }
                packet.AddUnsigned(mask);
                for (int i = 0; i < kind.Fields.Length; i++)
                {
                    if ((mask & (1 << i)) != 0) kind.Fields[i].Write(packet, values[at, i]);
                }
            }
        }
    }
}
