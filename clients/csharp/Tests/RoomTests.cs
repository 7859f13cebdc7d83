using System;
using System.Collections.Generic;
using System.IO;
using static Sgs.Tests.ExampleRoom;

namespace Sgs.Tests
{
    internal static class RoomTests
    {
        public static void FieldsAndConstantsAreMatchedByName()
        {
            using var room = new FakeRoom();
            room.Client.Interpolating = false;
            room.Welcome();
            room.State(1.5, 90);
            Check.Equal<(float, double, Gait?, string, bool)>((1.5f, 90, Gait.Run, "ann", false), (room.Walker.X, room.Walker.Heading, room.Walker.Gait, room.Walker.Name, room.Walker.Tired));
            Check.Equal((7, 2, "Meadow"), (room.Client.State(State.Descriptor).Picked, room.Client.Team, room.Client.RoomType));
            Check.Equal(room.Walker, room.Walkers.Mine);
        }

        public static void AnEntityIsShownBetweenTwoTicksInThePastAndTurnsTheShortWay()
        {
            using var room = new FakeRoom();
            room.Welcome();
            for (int tick = 0; tick < 4; tick++)
            {
                room.State(tick, (330 + 20 * tick) % 360);
                room.Server.Advance(tick < 3 ? 50 : 25);
            }
            Check.Near(room.Tick - 1.5, room.Client.Tick, 1e-6);
            Check.Near(1.5, room.Walker.X, 1e-6);
            Check.Near(360, room.Walker.Heading, 1e-6);
        }

        public static void AnEventAndARemovalWaitUntilTheirTickIsShown()
        {
            using var room = new FakeRoom();
            List<string> heard = Listen(room);
            room.Welcome();
            room.State(0);
            for (int tick = 0; tick < 5; tick++)
            {
                room.Server.Advance(50.001);
                room.State(0, removed: tick >= 2);
                if (tick == 2) room.Picked();
                if (tick == 3) Check.Equal("joined added", string.Join(" ", heard));
            }
            Check.Equal("joined added removed picked:2", string.Join(" ", heard));
        }

        public static void ARewindAnotherRoomAndTheEndAreTold()
        {
            using var room = new FakeRoom();
            List<string> heard = Listen(room);
            room.Client.Interpolating = false;
            room.Welcome();
            room.State(0);
            room.Welcome(rewinds: 1);
            room.Welcome(roomId: 10);
            room.Server.Client.Dispose();
            Check.Equal("joined added removed rewound left joined left", string.Join(" ", heard));
        }

        public static void APredictedEntityMovesAtOnceAndEasesToACorrection()
        {
            using var room = new FakeRoom();
            room.Walkers.Predict<Input>((me, input) => me.X += input.Dx);
            room.Welcome();
            room.State(10);
            room.Client.SendInput(new Input { Dx = 1 });
            room.Client.SendInput(new Input { Dx = 0.5f });
            Check.Equal(11.5f, room.Walker.X);
            room.State(11, lastInput: 1);
            Check.Equal(11.5f, room.Walker.X);
            room.State(10.5, lastInput: 2);
            Check.Equal(11.5f, room.Walker.X);
            room.Server.Advance(100);
            Check.Near(10.5 + 1 / Math.E, room.Walker.X, 1e-5);
        }

        public static void AnInputIsAskedForOnceATickAndFewAreMadeUpAfterAPause()
        {
            using var room = new FakeRoom();
            int asked = 0;
            room.Client.SetInput(() => new Input { Jump = ++asked > 0 });
            room.Welcome();
            room.State(0);
            for (int frame = 0; frame < 100; frame++) room.Server.Advance(10);
            Check.Equal(21, asked);
            room.Server.Advance(3_600_000);
            Check.Equal(25, asked);
        }

        public static void AnInputThatTheServerWouldRefuseIsNeverSent()
        {
            using var room = new FakeRoom();
            room.Welcome();
            foreach (Input input in new[] { new Input { Dx = 1.01f }, new Input { Dx = float.NaN }, new Input { Gait = Gait.Run } })
            {
                Check.Contains("Input.", Check.Throws<ArgumentOutOfRangeException>(() => room.Client.SendInput(input)).Message);
            }
            room.Client.SendInput(new Input { Dx = 1 });
            Check.Equal("6002010000" + "01" + "0003" + "3f800000" + "02", room.Server.TakeSent());
        }

        public static void AMalformedPacketLeavesTheRoomButNotTheSession()
        {
            using var room = new FakeRoom();
            room.Welcome();
            Check.Throws<InvalidDataException>(() => room.Server.Say("60 0401 05 01"));
            Check.Equal((0L, ClientState.Connected), (room.Client.RoomId, room.Server.Client.State));
        }

        public static void ASimulatedNetworkDelaysAndLosesPackets()
        {
            using var room = new FakeRoom();
            room.Client.SimulateNetwork(TimeSpan.FromMilliseconds(100), loss: 1);
            room.Welcome();
            room.State(0);
            room.Server.Advance(49);
            Check.Equal(0, room.Client.RoomId);
            room.Server.Advance(1);
            Check.Equal((9L, false), (room.Client.RoomId, room.Client.IsLive));
        }

        public static void ASteadyStateAllocatesNothing()
        {
            foreach (bool predicts in new[] { false, true })
            {
                using var room = new FakeRoom();
                if (predicts) room.Walkers.Predict<Input>((me, input) => me.X += input.Dx);
                room.Client.SetInput(() => new Input { Dx = 1 });
                room.Welcome();
                long before = 0;
                double drawn = 0;
                for (int tick = 0; tick < 1100; tick++)
                {
                    if (tick == 100) before = GC.GetAllocatedBytesForCurrentThread();
                    room.State(tick, tick % 360, Math.Max(0, tick - 2));
                    for (int frame = 0; frame < 5; frame++) room.Server.Advance(10);
                    foreach (Walker walker in room.Walkers) drawn = walker.X + room.Client.State(State.Descriptor).Picked + room.Client.Team + room.Walkers.Mine!.Id;
                    Check.True(room.Server.Socket.Sent.Count > 0, "an input in each tick");
                    room.Server.Socket.Sent.Clear();
                }
                Check.Equal(0, GC.GetAllocatedBytesForCurrentThread() - before);
                Check.Near(1110, drawn, 5);
            }
        }

        public static void APredictionThatThrowsHoldsUpNoEvent()
        {
            using var room = new FakeRoom();
            room.Client.Interpolating = false;
            int picked = 0, thrown = 0;
            room.Client.On(Picked.Descriptor, _ => picked++);
            room.Walkers.Predict<Input>((me, input) => throw new InvalidOperationException());
            room.Client.SetInput(() => new Input { Dx = 1 });
            room.Welcome();
            for (int tick = 0; tick < 10; tick++)
            {
                foreach (Action step in new Action[] { () => room.State(tick), room.Picked, () => room.Server.Advance(50) })
                {
                    try
                    {
                        step();
                    }
                    catch (Exception e) when (e is InvalidOperationException or AggregateException)
                    {
                        thrown++;
                    }
                }
            }
            Check.Equal(10, picked);
            Check.True(thrown > 0);
        }

        public static void DisposingInAHandlerKeepsTheOrderOfEvents()
        {
            using var room = new FakeRoom();
            room.Client.Interpolating = false;
            room.Walkers.Added += _ => room.Server.Client.Dispose();
            List<string> heard = Listen(room);
            room.Welcome();
            room.State(0);
            Check.Equal("joined added removed left", string.Join(" ", heard));
        }

        private static List<string> Listen(FakeRoom room)
        {
            var heard = new List<string>();
            room.Client.Joined += () => heard.Add("joined");
            room.Client.Rewound += () => heard.Add("rewound");
            room.Client.Left += () => heard.Add("left");
            room.Walkers.Added += _ => heard.Add("added");
            room.Walkers.Removed += _ => heard.Add("removed");
            room.Client.On(Picked.Descriptor, picked => heard.Add($"picked:{picked.Walker}"));
            room.Client.On(Picked.Descriptor, _ => heard.Add("a handler that was removed")).Dispose();
            return heard;
        }
    }
}
