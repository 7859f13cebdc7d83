#nullable enable
namespace Sgs
{
    /// <summary>How a session ended.</summary>
    public sealed class Disconnection
    {
        internal Disconnection(bool graceful, string? reason)
        {
            Graceful = graceful;
            Reason = reason;
        }

        /// <summary>Whether the server confirmed a logout.</summary>
        public bool Graceful { get; }

        /// <summary>The cause, fit to show to the player. It is null after a logout.</summary>
        public string? Reason { get; }

        public override string ToString() => Reason ?? "Logged out.";
    }
}
