#nullable enable
using System;
using System.Net.Security;

namespace Sgs
{
    /// <summary>The settings of a <see cref="Client"/>, which copies them when it is made.</summary>
    public sealed class ClientOptions
    {
        /// <summary>Whether a session outlives its connection and a restart of the server.</summary>
        public bool Resume { get; set; } = true;

        /// <summary>How long a socket may take to open, including its TLS and WebSocket handshakes.</summary>
        public TimeSpan ConnectTimeout { get; set; } = TimeSpan.FromSeconds(10);

        /// <summary>How often a resumable session checks its link. A silent interval brings a ping, and a second gives the link up.</summary>
        public TimeSpan Heartbeat { get; set; } = TimeSpan.FromSeconds(5);

        /// <summary>How long to try for a new link. Null means the server's grace period and two minutes.</summary>
        public TimeSpan? Patience { get; set; }

        /// <summary>Starts to open a socket to an address such as tcp://host:62964 or wss://host/sgs/ws, in place of the built-in ones.</summary>
        public Func<Uri, ISocket>? OpenSocket { get; set; }

        /// <summary>Decides whether to trust a server, in place of the system. It is called on a background thread, and never in a web build.</summary>
        public RemoteCertificateValidationCallback? ValidateCertificate { get; set; }

        /// <summary>A monotonic clock to use in place of the system's, as a test wants.</summary>
        public Func<TimeSpan>? Clock { get; set; }

        internal ClientOptions CheckedCopy()
        {
            RequirePositive(ConnectTimeout, nameof(ConnectTimeout));
            RequirePositive(Heartbeat, nameof(Heartbeat));
            RequirePositive(Patience ?? Heartbeat, nameof(Patience));
            return (ClientOptions)MemberwiseClone();
        }

        private static void RequirePositive(TimeSpan time, string option)
        {
            if (time <= TimeSpan.Zero) throw new ArgumentOutOfRangeException(option, $"The option {option} is {time}. Give a time above zero.");
        }
    }
}
