#nullable enable
using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;

namespace Sgs
{
    /// <summary>
    /// Which node a session tries next. A node is a host and port as in a URL, and null is the address that the
    /// program gave. That one comes early in each round, since it may be a balancer and the only one in reach.
    /// </summary>
    internal sealed class Itinerary
    {
        private string? lastLinked;
        private Queue<string?> round = new Queue<string?>();

        internal string? Current { get; set; }

        internal List<string> Others { get; set; } = new List<string>();

        /// <summary>Reads any number of hosts, each with its port.</summary>
        internal static List<string> ReadNodes(FrameBody body)
        {
            var nodes = new List<string>();
            while (!body.Rest.IsEmpty)
            {
                string host = body.String();
                uint port = body.UInt32();
                string node = host.Contains(':') ? $"[{host}]:{port}" : $"{host}:{port}";
                bool isPlain = host.Length > 0 && host.All(c => c < 0x80 && (char.IsLetterOrDigit(c) || "_.:-".Contains(c)));
                if (!isPlain || port < 1 || port > 0xffff || !Uri.TryCreate($"ws://{node}", UriKind.Absolute, out _))
                {
                    throw new InvalidDataException("It named a server that cannot exist.");
                }
                nodes.Add(node);
            }
            return nodes;
        }

        /// <summary>The current node has taken the session.</summary>
        internal void Linked()
        {
            lastLinked = Current;
            round.Clear();
        }

        /// <summary>Starts a new round, in which the current node comes last.</summary>
        internal void AvoidCurrent() => round = new Queue<string?>(Stops().Where(node => node != Current).Append(Current));

        internal void Advance()
        {
            if (round.Count == 0) round = new Queue<string?>(Stops());
            Current = round.Dequeue();
        }

        private IEnumerable<string?> Stops() => new[] { lastLinked }.Concat(Others.Take(1)).Append(null).Concat(Others.Skip(1)).Distinct();
    }
}
