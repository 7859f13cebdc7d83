using System;
using System.Collections.Generic;
using System.Linq;
using System.Text;
using System.Threading;
using EveryType;
using Task = System.Threading.Tasks.Task;

namespace Sgs.Tests
{
    /// <summary>What is particular to C# in records, on generated code. The shared transcripts cover the protocol.</summary>
    internal static class RecordTests
    {
        public static void ANewerServersConstantsCasesAndFieldsAreTolerated()
        {
            using var game = new Game();
            var echo = game.Records.RequestAsync(Sample());
            game.Say("{'id':1,'body':{'item':'AXE','colour':[1],'spells':[{'type':'Ice','cold':1},{'type':'Fire','heat':2,'smoke':3}],'loot':{'type':'None','n':1}}}");
            Check.Equal(Item.Unrecognized, echo.Result.Item);
            Check.True(echo.Result.Spells[0] is Spell.Unrecognized && echo.Result.Spells[1] is Fire { Heat: 2 } && echo.Result.Loot is Loot.None);
        }

        public static void RecordsAreComparedAndPrintedByValue()
        {
            var fire = new Fire { Heat = 3 };
            Check.True(fire == new Fire { Heat = 3 } && fire != fire with { Heat = 4 });
            Check.Equal("Fire { Heat = 3 }", fire.ToString());
            Check.Equal<Spell>(new Spell.None(), new Spell.None());
            Check.Equal(new EchoRoom.Heard { Small = 1 }, new EchoRoom.Heard { Small = 1 });
            Check.True(new Watch() != new Watch(), "lists that are compared by reference");
        }

        public static void AnEnumGivesItsNameOnTheWire()
        {
            Check.Equal(("IRON_SWORD", "FAST_RUN", ""), (Item.IronSword.WireName(), EchoRoom.Kind.FastRun.WireName(), Item.Unrecognized.WireName()));
        }

        public static void AChangeHasItsKeyItsValueAndThePreviousOne()
        {
            using var game = new Game();
            game.Records.Mirror(Api.Maps.Bag).Changed += change => game.Log.Add($"{change.Key} {change.Previous.Count} {change.Value.Count}");
            game.Say(Bag("'open':true", "['a',{'count':1}]"), Bag("'x':0", "['a',{'count':2}]"));
            Check.Equal("a 1 2", game.TakeLog());
        }

        public static void OnlyTheThreadOfTheLatestPollMayUseTheClient()
        {
            using var game = new Game();
            Sgs.Client client = game.Server.Client;
            var room = new RoomClient(game.Records);
            Channel? channel = null;
            client.Joined += joined => channel = joined;
            game.Server.Say("50 0001 78 01");
            var poller = new Thread(client.Poll);
            poller.Start();
            poller.Join();
            game.Server.TakeSent();
            Action[] uses =
            {
                () => client.Send(default), () => client.SendUnreliable(default), () => channel!.Send(default),
                () => client.LoginAsync("ann"), () => client.LogoutAsync(),
                () => game.Records.RequestAsync(new Buy()), () => room.SendInput(new EchoRoom.Input()),
            };
            foreach (Action use in uses) Check.Contains("the thread that calls Poll", Check.Throws<InvalidOperationException>(use).Message);
            Check.Equal("", game.Server.TakeSent());
            client.Poll();
            client.Send(new byte[] { 7 });
            Check.True(game.Server.TakeSent().EndsWith("3007", StringComparison.Ordinal));
        }

        public static void FieldsThatAnOlderServerLacksAreEmpty()
        {
            using var game = new Game();
            var echo = game.Records.RequestAsync(Sample());
            game.Say("{'id':1,'body':{}}");
            Check.True(echo.Result is { Scalars: { Int32: 0, Text: "" }, Maybes: { Count: null, Items: null }, Spells: { Count: 0 }, Tree: { Twin: null } });
        }

        public static void ARequestThatDoesNotFitIsNotSentAndNamesItsField()
        {
            using var game = new Game();
            void Refused(string? field, string words, Action<Echo> spoil)
            {
                Echo echo = Sample();
                spoil(echo);
                var failure = Check.Failed<RequestFailedException>(game.Records.RequestAsync(echo));
                Check.Equal(("unsent", field), (failure.Code, field == "*" ? field : failure.Field));
                Check.Contains(words, failure.Message);
            }
            Refused("tree", "is null", echo => echo.Tree = null!);
            Refused("spells[1]", "does not have", echo => echo.Spells[1] = new Spell.Unrecognized());
            Refused("item", "Unrecognized", echo => echo.Item = Item.Unrecognized);
            Refused("scalars.float32", "finite", echo => echo.Scalars.Float32 = float.NaN);
            Refused("table.k[0]", "9007199254740991", echo => echo.Table["k"] = new List<long?> { 1L << 53 });
            Refused("*", "contains itself", echo => echo.Tree.Twin = echo.Tree);
            Refused(null, "65524", echo => echo.Scalars.Text = new string('é', 33_000));
            Check.Equal("", game.Server.TakeSent());
        }

        public static void AnAnswerThatCannotBeReadFailsOnlyItsRequest()
        {
            using var game = new Game();
            Task first = game.Records.RequestAsync(Sample());
            Task second = game.Records.RequestAsync(new Buy());
            game.Say("{'id':1,'body':{'spells':[{'type':'Fire','heat':'hot'}]}}", "{'id':2,'body':null}");
            Check.Contains("taken effect, but its answer cannot be read. The field spells[0].heat", Check.Failed<FormatException>(first).Message);
            Check.True(second.IsCompletedSuccessfully);
        }

        public static void ACancelledRequestEndsAtTheNextPollAndItsAnswerIsDropped()
        {
            using var game = new Game();
            using var cancel = new CancellationTokenSource();
            Task cancelled = game.Records.RequestAsync(new Buy(), cancel.Token);
            Task kept = game.Records.RequestAsync(new Buy());
            cancel.Cancel();
            Check.True(!cancelled.IsCompleted);
            game.Say();
            Check.True(cancelled.IsCanceled);
            game.Say("{'id':1,'body':null}");
            Check.True(!kept.IsCompleted);
            game.Server.TakeSent();
            Check.True(game.Records.RequestAsync(new Buy(), cancel.Token).IsCanceled && game.Server.TakeSent().Length == 0);
        }

        public static void CancellingALoginThatWaitsForItsVersionEndsTheSession()
        {
            using var server = new FakeServer();
            using var cancel = new CancellationTokenSource();
            server.Client.Disconnected += end => throw new Exception("A failed login is no disconnect.");
            Task login = new RecordClient(server.Client, Api.Version).LoginAsync("ann", "", cancel.Token);
            server.Client.Poll();
            server.Say("1b 0000ea60 aa");
            Check.True(!login.IsCompleted);
            cancel.Cancel();
            server.Client.Poll();
            server.Client.Poll();
            Check.True(login.IsCanceled && server.Client.State == ClientState.Disconnected);
        }

        public static void ASessionsEndIsToldOnceItsVersionIsAccepted()
        {
            using var server = new FakeServer();
            string? reason = null;
            server.Client.Disconnected += end => reason = end.Reason;
            Task login = new RecordClient(server.Client, Api.Version).LoginAsync("ann");
            server.Client.Poll();
            server.Say("1b 0000ea60 aa", Game.Frame("{'id':1,'body':null}"), "42 0002 6e6f");
            Check.True(login.IsCompletedSuccessfully);
            Check.Equal("no", reason);
        }

        public static void AMirrorThatIsMadeLateIsCompleteAndHearsOnlyWhatFollows()
        {
            using var game = new Game();
            game.Say(Bag("'open':true,'complete':true", "['a',{'count':1}]"));
            Mirror<Stack> bag = game.WatchBag();
            Check.True(bag.IsReady && bag["a"].Count == 1 && bag == game.Records.Mirror(Api.Maps.Bag));
            game.Say(Bag("'x':0", "['a',{'count':1}],['b',{'count':2}]"));
            Check.Equal("+b", game.TakeLog());
        }

        public static void AnEntryOrAnEventThatCannotBeReadIsLeftOutWithOneWarning()
        {
            using var game = new Game();
            Mirror<Stack> bag = game.WatchBag();
            game.Records.On(Api.Events.Bought, bought => game.Log.Add(bought.Item.ToString()));
            game.Say(Bag("'open':true", "['a',{'count':1}]"), Bag("'x':0", "['a',{'count':0.5}],['b',{'count':'2'}]"));
            Check.Equal(("+a warning -a", 0), (game.TakeLog(), bag.Count));
            game.Say(Bag("'x':0", "['a',{'count':3}]"), "{'event':'Bought','body':{'item':1}}", "{'event':'Bought','body':{'item':2}}", "{'event':'Bought','body':{'item':'GEM'}}");
            Check.Equal("+a warning Gem", game.TakeLog());
        }

        public static void AMistypedKindIsAWarning()
        {
            using var game = new Game();
            game.WatchBag();
            game.Say("{'id':1,'error':{'code':'unknown_kind','message':'There is no bag.'}}");
            Check.Equal("warning", game.TakeLog());
        }

        public static void AHandlerThatThrowsLosesNothing()
        {
            using var game = new Game();
            game.WatchBag().Added += (key, _) => Check.Equal("b", key);
            Task buy = game.Records.RequestAsync(new Buy());
            Check.Throws<Exception>(() => game.Say(Bag("'open':true", "['a',{}],['b',{}]"), "{'id':2,'body':null}"));
            Check.True(game.TakeLog() == "+a +b" && buy.IsCompletedSuccessfully);
        }

        public static void AHandlerThatEndsTheSessionStillHearsEachEntryComeBeforeItGoes()
        {
            using var game = new Game();
            game.WatchBag().Added += (_, _) => game.Dispose();
            game.Say(Bag("'open':true", "['a',{}],['b',{}]"));
            Check.Equal("+a +b -a -b", game.TakeLog());
        }

        public static void ARemovedHandlerIsNotCalledEvenForTheSameEvent()
        {
            using var game = new Game();
            IDisposable? second = null;
            game.Records.On(Api.Events.Bought, _ => second!.Dispose());
            second = game.Records.On(Api.Events.Bought, _ => game.Log.Add("second"));
            game.Records.On(Api.Events.Bought, _ => game.Log.Add("third"));
            game.Say("{'event':'Bought','body':{}}");
            Check.Equal("third", game.TakeLog());
        }

        public static void AClientHasOneRecordClientFromBeforeItsLogin()
        {
            using var server = new FakeServer();
            _ = new RecordClient(server.Client);
            Check.Contains("already has", Check.Throws<InvalidOperationException>(() => _ = new RecordClient(server.Client)).Message);
            using FakeServer late = new FakeServer().LogIn();
            Check.Contains("before the login", Check.Throws<InvalidOperationException>(() => _ = new RecordClient(late.Client)).Message);
        }

        /// <summary>A value in which every type has a value that is hard to get right.</summary>
        internal static Echo Sample() => new Echo
        {
            Scalars = new Scalars
            {
                Flag = true,
                Int8 = sbyte.MinValue,
                Int16 = short.MaxValue,
                Int32 = int.MinValue,
                Int64 = (1L << 53) - 1,
                Float32 = float.MaxValue,
                Float64 = 0.1,
                Text = "é😀\"\\",
                Big = -System.Numerics.BigInteger.Pow(10, 30),
                Id = new Guid("00112233-4455-6677-8899-aabbccddeeff"),
                Time = new DateTimeOffset(2030, 1, 2, 3, 4, 5, TimeSpan.FromHours(2)).AddTicks(1),
            },
            Maybes = new Maybes { Count = 0, Spell = new Spell.None(), Items = new List<Item?> { null, Item.Gem } },
            Item = Item.IronSword,
            Spells = { new Fire { Heat = 3 }, new Spell.None() },
            Loot = new Fire { Heat = 4 },
            Table = { ["😀\n"] = new List<long?> { null, -1 }, [""] = new List<long?>() },
            Tree = new Tree { Label = "root", Children = { new Tree { Twin = new Tree { Label = "\0\udc00" } } } },
        };

        private static string Bag(string flags, string entries) => "{'mirror':'bag','map':'m'," + flags + ",'entries':[" + entries + "],'end':true}";

        /// <summary>A record client that is logged in to a fake server. Messages are JSON with single quotes.</summary>
        private sealed class Game : IDisposable
        {
            internal Game()
            {
                Records = new RecordClient(Server.Client);
                Records.Warning += _ => Log.Add("warning");
                Server.LogIn();
            }

            internal FakeServer Server { get; } = new FakeServer();

            internal RecordClient Records { get; }

            internal List<string> Log { get; } = new List<string>();

            public void Dispose() => Server.Dispose();

            internal static string Frame(string message) => "30" + FakeServer.Hex(Encoding.UTF8.GetBytes(message.Replace('\'', '"')));

            internal void Say(params string[] messages) => Server.Say(messages.Select(Frame).ToArray());

            internal Mirror<Stack> WatchBag()
            {
                Mirror<Stack> bag = Records.Mirror(Api.Maps.Bag);
                bag.Added += (key, _) => Log.Add("+" + key);
                bag.Changed += change => Log.Add("~" + change.Key);
                bag.Removed += (key, _) => Log.Add("-" + key);
                return bag;
            }

            internal string TakeLog()
            {
                string all = string.Join(" ", Log);
                Log.Clear();
                return all;
            }
        }
    }
}
