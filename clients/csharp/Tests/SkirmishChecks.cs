using System;
using System.IO;
using System.Linq;
using Skirmish;

namespace Sgs.Tests
{
    /// <summary>Plays Skirmish with its generated types. Skirmish's BrowserTest runs this beside a browser, and kills the server.</summary>
    internal static class SkirmishChecks
    {
        private const float Centre = 32;
        private const float Stride = 7f / 20;

        public static void AGuestJoinsTheBrowsersMatchAndPlaysOnAfterAKill()
        {
            using var client = new Client(Live.Setting("ADDRESS"));
            var records = new RecordClient(client, Api.Version);
            var accounts = new AccountClient(records, new FileDeviceStore(Path.Combine(Live.Setting("FOLDER"), "device")));
            var room = new RoomClient(records);
            EntityView<Arena.Fighter> fighters = room.Entities(Arena.Fighter.Descriptor);
            int rewinds = 0;
            bool sawTheBrowserShoot = false;
            room.Rewound += () => rewinds++;
            room.On(Arena.Shot.Descriptor, shot => sawTheBrowserShoot |= rewinds > 0 && fighters.WithId(shot.Shooter)?.Name == "<img src=x>");
            client.Disconnected += end => Check.True(end.Graceful, $"a session that outlives the server, but: {end}");

            // The fighter walks to the other player, or else to the centre. It never fires, so the browser has all the points.
            fighters.Predict<Arena.Input>((me, input) =>
            {
                if (me.Alive) (me.X, me.Y) = (me.X + Stride * input.Dx, me.Y + Stride * input.Dy);
            });
            room.SetInput(() =>
            {
                Arena.Fighter? me = fighters.Mine, other = fighters.FirstOrDefault(fighter => !fighters.IsMine(fighter));
                if (me == null) return default;
                double dx = (other?.X ?? Centre) - me.X, dy = (other?.Y ?? Centre) - me.Y, distance = Math.Sqrt(dx * dx + dy * dy);
                return distance < 8 ? default : new Arena.Input { Dx = (float)(dx / distance), Dy = (float)(dy / distance), Aim = 1 };
            });

            Check.True(client.Finish(accounts.LoginAsync()).Guest);
            client.Finish(records.RequestAsync(new SetDisplayName { Name = "Sharp" }));
            client.Finish(records.RequestAsync(new Play()));
            client.Until(() => room.IsLive, "a seat");
            long match = room.RoomId;

            client.Until(() => sawTheBrowserShoot, "a shot of the browser's, after the kill");
            Check.Equal((1, match), (rewinds, room.RoomId));
            Check.True(room.State(Arena.State.Descriptor).SecondsLeft > 0);

            // Nothing predicts the aim, so the fighter turns only if the new server uses the inputs.
            room.SetInput(() => new Arena.Input { Aim = 2 });
            client.Until(() => fighters.Mine is { } me && Math.Abs(me.Aim - 2) < 0.1, "the fighter to turn");

            Mirror<Profile> profile = records.Mirror(Api.Maps.Profile);
            client.Until(() => profile.IsReady, "the profile");
            client.Finish(records.RequestAsync(new LeaveMatch()));
            client.Until(() => room.RoomId == 0, "to leave the match");
            client.Finish(client.LogoutAsync());
        }
    }
}
