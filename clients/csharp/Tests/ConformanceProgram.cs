using System;
using System.Collections.Generic;
using System.Linq;
using System.Threading.Tasks;
using Sgs.Codecs;
using static Sgs.Tests.ConformanceGame;
using Fields = System.Collections.Generic.Dictionary<string, object?>;

namespace Sgs.Tests
{
    /// <summary>The program of one transcript, which uses one layer of the client.</summary>
    internal sealed class ConformanceProgram : IDeviceStore, IDisposable
    {
        private readonly Dictionary<string, Channel> channels = new Dictionary<string, Channel>();
        private readonly List<object> heard = new List<object>();
        private readonly Client client;
        private RecordClient? records;
        private AccountClient? accounts;
        private RoomClient? room;
        private string? device;
        private bool stopped;

        public ConformanceProgram(Json start)
        {
            static TimeSpan? Millis(Json json) => json.IsNull ? null : TimeSpan.FromMilliseconds(JsonCodec.ReadInt32(json));
            var options = new ClientOptions { Resume = JsonCodec.ReadBoolean(start["resume"]), Patience = Millis(start["patienceMillis"]) };
            options.Heartbeat = Millis(start["heartbeatMillis"]) ?? options.Heartbeat;
            client = new Client(start["url"].Text, options);
            client.Reconnecting += () => Tell("reconnecting");
            client.Reconnected += () => Tell("reconnected");
            client.Disconnected += end => Tell("disconnected", end.Graceful, end.Reason);
            if (start["layer"].Text == "records") ListenToRecords(JsonCodec.ReadInt32(start["version"]));
            else ListenToMessages();
            if (start["layer"].Text == "rooms") ListenToRoom();
        }

        public void Poll()
        {
            try
            {
                client.Poll();
            }
            catch (Exception e)
            {
                // Poll reports a message or a packet that it cannot read in this way, and a game's loop goes on.
                Console.Error.WriteLine(e);
            }
        }

        public void Run(string command, Json[] values)
        {
            byte[] Payload() => values.Last().Text.Select(each => (byte)each).ToArray();
            switch (command)
            {
                case "login": _ = LogIn(values[0].Text, values[1].Text); break;
                case "logout": client.LogoutAsync(); break;
                case "send": client.Send(Payload()); break;
                case "sendUnreliable": client.SendUnreliable(Payload()); break;
                case "sendOn": channels[values[0].Text].Send(Payload()); break;
                case "sendUnreliableOn": channels[values[0].Text].SendUnreliable(Payload()); break;
                case "request": _ = Settle(values[0].Text, async () => await records!.RequestAsync(new Request(values[0].Text, values[1]))); break;
                case "account": _ = Settle(values[0].Text, () => UseAccount(values.Select(value => value.Text).ToArray())); break;
                case "input": room!.SendInput(new Input { Dx = JsonCodec.ReadFloat32(values[0]["dx"]), Fire = JsonCodec.ReadBoolean(values[0]["fire"]) }); break;
                case "look": Look(); break;
                case "stop": Dispose(); break;
                default: throw new ArgumentException($"There is no command {command}.");
            }
        }

        public void Dispose()
        {
            stopped = true;
            client.Dispose();
        }

        string? IDeviceStore.Get() => device;

        void IDeviceStore.Set(string value) => device = value;

        void IDeviceStore.Delete() => device = null;

        private void Tell(params object?[] news)
        {
            if (!stopped) ConformanceChecks.Print(news);
        }

        private void ListenToMessages()
        {
            client.MessageReceived += message => Tell("message", message);
            client.Joined += channel =>
            {
                channels[channel.Name] = channel;
                channel.MessageReceived += message => Tell("channelMessage", channel.Name, message);
                channel.Left += () => Tell("left", channel.Name);
                Tell("joined", channel.Name);
            };
        }

        private void ListenToRecords(int version)
        {
            records = new RecordClient(client, version);
            accounts = new AccountClient(records, this);
            records.On(Said, said => Tell("event", "Said", said));
            Mirror<Json> zone = records.Mirror(Zone);
            zone.Added += (key, value) => Tell("added", key, value);
            zone.Changed += change => Tell("changed", change.Key, change.Value, change.Previous);
            zone.Removed += (key, previous) => Tell("removed", key, previous);
            zone.Ready += () => Tell("ready");
            zone.Updated += () => Tell("updated", zone.ToDictionary(entry => entry.Key, entry => (object?)entry.Value));
        }

        private void ListenToRoom()
        {
            room = new RoomClient(client) { Interpolating = false };
            room.Joined += () => heard.Add("joined");
            room.Rewound += () => heard.Add("rewound");
            room.Left += () => heard.Add("left");
            room.Unreachable += reason => heard.Add($"unreachable {reason}");
            room.On(Squeak.Descriptor, squeak => heard.Add(new Fields(squeak.Fields)));
            room.Entities(Bat.Descriptor).Added += bat => heard.Add($"added {bat.Id}");
            room.Entities(Bat.Descriptor).Removed += bat => heard.Add($"removed {bat.Id}");
        }

        private void Look()
        {
            EntityView<Bat> bats = room!.Entities(Bat.Descriptor);
            Tell("room", new Fields
            {
                ["id"] = room.RoomId,
                ["live"] = room.IsLive,
                ["heard"] = heard,
                ["score"] = room.State(Cave.Descriptor).Score,
                ["bats"] = bats.OrderBy(bat => bat.Id).Select(bat => new Fields(bat.Fields) { ["id"] = bat.Id, ["mine"] = bats.IsMine(bat) }),
            });
            heard.Clear();
        }

        private async Task LogIn(string name, string password)
        {
            try
            {
                await (records?.LoginAsync(name, password) ?? client.LoginAsync(name, password));
                Tell("loggedIn");
            }
            catch (Exception e)
            {
                Tell("loginFailed", e.Message);
            }
        }

        private async Task<object?> UseAccount(string[] call)
        {
            if (call[0] == "signOut")
            {
                await accounts!.SignOutAsync();
                return null;
            }
            PlayerAccount account = await (call[0] switch
            {
                "login" => call.Length == 1 ? accounts!.LoginAsync() : accounts!.LoginAsync(call[1], call[2]),
                "loginWithToken" => accounts!.LoginWithTokenAsync(call[1]),
                "remember" => accounts!.RememberAsync(),
                _ => accounts!.ChangePasswordAsync(call[1], call[2]),
            });
            return new Fields { ["id"] = account.Id, ["displayName"] = account.DisplayName, ["guest"] = account.Guest };
        }

        private async Task Settle(string name, Func<Task<object?>> call)
        {
            try
            {
                Tell("answer", name, await call());
            }
            catch (Exception e)
            {
                var failure = e as RequestFailedException;
                Tell("failed", name, failure?.Code ?? (e as LoginRefusedException)?.Code, e.Message, failure?.Field);
            }
        }
    }
}
