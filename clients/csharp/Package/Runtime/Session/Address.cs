#nullable enable
using System;
using System.Collections.Generic;

namespace Sgs
{
    /// <summary>The address that the program gave, from which those of other nodes follow.</summary>
    internal sealed class Address
    {
        private const string WebSocketPath = "/sgs/ws";

        private readonly string scheme;
        private readonly string server;
        private readonly string path = "";

        internal Address(string address)
        {
            Uri.TryCreate(address, UriKind.Absolute, out Uri? uri);
            scheme = uri?.Scheme switch { "http" => "ws", "https" => "wss", var other => other ?? "" };
            bool isWeb = scheme == "ws" || scheme == "wss";
            if (uri == null || uri.Host.Length == 0 || !(isWeb || ((scheme == "tcp" || scheme == "tls") && uri.Port > 0)))
            {
                throw new ArgumentException($"\"{address}\" is not a server's address. Give one such as tcp://localhost:62964, tls://host:port, ws://localhost:8080 or wss://host.", nameof(address));
            }
            server = uri.Authority;
            if (!isWeb) return;
            path = uri.AbsolutePath.TrimEnd('/');
            if (!path.EndsWith(WebSocketPath, StringComparison.Ordinal)) path += WebSocketPath;
        }

        /// <summary>
        /// Where to try a node, or the program's own server for null. A node that was named without a path may be behind
        /// a proxy with the program's path, or be reached directly. The scheme stays, so a session that began under TLS
        /// never leaves it.
        /// </summary>
        internal Queue<Uri> RoutesAt(string? node)
        {
            var routes = new Queue<Uri>();
            if (node != null && node.EndsWith('/'))
            {
                routes.Enqueue(new Uri($"{scheme}://{node.TrimEnd('/')}{(path.Length > 0 ? WebSocketPath : "")}"));
                return routes;
            }
            routes.Enqueue(new Uri($"{scheme}://{node ?? server}{path}"));
            if (node != null && path.Length > WebSocketPath.Length) routes.Enqueue(new Uri($"{scheme}://{node}{WebSocketPath}"));
            return routes;
        }
    }
}
