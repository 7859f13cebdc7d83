using System;
using System.Collections.Generic;
using System.Linq;
using System.Threading;
using EveryType;

namespace Sgs.Tests
{
    /// <summary>Plays EveryTypeGame on a real server, through the code in Generated/EveryType.cs.</summary>
    internal static class EveryTypeChecks
    {
        public static void EveryTypeComesBackAsItWasSent()
        {
            using Player ann = Player.Guest();
            Echo back = ann.Ask(RecordTests.Sample());
            Check.Equal(((IRequest)RecordTests.Sample()).ToJson().ToString(), ((IRequest)back).ToJson().ToString());
            Check.True(back is { Item: Item.IronSword, Loot: Fire { Heat: 4 }, Maybes: { Count: 0, Text: null, Item: null, Spell: Spell.None } });
            Check.Equal("\0\udc00", back.Tree.Children[0].Twin!.Label);
        }

        public static void JavaReadsTheValuesThatCSharpMeant()
        {
            using Player ann = Player.Guest();
            Check.Equal(
                "Scalars[flag=true, int8=-128, int16=32767, int32=-2147483648, int64=9007199254740991, float32=3.4028235E38, float64=0.1, text=é😀\"\\, "
                    + "big=-1000000000000000000000000000000, id=00112233-4455-6677-8899-aabbccddeeff, time=2030-01-02T01:04:05.000000100Z]",
                ann.Ask(new Describe { Scalars = RecordTests.Sample().Scalars }));
            DateTimeOffset[] nearest = { DateTimeOffset.MinValue, DateTimeOffset.UnixEpoch.AddTicks(9), DateTimeOffset.MaxValue };
            Check.True(nearest.SequenceEqual(ann.Ask(new EveryType.Range())));
        }

        public static void NamesThatHadToChangeStillTravelAsTheGamesOwn()
        {
            using Player ann = Player.Guest();
            var sent = new EveryType.Client
            {
                Client_ = 1,
                Task = new EveryType.Task { Namespace = 2, GetType_ = 3, RequestName = 4 },
                String = new EveryType.String { Url = 5, Url_ = 6, URL = 7, MaxHp_ = 8 },
                System = new EveryType.System { Copy = new Clone { Clone_ = 1, EqualityContract_ = 2, PrintMembers_ = 3, All = { new PrintMembers_ { Clone_ = 4 } } } },
                Kinds = { Kind.Kind, Kind.Unrecognized_, Kind.AB, Kind.Ab, Kind.Ab_ },
                ApiValue = new Api_(),
                Json = new Json.Unrecognized_(),
                Größe = new Größe { 名前 = 9, U20AC = 10 },
            };
            Check.Equal(((IRequest)sent).ToJson().ToString(), ((IRequest)ann.Ask(sent)).ToJson().ToString());
        }

        public static void AnAnswerFindsItsMirrorUpToDateAndALargeSnapshotComesInSlices()
        {
            using Player ann = Player.Guest();
            Mirror<Stack> bag = ann.Records.Mirror(Api.Maps.Bag);
            var heard = new List<string>();
            bag.Ready += () => heard.Add($"ready with {bag.Count}");
            bag.Changed += change => heard.Add($"{change.Key} from {change.Previous.Count} to {change.Value.Count}");
            ann.Records.On(Api.Events.Bought, bought => heard.Add($"{bought.Item} {bag[bought.Item.WireName()].Count}"));
            ann.Do(new Fill { Count = 700 });
            ann.Do(new Watch { Bags = { ann.Id } });
            ann.Client.Until(() => bag.IsReady, "a whole snapshot");
            ann.Do(new Buy { Item = Item.IronSword, Count = 1 });
            ann.Do(new Buy { Item = Item.IronSword, Count = 2 });
            Check.Equal("too_poor", Check.Throws<RequestFailedException>(() => ann.Do(new Buy { Count = 10 })).Code);
            Check.Equal("ready with 700; IronSword 1; IRON_SWORD from 1 to 2; IronSword 2", string.Join("; ", heard));
            ann.Client.Finish(ann.Client.LogoutAsync());
            Check.True(bag.Count == 0 && !bag.IsReady);
        }

        public static void AnOldBuildIsTurnedAway()
        {
            using var old = new Player(version: 4);
            Check.Equal("client_too_old", Check.Throws<RequestFailedException>(() => old.Client.Finish(old.Accounts.LoginAsync())).Code);
            Check.Equal(ClientState.Disconnected, old.Client.State);
        }

        public static void AGuestRegistersAndMovesToAnotherDevice()
        {
            using Player phone = Player.Guest();
            using var tablet = new Player();
            Check.Equal("last_credential", Check.Throws<RequestFailedException>(() => phone.Client.Finish(phone.Accounts.SignOutAsync())).Code);
            Check.True(!phone.Ask(new Register { Name = "ann", Password = "correct horse" }).Guest);
            phone.Client.Finish(phone.Client.LogoutAsync());

            Check.Equal("wrong_password", Check.Throws<LoginRefusedException>(() => tablet.Client.Finish(tablet.Accounts.LoginAsync("ann", "a wrong guess"))).Code);
            tablet.Client.Finish(tablet.Accounts.LoginAsync("ann", "correct horse"));
            tablet.Client.Finish(tablet.Accounts.RememberAsync());
            PlayerAccount account = tablet.Client.Finish(tablet.Accounts.ChangePasswordAsync("correct horse", "battery staple"));
            Check.Equal("DEVICE PASSWORD", string.Join(" ", account.Credentials.Select(credential => credential.Kind).OrderBy(kind => kind)));
            Check.Equal(phone.Id, tablet.Client.Finish(tablet.Accounts.LoginAsync()).Id);

            Check.Equal("unknown_device", Check.Throws<LoginRefusedException>(() => phone.Client.Finish(phone.Accounts.LoginAsync())).Code);
            tablet.Client.Finish(tablet.Accounts.SignOutAsync());
            Check.True(phone.Get() == null && tablet.Get() == null && tablet.Client.State == ClientState.Disconnected);
        }

        public static void ARoomsInputComesBackInItsStateItsEntitiesAndItsEvents()
        {
            using var ann = new Player();
            var room = new RoomClient(ann.Records);
            EntityView<EchoRoom.Walker> walkers = room.Entities(EchoRoom.Walker.Descriptor);
            EchoRoom.State state = room.State(EchoRoom.State.Descriptor);
            EchoRoom.Heard? heard = null;
            room.On(EchoRoom.Heard.Descriptor, next => heard = next);
            room.SetInput(() => new EchoRoom.Input { Dx = -0.75f, Far = 1e9, Small = -7, Large = 1L << 40, Jump = true, Kind = EchoRoom.Kind.FastRun });
            string id = ann.Client.Finish(ann.Accounts.LoginAsync()).Id;
            ann.Do(new Enter());
            ann.Client.Until(() => heard != null && state.Large == 1L << 40 && walkers.Mine is { X: -0.75f, Far: 1e9 }, "the input to come back");
            Check.True(walkers.Mine is { Jump: true, Kind: EchoRoom.Kind.FastRun, Secret: EchoRoom.Kind.Walk } && walkers.Mine.Tag_ == id);
            Check.True(heard is { Text: "é", Small: -7, Gait: null });
        }

        /// <summary>A device, whose thread has a synchronization context as an engine's does. Nothing may wait for that to be pumped.</summary>
        private sealed class Player : SynchronizationContext, IDeviceStore, IDisposable
        {
            private string? secret;

            internal Player(int version = Api.Version)
            {
                SetSynchronizationContext(Current ?? this);
                Records = new RecordClient(Client, version);
                Records.Warning += text => throw new Exception(text);
                Accounts = new AccountClient(Records, this);
            }

            internal Client Client { get; } = new Client(Live.Setting("TCP"));

            internal RecordClient Records { get; }

            internal AccountClient Accounts { get; }

            internal string Id { get; private set; } = "";

            public string? Get() => secret;

            public void Set(string value) => secret = value;

            public void Delete() => secret = null;

            public override void Post(SendOrPostCallback d, object state) => throw new Exception("A task went on outside Poll.");

            public void Dispose()
            {
                Client.Dispose();
                if (Current == this) SetSynchronizationContext(null);
            }

            internal static Player Guest()
            {
                var player = new Player();
                player.Id = player.Client.Finish(player.Accounts.LoginAsync()).Id;
                return player;
            }

            internal T Ask<T>(IRequest<T> request) => Client.Finish(Records.RequestAsync(request));

            internal void Do(IRequest request) => Client.Finish(Records.RequestAsync(request));
        }
    }
}
