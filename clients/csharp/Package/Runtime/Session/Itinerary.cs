#nullable enable
using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;

namespace Sgs
{
    /// <summary>
    /// Which node a session tries next. A node is a host, a port and perhaps a path as in a URL, and null is the
    /// address that the program gave. That one comes early in each round, since it may be a balancer and the only one
    /// in reach.
    /// </summary>
    internal sealed class Itinerary
    {
        private string? lastLinked;
        private Queue<string?> round = new Queue<string?>();

        internal string? Current { get; set; }

        internal List<string> Others { get; set; } = new List<string>();

        /// <summary>Reads any number of hosts, each with its port, and perhaps with a path.</summary>
        internal static List<string> ReadNodes(FrameBody body)
        {
            var nodes = new List<string>();
            while (!body.Rest.IsEmpty)
            {
                string text = body.String();
                string host = text.Split('/')[0];
                string path = text.Substring(host.Length);
                uint port = body.UInt32();
                string node = host.Contains(':') ? $"[{host}]:{port}{path}" : $"{host}:{port}{path}";
                bool isPlain = host.Length > 0 && IsMadeOf(host, "_.:-") && (path.Length == 0 || (path.EndsWith('/') && IsMadeOf(path, "_/.~-")));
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

        private static bool IsMadeOf(string text, string marks) => text.All(c => c < 0x80 && (char.IsLetterOrDigit(c) || marks.Contains(c)));

        private IEnumerable<string?> Stops() => new[] { lastLinked }.Concat(Others.Take(1)).Append(null).Concat(Others.Skip(1)).Distinct();
    }
}
