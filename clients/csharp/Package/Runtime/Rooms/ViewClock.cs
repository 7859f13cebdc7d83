#nullable enable
using System;

namespace Sgs
{
    /// <summary>
    /// Which moment of a room is shown. It stays a little behind the newest packet, so that there is nearly always a
    /// later state to move towards. All times are in ticks.
    /// </summary>
    internal sealed class ViewClock
    {
        // With this much in hand, one lost packet goes unnoticed.
        private const double Delay = 2;
        private const double Smoothing = 0.05;
        private const double MaxSpeedChange = 0.25;

        private readonly double snapDistance;
        private double offset; // This is the room's time less the local time, as packets arrive.
        private double jitter;
        private double localTime;

        internal ViewClock(int ticksPerSecond) => snapDistance = Math.Max(Delay, ticksPerSecond / 2.0);

        /// <summary>The tick of the newest packet, or 0 before the first.</summary>
        internal long Newest { get; private set; }

        internal double Time { get; private set; }

        internal void Arrived(long tick, double local)
        {
            double deviation = tick - local - offset;
            if (Newest == 0)
            {
                offset += deviation;
                Time = tick - Delay;
                localTime = local;
            }
            else if (Math.Abs(deviation) > snapDistance)
            {
                offset += deviation;
            }
            else
            {
                offset += Smoothing * deviation;
                jitter += Smoothing * (Math.Abs(deviation) - jitter);
            }
            Newest = tick;
        }

        /// <summary>The clock runs a little fast or slow to stay in step, and never backwards.</summary>
        internal void Advance(double local)
        {
            double passed = local - localTime;
            localTime = local;
            double behind = local + offset - Delay - 2 * jitter - (Time + passed);
            double limit = MaxSpeedChange * passed;
            double correction = behind > snapDistance ? behind : Math.Max(-limit, Math.Min(limit, behind * passed / 10));
            Time = Math.Min(Newest, Time + passed + correction);
        }
    }
}
