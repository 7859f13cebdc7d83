#nullable enable
using System;
using System.Buffers.Binary;
using System.Collections.Generic;
using System.IO;

namespace Sgs
{
    /// <summary>One connection to one node. It tries the node's routes in turn, sends a greeting, and finds the frames in what comes.</summary>
    internal sealed class Link : IDisposable
    {
        private const int ReadBytes = 16 << 10;

        private readonly ByteBuffer received = new ByteBuffer();
        private readonly Queue<Uri> routes;
        private readonly ClientOptions options;
        private readonly byte[] greeting;
        private ISocket? socket;
        private Uri? route;
        private TimeSpan dialedAt;

        internal Link(Queue<Uri> routes, ClientOptions options, byte[] greeting, TimeSpan now)
        {
            this.routes = routes;
            this.options = options;
            this.greeting = greeting;
            Dial(now);
        }

        /// <summary>When the greeting was sent, or null if the socket has not opened.</summary>
        internal TimeSpan? OpenedAt { get; private set; }

        /// <summary>Why no route could be opened, once that is so.</summary>
        internal IOException? Unreachable { get; private set; }

        internal bool HasEnded => socket?.State == SocketState.Closed;

        internal Exception? Failure => socket?.Failure;

        internal long UnsentBytes => socket?.UnsentBytes ?? 0;

        /// <summary>Goes on with opening, and returns true once the greeting has been sent.</summary>
        internal bool TryOpen(TimeSpan now)
        {
            if (socket?.State == SocketState.Open)
            {
                OpenedAt = now;
                socket.Send(greeting);
                return true;
            }
            if (HasEnded) Failed(Failure ?? new IOException("The connection was closed."), now);
            else if (socket != null && now - dialedAt >= options.ConnectTimeout) Failed(new TimeoutException($"It did not answer within {options.ConnectTimeout.TotalMilliseconds} ms."), now);
            return false;
        }

        internal void Send(ReadOnlySpan<byte> bytes) => socket?.Send(bytes);

        /// <summary>Takes some bytes from the socket, and returns how many.</summary>
        internal int Receive()
        {
            int held = received.Count;
            int count = socket?.Receive(received.Extend(ReadBytes)) ?? 0;
            received.Truncate(held + count);
            return count;
        }

        /// <summary>Takes the next whole frame. Its body is valid until <see cref="Receive"/> is called.</summary>
        internal bool TryTakeFrame(out Opcode opcode, out ReadOnlySpan<byte> body)
        {
            ReadOnlySpan<byte> bytes = received.Bytes;
            opcode = default;
            body = default;
            if (!BinaryPrimitives.TryReadUInt16BigEndian(bytes, out ushort length) || bytes.Length < 2 + length) return false;
            if (length == 0) throw new InvalidDataException("A frame is empty.");
            opcode = (Opcode)bytes.At(2);
            body = bytes.Slice(Frames.HeaderBytes, length - 1);
            received.Skip(2 + length);
            return true;
        }

        public void Dispose()
        {
            socket?.Dispose();
            socket = null;
        }

        private void Dial(TimeSpan now)
        {
            route = routes.Dequeue();
            dialedAt = now;
            try
            {
                socket = options.OpenSocket?.Invoke(route) ?? PlatformSocket.Open(route, options);
            }
            catch (Exception e)
            {
                Failed(e, now);
            }
        }

        private void Failed(Exception cause, TimeSpan now)
        {
            Dispose();
            if (routes.Count > 0) Dial(now);
            else Unreachable = new IOException($"Cannot connect to the server at {route}. {cause.Message}", cause);
        }
    }
}
