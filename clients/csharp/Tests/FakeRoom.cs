using System;
using System.Buffers.Binary;
using System.Text;

namespace Sgs.Tests
{
    /// <summary>
    /// The server's side of an <see cref="ExampleRoom"/> at 20 ticks a second, with one walker. Its fields and
    /// constants are not quite the client's, as if its build were newer.
    /// </summary>
    internal sealed class FakeRoom : IDisposable
    {
        private readonly ByteBuffer packet = new ByteBuffer();
        private readonly ByteBuffer frame = new ByteBuffer();
        private long number;
        private long sentX;
        private long sentHeading;

        internal FakeRoom()
        {
            Client = new RoomClient(Server.LogIn().Client);
            Walkers = Client.Entities(ExampleRoom.Walker.Descriptor);
            Check.Equal("600101", Server.TakeSent());
        }

        internal FakeServer Server { get; } = new FakeServer();

        internal RoomClient Client { get; }

        internal EntityView<ExampleRoom.Walker> Walkers { get; }

        internal ExampleRoom.Walker Walker => Walkers.WithId(2) ?? throw new Exception("Expected: a walker in view");

        internal long Tick { get; private set; } = 100;

        public void Dispose() => Server.Dispose();

        internal void Welcome(int roomId = 9, int rewinds = 0)
        {
            number = 0;
            Add(3, 1, roomId, rewinds, 20);
            Add(3).Text("Meadow").Add(1).Text("picked").Add(1).Doubles(0, 1e9);
            Text("Seat").Add(1).Text("team").Add(1).Doubles(0, 9);
            Text("Walker").Add(5).Text("heading").Add(4).Doubles(1, 360).Add(1).Text("x").Add(4).Doubles(100, 0).Add(1);
            Text("gait").Add(5, 3).Text("CRAWL").Text("RUN").Text("WALK").Text("name").Add(6).Text("hat").Add(0);
            Text("Input").Add(2).Text("dx").Add(2).Doubles(-1, 1).Text("gait").Add(5, 2).Text("CRAWL").Text("WALK");
            Add(1).Text("Picked").Add(1).Text("walker").Add(1).Doubles(0, 1e9);
            Send();
        }

        /// <summary>Sends the next tick's state. The first after a welcome has the whole walker, which the player owns.</summary>
        internal void State(double x, long heading = 0, long lastInput = 0, bool removed = false)
        {
            long steps = (long)Math.Round(100 * x);
            Add(4, 1).Add(++number, 1).Add(++Tick, lastInput).Add(1, 0);
            if (number == 1)
            {
                Add(0, 1, 0, 0, 0, 1, 14).Add(0, 1, 0, 1, 0, 1, 4).Add(0, 1, 0, 2, 1, 31).Signed(heading).Signed(steps).Signed(2).Text("ann").Signed(1);
            }
            else
            {
                Add(2, removed ? 0 : 5);
                if (!removed) Signed(heading - sentHeading).Signed(steps - sentX);
            }
            (sentX, sentHeading) = (steps, heading);
            Send();
        }

        internal void Picked() => Add(5, 1).Add(Tick, 0).Signed(2).Send();

        private FakeRoom Add(long first, long second)
        {
            packet.AddUnsigned(first);
            packet.AddUnsigned(second);
            return this;
        }

        private FakeRoom Add(params long[] numbers)
        {
            foreach (long each in numbers) packet.AddUnsigned(each);
            return this;
        }

        private FakeRoom Signed(long value)
        {
            packet.AddSigned(value);
            return this;
        }

        private FakeRoom Doubles(params double[] values)
        {
            foreach (double each in values) BinaryPrimitives.WriteInt64BigEndian(packet.Extend(8), BitConverter.DoubleToInt64Bits(each));
            return this;
        }

        private FakeRoom Text(string text)
        {
            Add(text.Length).packet.Add(Encoding.ASCII.GetBytes(text));
            return this;
        }

        private void Send()
        {
            Server.Socket.Incoming.Add(Frames.Build(frame, Opcode.Room, packet.Bytes));
            packet.Clear();
            Server.Client.Poll();
        }
    }
}
