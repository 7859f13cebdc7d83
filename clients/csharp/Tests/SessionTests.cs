using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Threading;
using System.Threading.Tasks;

namespace Sgs.Tests
{
    /// <summary>What is particular to C#: polling, tasks, cancellation and limits. The conformance transcripts cover the wire.</summary>
    internal static class SessionTests
    {
        public static void AHandlerThatThrowsLosesNoLaterMessage()
        {
            using var server = new FakeServer().LogIn();
            var heard = new List<byte>();
            server.Client.MessageReceived += message =>
            {
                heard.Add(message[0]);
                if (message[0] != 2) throw new FormatException();
            };
            Check.Throws<FormatException>(() => server.Say("3001", "3002"));
            Check.Equal(2, Check.Throws<AggregateException>(() => server.Say("3003", "3004")).InnerExceptions.Count);
            Check.Equal("01020304", FakeServer.Hex(heard.ToArray()));
            Check.Equal(ClientState.Connected, server.Client.State);
        }

        public static void AHandlerAddedJustAfterAwaitingTheLoginMissesNothing()
        {
            using var server = new FakeServer();
            int heard = 0;
            async Task Play()
            {
                await server.Client.LoginAsync("ann");
                server.Client.MessageReceived += _ => heard++;
            }
            Task playing = Play();
            server.Say("11", "3001");
            Check.True(playing.IsCompletedSuccessfully);
            Check.Equal(1, heard);
        }

        public static void AHandlerMayDisposeOfTheClientButNotPollIt()
        {
            using var server = new FakeServer().LogIn();
            int heard = 0;
            server.Client.MessageReceived += _ =>
            {
                heard++;
                Check.Throws<InvalidOperationException>(server.Client.Poll);
                server.Client.Dispose();
            };
            server.Say("3001", "3002");
            Check.Equal(1, heard);
            Check.Equal("40", server.TakeSent());
            Check.True(server.Socket.IsDisposed);
            Check.Throws<ObjectDisposedException>(() => server.Client.LoginAsync("ann"));
        }

        public static void AHandlerOfTheEndMayLogInAgain()
        {
            using var server = new FakeServer().LogIn();
            server.Client.Disconnected += end =>
            {
                if (end.Reason == "x") server.Client.LoginAsync("ann");
            };
            server.Say("42 0001 78", "3001");
            server.Say("11");
            Check.Equal(ClientState.Connected, server.Client.State);
        }

        public static void ACancelledLoginEndsAtTheNextPoll()
        {
            using var server = new FakeServer();
            using var cancel = new CancellationTokenSource();
            Task login = server.Client.LoginAsync("ann", "", cancel.Token);
            cancel.Cancel();
            Check.True(!login.IsCompleted);
            server.Client.Poll();
            Check.Equal(cancel.Token, Check.Failed<OperationCanceledException>(login).CancellationToken);
            Check.True(server.Socket.IsDisposed);
        }

        public static void ACancelledLogoutEndsTheSessionWithoutALink()
        {
            using var server = new FakeServer().LogIn();
            using var cancel = new CancellationTokenSource();
            server.Socket.State = server.NewSockets = SocketState.Closed;
            server.Client.Poll();
            Task logout = server.Client.LogoutAsync(cancel.Token);
            server.Advance(1000);
            Check.Equal(ClientState.Reconnecting, server.Client.State);
            cancel.Cancel();
            server.Client.Poll();
            Check.Failed<OperationCanceledException>(logout);
            Check.Equal(ClientState.Disconnected, server.Client.State);
        }

        public static void ASocketThatDoesNotOpenFailsTheLoginAtTheTimeout()
        {
            using var server = new FakeServer(options: new ClientOptions { ConnectTimeout = TimeSpan.FromSeconds(2) }) { NewSockets = SocketState.Connecting };
            Task login = server.Client.LoginAsync("ann");
            server.Advance(1999);
            Check.True(!login.IsCompleted);
            server.Advance(1);
            Check.Contains("tcp://game:1", Check.Failed<IOException>(login).Message);
            Check.Contains("the web port", Check.Failed<IOException>(login).Message);
        }

        public static void ALoginThatIsNotAnsweredFailsAfterAMinute()
        {
            using var server = new FakeServer();
            Task login = server.Client.LoginAsync("ann");
            for (int i = 0; i < 60; i++) server.Advance(1000);
            Check.True(!login.IsCompleted);
            server.Advance(1000);
            Check.Contains("a minute. Check the address", Check.Failed<IOException>(login).Message);
        }

        public static void ALinkThatEndsHintsAtMixedUpPortsOnlyBeforeAnyAnswer()
        {
            using var server = new FakeServer();
            string FailureAfter(params string[] answers)
            {
                Task login = server.Client.LoginAsync("ann");
                server.Say(answers);
                server.Client.Poll();
                server.Socket.State = SocketState.Closed;
                server.Client.Poll();
                return Check.Failed<IOException>(login).Message;
            }
            Check.Contains("the web port", FailureAfter());
            Check.Equal("The connection was lost.", FailureAfter("13 0003 3a3a31 00000009"));
        }

        public static void AnHourWithoutAPollIsNotTakenForSilenceOrForLostPatience()
        {
            using var server = new FakeServer().LogIn();
            server.Advance(3_600_000);
            Check.Equal(ClientState.Connected, server.Client.State);
            server.Socket.State = SocketState.Closed;
            server.Client.Poll();
            server.Advance(3_600_000);
            server.Say("21 0000000000000000 bb");
            Check.Equal(ClientState.Connected, server.Client.State);
        }

        public static void AMessageOverALimitIsRefusedAndTheSessionGoesOn()
        {
            using var server = new FakeServer().LogIn();
            Check.Throws<ArgumentException>(() => server.Client.Send(new byte[65535]));
            for (int i = 0; i < 128; i++) server.Client.Send(new byte[65533]);
            Check.Throws<IOException>(() => server.Client.Send(default));
            server.Socket.Sent.Clear();
            server.Socket.UnsentBytes = 8 << 20;
            server.Client.SendUnreliable(default);
            server.Say("23 0000000000000000 0000000000000001");
            server.Client.Send(new byte[] { 7 });
            Check.Equal("3007", server.TakeSent());
        }

        public static void AnotherNodeIsTriedUnderTheProxysPathAndThenAtTheRoot()
        {
            using var server = new FakeServer("https://game/play/");
            server.Client.LoginAsync("ann");
            server.NewSockets = SocketState.Closed;
            server.Say("13 0003 3a3a31 00000009");
            server.Client.Poll();
            server.Client.Poll();
            Check.Equal(
                "wss://game/play/sgs/ws wss://[::1]:9/play/sgs/ws wss://[::1]:9/sgs/ws wss://game/play/sgs/ws",
                string.Join(" ", server.Sockets.Select(socket => socket.Address)));
        }

        public static void EachMoveIsTriedInThePollThatHearsOfItButARefusedTryWaits()
        {
            using var server = new FakeServer().LogIn();
            server.Say("27 0001 62 00000002");
            server.Say("21 0000000000000000 bb", "27 0001 63 00000003");
            Check.Equal("game b c", string.Join(" ", server.Sockets.Select(socket => socket.Address.Host)));
            server.Say("27 0001 62 00000002");
            Check.Equal(3, server.Sockets.Count);
        }

        public static void ABadAddressOrOptionIsRefused()
        {
            foreach (string address in new[] { "", "localhost:62964", "tcp://localhost", "ftp://host:1", "/sgs" })
            {
                Check.Contains("Give one such as", Check.Throws<ArgumentException>(() => new Client(address).Dispose()).Message);
            }
            Check.Contains("Heartbeat", Check.Throws<ArgumentException>(() => new Client("ws://host", new ClientOptions { Heartbeat = default }).Dispose()).Message);
        }
    }
}
