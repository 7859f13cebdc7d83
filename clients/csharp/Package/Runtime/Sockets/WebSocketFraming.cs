#nullable enable
using System;
using System.Buffers.Binary;
using System.Diagnostics.CodeAnalysis;
using System.IO;
using System.Linq;
using System.Security.Cryptography;
using System.Text;

namespace Sgs
{
    /// <summary>
    /// The client's side of RFC 6455 over a stream that blocks, for one reading and one writing thread. The protocol
    /// on top is a stream of bytes, so the bounds of messages mean nothing. ClientWebSocket is not used because
    /// Mono's ignores the certificate callback.
    /// </summary>
    internal sealed class WebSocketFraming
    {
        private const int Continuation = 0;
        private const int Binary = 2;
        private const int Close = 8;
        private const int Ping = 9;
        private const int Pong = 10;
        private const int MaxControlBytes = 125;
        private const int MaxHeaderBytes = 8;
        private const int MaxResponseBytes = 16 << 10;

        // These belong to the reading thread.
        private readonly BufferedStream input;
        private readonly Action<byte[]> answerPing;
        private long unreadBytes;

        // These belong to the writing thread, once the handshake is over.
        private readonly Stream output;
        private readonly RandomNumberGenerator random = RandomNumberGenerator.Create();
        private readonly byte[] mask = new byte[4];
        private readonly byte[] frame;

        /// <summary>Does the handshake. No write may be longer than maxWriteBytes, which is below 65,536.</summary>
        internal WebSocketFraming(Stream stream, Uri address, int maxWriteBytes, Action<byte[]> answerPing)
        {
            input = new BufferedStream(stream);
            output = stream;
            frame = new byte[MaxHeaderBytes + maxWriteBytes];
            this.answerPing = answerPing;
            Handshake(address);
        }

        /// <summary>Waits for bytes, and returns how many came. That is 0 once the server has closed.</summary>
        internal int Read(byte[] into)
        {
            while (unreadBytes == 0)
            {
                int first = input.ReadByte();
                if (first < 0) return 0;
                long length = ReadNumber(1);
                bool isMasked = length > 127;
                if (length == 126 || length == 127) length = ReadNumber(length == 126 ? 2 : 8);
                int opcode = first & 0x7f; // A reserved bit makes it none of those that are known.
                if (isMasked || length < 0 || !(opcode is Continuation or Binary || (opcode is Close or Ping or Pong && length <= MaxControlBytes)))
                {
                    throw new IOException("The server sent a WebSocket frame that is malformed or is not binary.");
                }
                if (opcode == Close) return 0;
                if (opcode is Continuation or Binary) unreadBytes = length;
                else ReadControl(opcode, (int)length);
            }
            int count = input.Read(into, 0, (int)Math.Min(into.Length, unreadBytes));
            unreadBytes -= count;
            return count;
        }

        internal void Write(Span<byte> bytes) => WriteFrame(Binary, bytes);

        internal void WritePong(byte[] payload) => WriteFrame(Pong, payload);

        internal void WriteClose() => WriteFrame(Close, default);

        [SuppressMessage("Security", "CA5350", Justification = "RFC 6455 prescribes SHA-1, and no secret rests on it.")]
        private void Handshake(Uri address)
        {
            var nonce = new byte[16];
            random.GetBytes(nonce);
            string key = Convert.ToBase64String(nonce);
            string host = address.HostNameType == UriHostNameType.Dns ? address.IdnHost : address.Host;
            byte[] request = Encoding.ASCII.GetBytes(
                $"GET {address.PathAndQuery} HTTP/1.1\r\nHost: {host}{(address.IsDefaultPort ? "" : $":{address.Port}")}\r\n" +
                $"Upgrade: websocket\r\nConnection: Upgrade\r\nSec-WebSocket-Key: {key}\r\nSec-WebSocket-Version: 13\r\n\r\n");
            output.Write(request, 0, request.Length);

            string[] lines = ReadResponse();
            using var sha1 = SHA1.Create();
            string proof = Convert.ToBase64String(sha1.ComputeHash(Encoding.ASCII.GetBytes(key + "258EAFA5-E914-47DA-95CA-C5AB0DC85B11")));
            bool isProved = lines.Select(line => line.Split(':'))
                .Any(header => header.Length == 2 && header[0].Equals("Sec-WebSocket-Accept", StringComparison.OrdinalIgnoreCase) && header[1].Trim() == proof);
            if (!lines[0].StartsWith("HTTP/1.1 101", StringComparison.Ordinal) || !isProved)
            {
                throw new IOException($"It answered \"{lines[0]}\", and did not open a WebSocket. Check that this is the web port, and that any proxy passes upgrades on.");
            }
        }

        private string[] ReadResponse()
        {
            var response = new StringBuilder();
            for (int lastFour = 0; lastFour != 0x0d0a0d0a;)
            {
                int next = input.ReadByte();
                if (next < 0 || response.Length == MaxResponseBytes) throw new IOException("It did not answer in HTTP. Check that this is the web port, and whether it speaks TLS.");
                response.Append((char)next);
                lastFour = (lastFour << 8) | next;
            }
            return response.ToString().Split("\r\n");
        }

        private void ReadControl(int opcode, int length)
        {
            var payload = new byte[length];
            for (int i = 0; i < length; i++) payload[i] = (byte)ReadNumber(1);
            if (opcode == Ping) answerPing(payload);
        }

        private long ReadNumber(int bytes)
        {
            long number = 0;
            for (int i = 0; i < bytes; i++)
            {
                int next = input.ReadByte();
                if (next < 0) throw new EndOfStreamException("The connection ended in the middle of a WebSocket frame.");
                number = (number << 8) | (byte)next;
            }
            return number;
        }

        private void WriteFrame(int opcode, Span<byte> payload)
        {
            bool isShort = payload.Length < 126;
            frame[0] = (byte)(0x80 | opcode);
            frame[1] = (byte)(0x80 | (isShort ? payload.Length : 126));
            if (!isShort) BinaryPrimitives.WriteUInt16BigEndian(frame.AsSpan(2), (ushort)payload.Length);
            int start = isShort ? MaxHeaderBytes - 2 : MaxHeaderBytes;
            random.GetBytes(mask);
            mask.CopyTo(frame, start - mask.Length);
            for (int i = 0; i < payload.Length; i++) frame[start + i] = (byte)(payload[i] ^ mask[i % 4]);
            output.Write(frame, 0, start + payload.Length);
        }
    }
}
