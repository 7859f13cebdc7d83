using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Text;
using System.Threading;
using System.Threading.Tasks;

namespace Sgs.Tests
{
    /// <summary>The real sockets against a real server, whose game echoes. CSharpClientTest runs these.</summary>
    internal static class ServerChecks
    {
        private static readonly string[] Transports = { "TCP", "TLS", "WS", "WSS" };

        public static void EachTransportCarriesMessagesOfEverySize()
        {
            foreach (string transport in Transports)
            {
                using var player = new Player(transport, $"é😀{transport}");
                Check.Equal($"é😀{transport}", player.Channel.Name);
                foreach (int size in new[] { 0, 122, 123, 20_000, 65_000 }) player.Send(new string('x', size));
                player.Client.SendUnreliable(new[] { (byte)'u' });
                player.Expected.Add("u");
                player.Client.Finish(player.Client.LogoutAsync());
                Check.True(player.Heard.SequenceEqual(player.Expected), $"every echo over {transport}");
                Check.True(player.End?.Graceful == true, "a graceful end");
            }
        }

        public static void ACertificateIsRefusedUnlessItIsTrusted()
        {
            foreach (string transport in new[] { "TLS", "WSS" })
            {
                Check.Contains("TLS handshake", LoginFailure<IOException>(Live.Setting(transport), "ann").Message);
                Check.Contains("TLS handshake", LoginFailure<IOException>(Live.Setting(transport), "ann", new ClientOptions { ValidateCertificate = (_, _, _, _) => false }).Message);
            }
        }

        public static void ALoginThatFailsSaysWhy()
        {
            Check.Contains("refused", LoginFailure<LoginRefusedException>(Live.Setting("TCP"), "banned").Message);
            Check.Contains("404", LoginFailure<IOException>(Live.Setting("WS") + "/elsewhere", "ann").Message);
            Check.Contains("Cannot connect", LoginFailure<IOException>(Live.Setting("CLOSED"), "ann").Message);
        }

        public static void ALoginCanBeCancelledFromAnotherThreadAndTriedAgain()
        {
            using var client = new Client(Live.Setting("TCP"));
            using var cancel = new CancellationTokenSource();
            Task login = client.LoginAsync("hasty", "", cancel.Token);
            Task.Run(cancel.Cancel).Wait();
            Check.Throws<OperationCanceledException>(() => client.Finish(login));
            client.Finish(client.LoginAsync("hasty"));
        }

        public static void CutsAndARestartLoseRepeatAndReorderNothing()
        {
            var random = new Random(1);
            List<Player> players = Transports.Select(transport => new Player(transport, "cut" + transport)).ToList();
            for (int i = 1; i <= 100; i++)
            {
                foreach (Player player in players)
                {
                    player.Send(i + new string('x', random.Next(200)), onChannel: random.Next(2) == 0);
                    if (i % 20 == 0) player.Socket?.Dispose();
                    player.Client.Until(() => player.Heard.Count >= i - 10, "the echoes");
                }
                if (i == 50) Order("restart");
            }
            foreach (Player player in players)
            {
                player.HearAll();
                Check.True(player.Resumes >= 5, $"5 resumes, but there were {player.Resumes}");
                player.Dispose();
            }
        }

        /// <summary>The echoes are more than the socket holds, and the clock moves by an hour.</summary>
        public static void AnAppThatWasSuspendedGetsAllThatItMissed()
        {
            using var player = new Player("WS", "sleeper");
            for (int i = 0; i < 40; i++) player.Send(i + new string('x', 60_000));
            player.Send("last");
            Order("await last");
            player.Slept = TimeSpan.FromHours(1);
            player.HearAll();
            Check.Equal(0, player.Resumes);

            player.Send("before the restart");
            Order("restart");
            player.Slept += TimeSpan.FromHours(1);
            player.Send("after it");
            player.HearAll();
        }

        /// <summary>Has the Maven test do something, and waits until it has.</summary>
        private static void Order(string order)
        {
            Console.WriteLine(order);
            Console.ReadLine();
        }

        private static T LoginFailure<T>(string address, string name, ClientOptions? options = null) where T : Exception
        {
            using var client = new Client(address, options);
            return Check.Throws<T>(() => client.Finish(client.LoginAsync(name)));
        }

        private sealed class Player : IDisposable
        {
            internal readonly List<string> Expected = new List<string>();
            internal readonly List<string> Heard = new List<string>();
            internal readonly Client Client;
            internal Channel Channel = null!;
            internal ISocket? Socket;
            internal Disconnection? End;
            internal TimeSpan Slept;
            internal int Resumes;

            internal Player(string transport, string name)
            {
                var awake = System.Diagnostics.Stopwatch.StartNew();
                var options = new ClientOptions
                {
                    Clock = () => awake.Elapsed + Slept,
                    ValidateCertificate = (_, certificate, _, _) => Convert.ToBase64String(certificate.GetRawCertData()) == Live.Setting("CERTIFICATE"),
                };
                options.OpenSocket = address => Socket = PlatformSocket.Open(address, options);
                Client = new Client(Live.Setting(transport), options);
                Client.MessageReceived += message => Heard.Add(Encoding.UTF8.GetString(message));
                Client.Joined += joined => (Channel = joined).MessageReceived += message => Heard.Add("channel " + Encoding.UTF8.GetString(message));
                Client.Reconnected += () => Resumes++;
                Client.Disconnected += end => End = end;
                Client.Finish(Client.LoginAsync(name));
                Client.Until(() => Channel != null, "a channel");
            }

            public void Dispose() => Client.Dispose();

            internal void Send(string text, bool onChannel = false)
            {
                Expected.Add(onChannel ? "channel " + text : text);
                if (onChannel) Channel.Send(Encoding.UTF8.GetBytes(text));
                else Client.Send(Encoding.UTF8.GetBytes(text));
            }

            internal void HearAll()
            {
                Client.Until(() => Heard.Count >= Expected.Count || End != null, "the echoes");
                Check.True(Heard.SequenceEqual(Expected), $"each echo once and in order. {End}");
            }
        }
    }
}
