using System;
using System.Collections.Generic;
using System.Linq;

namespace Sgs.Tests
{
    /// <summary>A socket whose other end is the test.</summary>
    internal sealed class FakeSocket : ISocket
    {
        private SocketState state = SocketState.Open;

        internal FakeSocket(Uri address) => Address = address;

        public SocketState State
        {
            get => Incoming.Count > 0 ? SocketState.Open : state;
            set => state = value;
        }

        public Exception? Failure => null;

        public long UnsentBytes { get; set; }

        internal Uri Address { get; }

        internal ByteBuffer Incoming { get; } = new ByteBuffer();

        internal ByteBuffer Sent { get; } = new ByteBuffer();

        internal bool IsDisposed { get; private set; }

        public int Receive(Span<byte> into) => Incoming.MoveTo(into);

        public void Send(ReadOnlySpan<byte> bytes) => Sent.Add(bytes);

        public void Dispose() => IsDisposed = true;
    }

    /// <summary>A client with fake sockets and a fake clock. Frames are in hexadecimal, without their lengths.</summary>
    internal sealed class FakeServer : IDisposable
    {
        internal FakeServer(string address = "tcp://game:1", ClientOptions? options = null)
        {
            options ??= new ClientOptions();
            options.Clock = () => Time;
            options.OpenSocket = uri =>
            {
                Sockets.Add(new FakeSocket(uri) { State = NewSockets });
                return Socket;
            };
            Client = new Client(address, options);
        }

        internal Client Client { get; }

        internal TimeSpan Time { get; set; }

        internal SocketState NewSockets { get; set; } = SocketState.Open;

        internal List<FakeSocket> Sockets { get; } = new List<FakeSocket>();

        internal FakeSocket Socket => Sockets[Sockets.Count - 1];

        public void Dispose() => Client.Dispose();

        internal static byte[] Bytes(string hex)
        {
            string digits = hex.Replace(" ", "");
            return Enumerable.Range(0, digits.Length / 2).Select(i => Convert.ToByte(digits.Substring(2 * i, 2), 16)).ToArray();
        }

        internal static string Hex(ReadOnlySpan<byte> bytes) => string.Concat(bytes.ToArray().Select(b => b.ToString("x2")));

        /// <summary>Logs in to a resumable session, with a grace period of a minute and the key aa.</summary>
        internal FakeServer LogIn()
        {
            Client.LoginAsync("ann");
            Client.Poll();
            TakeSent();
            Say("1b 0000ea60 aa");
            return this;
        }

        /// <summary>Gives the client frames, and polls it.</summary>
        internal void Say(params string[] frames)
        {
            foreach (byte[] frame in frames.Select(Bytes)) Socket.Incoming.Add(Frames.Build(new ByteBuffer(), (Opcode)frame[0], frame.AsSpan(1)));
            Client.Poll();
        }

        /// <summary>Moves the clock in one step, and polls the client.</summary>
        internal void Advance(double millis)
        {
            Time += TimeSpan.FromTicks((long)(millis * TimeSpan.TicksPerMillisecond));
            Client.Poll();
        }

        /// <summary>The frames that the client has sent since the last call, with a space between them.</summary>
        internal string TakeSent()
        {
            var frames = new List<string>();
            for (var rest = new FrameBody(Socket.Sent.Bytes); !rest.Rest.IsEmpty;) frames.Add(Hex(rest.Field()));
            Socket.Sent.Clear();
            return string.Join(" ", frames);
        }
    }
}
