#nullable enable
using System;
using System.Buffers.Binary;

namespace Sgs
{
    /// <summary>Decides when a resumable session acknowledges, pings, gives a link up, tries another and stops trying.</summary>
    internal sealed class Resumer
    {
        private const int AcknowledgeBytes = 256 << 10;

        // The server keeps each message until it is acknowledged. If many small messages waited for the
        // timer, they would survive the server's young collections and fill its heap.
        private const int AcknowledgeMessages = 128;
        private const double FirstRetryMillis = 50;
        private const double LongestRetryMillis = 3000;
        private static readonly TimeSpan AcknowledgeDelay = TimeSpan.FromMilliseconds(750);

        // The grace period stands still while the server is down, so the client must outlast both.
        private static readonly TimeSpan Downtime = TimeSpan.FromMinutes(2);

        private readonly Random random = new Random(Guid.NewGuid().GetHashCode());
        private readonly Client client;
        private readonly Session session;
        private readonly TimeSpan heartbeat;
        private readonly TimeSpan patience;
        private long unacknowledgedBytes;
        private int unacknowledgedMessages;
        private int silentBeats;
        private double retryMillis = FirstRetryMillis;
        private string lastFailure = "";

        // Each deadline is null while it does not apply.
        private TimeSpan? acknowledgeAt;
        private TimeSpan? beatAt;
        private TimeSpan? retryAt;
        private TimeSpan? giveUpAt;

        internal Resumer(Client client, Session session, ClientOptions options, FrameBody acceptance)
        {
            this.client = client;
            this.session = session;
            heartbeat = options.Heartbeat;
            TimeSpan grace = TimeSpan.FromMilliseconds(acceptance.UInt32());
            patience = options.Patience ?? grace + Downtime;
            Ledger.Key = acceptance.Rest.ToArray();
            WatchLink();
        }

        internal Ledger Ledger { get; } = new Ledger();

        internal void Poll()
        {
            TimeSpan now = client.Now;
            if (now >= acknowledgeAt) Acknowledge();
            if (now >= giveUpAt)
            {
                session.Close($"The session could not be resumed within {patience.TotalMilliseconds} ms. Log in again. {lastFailure}");
            }
            else if (now >= retryAt)
            {
                retryAt = null;
                session.Reconnect(Ledger.ResumeFrame());
            }
            else if (now >= beatAt)
            {
                beatAt = After(heartbeat);
                if (++silentBeats == 1) session.Send(Opcode.Ping);
                else if (silentBeats > 1) session.LeaveNode("The server has gone silent.");
            }
        }

        internal void WatchLink()
        {
            Heard();
            beatAt = After(heartbeat);
        }

        internal void Heard() => silentBeats = -1;

        /// <summary>Counts a reliable message, a join or a leave.</summary>
        internal void Count(int bytes)
        {
            Ledger.ReceivedSince++;
            unacknowledgedMessages++;
            unacknowledgedBytes += bytes;
        }

        internal void Progress(FrameBody body)
        {
            long position = body.Int64();
            Ledger.HandledThrough(body.Int64());
            Ledger.ReceivedSince = 0;
            if (position == Ledger.Position) return;
            Ledger.Position = position;
            acknowledgeAt ??= After(AcknowledgeDelay);
            if (unacknowledgedBytes >= AcknowledgeBytes || unacknowledgedMessages >= AcknowledgeMessages) Acknowledge();
        }

        /// <summary>Sends the position, if the server is owed it.</summary>
        internal void Acknowledge()
        {
            if (acknowledgeAt == null) return;
            acknowledgeAt = null;
            unacknowledgedBytes = unacknowledgedMessages = 0;
            Span<byte> position = stackalloc byte[8];
            BinaryPrimitives.WriteInt64BigEndian(position, Ledger.Position);
            session.Send(Opcode.Acknowledge, position);
        }

        internal void RetryLater(string failure)
        {
            lastFailure = failure;
            giveUpAt ??= After(patience);
            beatAt = null;
            retryAt = After(TimeSpan.FromMilliseconds(retryMillis * (0.25 + 0.75 * random.NextDouble())));
            retryMillis = Math.Min(2 * retryMillis, LongestRetryMillis);
        }

        /// <summary>Cuts the wait of <see cref="RetryLater"/> short, so that the poll which is running makes the try.</summary>
        internal void RetryNow() => retryAt = client.Now;

        internal void Resumed(FrameBody body)
        {
            Ledger.HandledThrough(body.Int64());
            Ledger.Key = body.Rest.ToArray();
            acknowledgeAt = client.Now; // The acknowledgement retires the old key.
            giveUpAt = null;
            retryMillis = FirstRetryMillis;
            WatchLink();
        }

        private TimeSpan After(TimeSpan delay) => delay > TimeSpan.MaxValue - client.Now ? TimeSpan.MaxValue : client.Now + delay;
    }
}
