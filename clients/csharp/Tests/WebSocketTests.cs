using System;
using System.Collections.Generic;
using System.IO;
using System.Security.Cryptography;
using System.Text;
using System.Text.RegularExpressions;

namespace Sgs.Tests
{
    /// <summary>What a proxy may send, and the server never does.</summary>
    internal static class WebSocketTests
    {
        public static void FragmentsAndLongLengthsAreOneStreamAndAPingIsAnswered()
        {
            var pings = new List<string>();
            WebSocketFraming web = Open("0201 aa  8902 0102  8a00  007e0001 bb  807f0000000000000001 cc  8200  8802 03e8  8201 dd", pings);
            var chunk = new byte[9];
            string read = "";
            for (int count; (count = web.Read(chunk)) > 0;) read += FakeServer.Hex(chunk.AsSpan(0, count));
            Check.Equal(("aabbcc", "0102"), (read, string.Join(" ", pings)));
        }

        public static void AFrameThatIsTextMaskedCompressedOrCutShortIsRefused()
        {
            foreach (string frame in new[] { "8101 61", "8281 00000000 aa", "c201 aa", "897e0100", "827fffffffffffffffff", "827e00" })
            {
                Check.Throws<IOException>(() => Open(frame, new List<string>()).Read(new byte[9]));
            }
        }

        private static WebSocketFraming Open(string frames, List<string> pings) =>
            new WebSocketFraming(new ScriptedPeer(FakeServer.Bytes(frames)), new Uri("ws://game/sgs/ws"), 100, ping => pings.Add(FakeServer.Hex(ping)));

        /// <summary>Answers the handshake that is written to it, and then has these frames to read.</summary>
        private sealed class ScriptedPeer : MemoryStream
        {
            private readonly byte[] frames;

            internal ScriptedPeer(byte[] frames) => this.frames = frames;

            [System.Diagnostics.CodeAnalysis.SuppressMessage("Security", "CA5350", Justification = "RFC 6455 prescribes SHA-1.")]
            public override void Write(byte[] buffer, int offset, int count)
            {
                string key = Regex.Match(Encoding.ASCII.GetString(buffer, offset, count), @"Key: (\S+)").Groups[1].Value;
                using var sha1 = SHA1.Create();
                string proof = Convert.ToBase64String(sha1.ComputeHash(Encoding.ASCII.GetBytes(key + "258EAFA5-E914-47DA-95CA-C5AB0DC85B11")));
                byte[] response = Encoding.ASCII.GetBytes($"HTTP/1.1 101 OK\r\nsec-websocket-accept: {proof}\r\n\r\n");
                base.Write(response, 0, response.Length);
                base.Write(frames, 0, frames.Length);
                Position = 0;
            }
        }
    }
}
