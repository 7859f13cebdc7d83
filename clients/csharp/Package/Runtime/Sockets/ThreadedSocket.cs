#nullable enable
using System;
using System.Diagnostics;
using System.IO;
using System.Net;
using System.Net.Security;
using System.Net.Sockets;
using System.Threading;
using System.Threading.Tasks;

namespace Sgs
{
    /// <summary>
    /// TCP, TLS or WebSocket, on two background threads that block. One connects and then reads, and the other
    /// writes. Blocking calls behave alike on .NET, Mono and IL2CPP, and need no task for each read or write.
    /// <para>
    /// The reader stops reading while the game has 1 MiB to take, and the session bounds what waits to be sent. Only
    /// the reader ends the socket: after a failed write, the server's last frames may still be there to read.
    /// </para>
    /// </summary>
    internal sealed class ThreadedSocket : ISocket
    {
        private const int MaxReceivedBytes = 1 << 20;
        private const int ChunkBytes = 16 << 10;
        private const int FlushMillis = 20;
        private const int LingerMillis = 2000;

        private readonly Uri address;
        private readonly ClientOptions options;

        // The gate guards all the fields below it.
        private readonly object gate = new object();
        private readonly ByteBuffer received = new ByteBuffer();
        private readonly ByteBuffer unsent = new ByteBuffer();
        private SocketState state = SocketState.Connecting;
        private Exception? failure;
        private Socket? socket;
        private byte[]? pong;
        private bool disposed;

        internal ThreadedSocket(Uri address, ClientOptions options)
        {
            this.address = address;
            this.options = options;
            Start("sgs-reader", Read);
        }

        public SocketState State
        {
            get { lock (gate) return received.Count > 0 ? SocketState.Open : state; }
        }

        public Exception? Failure
        {
            get { lock (gate) return failure; }
        }

        public long UnsentBytes
        {
            get { lock (gate) return unsent.Count; }
        }

        public int Receive(Span<byte> into)
        {
            lock (gate)
            {
                if (received.Count >= MaxReceivedBytes) Monitor.PulseAll(gate);
                return received.MoveTo(into);
            }
        }

        public void Send(ReadOnlySpan<byte> bytes)
        {
            lock (gate)
            {
                if (disposed || state == SocketState.Closed) return;
                unsent.Add(bytes);
                Monitor.PulseAll(gate);
            }
        }

        public void Dispose()
        {
            lock (gate)
            {
                if (disposed) return;
                disposed = true;
                Monitor.PulseAll(gate);

                // A program that disposes of its client often exits next, which would stop the writer short of the logout.
                var waited = Stopwatch.StartNew();
                while (state == SocketState.Open && unsent.Count > 0 && waited.ElapsedMilliseconds < FlushMillis) Monitor.Wait(gate, FlushMillis / 4);
                if (state != SocketState.Closed) Task.Delay(state == SocketState.Open ? LingerMillis : 0).ContinueWith(_ => Close(null), TaskScheduler.Default);
            }
        }

        private static void Start(string name, ThreadStart work) => new Thread(work) { Name = name, IsBackground = true }.Start();

        private void Read()
        {
            try
            {
                using Stream stream = Secure(new NetworkStream(Connect()));
                WebSocketFraming? web = address.Scheme is "ws" or "wss" ? new WebSocketFraming(stream, address, ChunkBytes, AnswerPing) : null;
                lock (gate)
                {
                    if (state == SocketState.Closed) return;
                    state = SocketState.Open;
                }
                Start("sgs-writer", () => Write(stream, web));
                var chunk = new byte[ChunkBytes];
                for (int count; (count = web?.Read(chunk) ?? stream.Read(chunk, 0, chunk.Length)) > 0;) Keep(chunk.AsSpan(0, count));
                Close(null);
            }
            catch (Exception e)
            {
                Close(e);
            }
        }

        /// <summary>Tries each address of the host for an equal share of the time, so that one which is silent does not hide the rest.</summary>
        private Socket Connect()
        {
            IPAddress[] hosts = IPAddress.TryParse(address.DnsSafeHost, out IPAddress literal) ? new[] { literal } : Dns.GetHostAddresses(address.IdnHost);
            var error = new SocketException((int)SocketError.HostNotFound);
            foreach (IPAddress host in hosts)
            {
                try
                {
                    var next = new Socket(host.AddressFamily, SocketType.Stream, ProtocolType.Tcp) { NoDelay = true };
                    lock (gate)
                    {
                        socket?.Dispose();
                        socket = next;
                        if (disposed) throw new ObjectDisposedException(nameof(ThreadedSocket));
                    }
                    IAsyncResult connecting = next.BeginConnect(host, address.Port, null, null);
                    int shareMillis = (int)Math.Min(int.MaxValue, options.ConnectTimeout.TotalMilliseconds / hosts.Length);
                    if (!connecting.AsyncWaitHandle.WaitOne(shareMillis)) throw new SocketException((int)SocketError.TimedOut);
                    next.EndConnect(connecting);
                    return next;
                }
                catch (SocketException e)
                {
                    error = e;
                }
            }
            throw error;
        }

        private Stream Secure(Stream plain)
        {
            if (address.Scheme is not ("tls" or "wss")) return plain;
            var secure = new SslStream(plain, false, options.ValidateCertificate);
            try
            {
                secure.AuthenticateAsClient(address.IdnHost);
                return secure;
            }
            catch (Exception e)
            {
                secure.Dispose();
                throw new IOException($"The TLS handshake failed. The port must speak TLS, with a certificate that the system or ClientOptions.ValidateCertificate trusts. {e.GetBaseException().Message}", e);
            }
        }

        private void Keep(ReadOnlySpan<byte> bytes)
        {
            lock (gate)
            {
                while (received.Count >= MaxReceivedBytes && !disposed) Monitor.Wait(gate);
                if (!disposed) received.Add(bytes);
            }
        }

        private void AnswerPing(byte[] payload)
        {
            lock (gate)
            {
                pong = payload;
                Monitor.PulseAll(gate);
            }
        }

        private void Write(Stream stream, WebSocketFraming? web)
        {
            var chunk = new byte[ChunkBytes];
            try
            {
                for (int count = 0; TakeUnsent(chunk, ref count, out byte[]? answer);)
                {
                    if (answer != null) web?.WritePong(answer);
                    if (count == 0) continue;
                    if (web != null) web.Write(chunk.AsSpan(0, count));
                    else stream.Write(chunk, 0, count);
                }
                web?.WriteClose();
                lock (gate) socket?.Shutdown(SocketShutdown.Send);
            }
            catch (Exception e)
            {
                lock (gate) failure ??= state == SocketState.Closed ? null : e;
            }
        }

        /// <summary>Drops the count of bytes that were last written, and waits for more. It returns false if no more will come.</summary>
        private bool TakeUnsent(byte[] chunk, ref int count, out byte[]? answer)
        {
            lock (gate)
            {
                unsent.Skip(count);
                if (disposed) Monitor.PulseAll(gate);
                while (unsent.Count == 0 && pong == null && !disposed && state == SocketState.Open) Monitor.Wait(gate);
                count = Math.Min(unsent.Count, chunk.Length);
                unsent.Bytes.Slice(0, count).CopyTo(chunk);
                (answer, pong) = (pong, null);
                return state == SocketState.Open && (count > 0 || answer != null);
            }
        }

        private void Close(Exception? cause)
        {
            Socket? closing;
            lock (gate)
            {
                if (state != SocketState.Closed) failure ??= cause;
                state = SocketState.Closed;
                (closing, socket) = (socket, null);
                Monitor.PulseAll(gate);
            }
            closing?.Dispose();
        }
    }
}
