using Sgs.Codecs;

namespace Sgs.Tests
{
    /// <summary>A room in the form that "sgs types" writes, for the tests that make their own packets.</summary>
    internal static class ExampleRoom
    {
        internal enum Gait { Walk, Run }

        private static readonly string[] Gaits = { "WALK", "RUN" };

        internal sealed class State
        {
            public static readonly StateKind<State> Descriptor = new StateKind<State>("Meadow", () => new State(),
                RoomField<State>.Number("picked", null, (o, v) => o.Picked = (int)v));

            public int Picked { get; set; }
        }

        // Prediction reads an entity's numbers back, so they have getters.
        internal sealed class Walker : RoomEntity
        {
            public static readonly EntityKind<Walker> Descriptor = new EntityKind<Walker>("Walker", () => new Walker(),
                RoomField<Walker>.Number("x", o => o.X, (o, v) => o.X = (float)v),
                RoomField<Walker>.Number("heading", o => o.Heading, (o, v) => o.Heading = v),
                RoomField<Walker>.Number("tired", null, (o, v) => o.Tired = v != 0),
                RoomField<Walker>.Enum("gait", Gaits, null, (o, v) => o.Gait = v < 0 ? (Gait?)null : (Gait)v),
                RoomField<Walker>.Text("name", (o, v) => o.Name = v));

            public float X { get; set; }
            public double Heading { get; set; }
            public bool Tired { get; set; }
            public Gait? Gait { get; set; }
            public string Name { get; set; } = "";
        }

        internal sealed class Picked
        {
            public static readonly RoomEventKind<Picked> Descriptor = new RoomEventKind<Picked>("Picked", () => new Picked(),
                RoomField<Picked>.Number("walker", null, (o, v) => o.Walker = (int)v));

            public int Walker { get; set; }
        }

        internal struct Input : IRoomInput<Input>
        {
            private static readonly InputKind<Input> Descriptor = new InputKind<Input>("Input",
                RoomField<Input>.Number("dx", o => o.Dx, null),
                RoomField<Input>.Number("jump", o => o.Jump ? 1 : 0, null),
                RoomField<Input>.Enum("gait", Gaits, o => (int)o.Gait, null));

            public float Dx { get; set; }
            public bool Jump { get; set; }
            public Gait Gait { get; set; }

            InputKind<Input> IRoomInput<Input>.Descriptor => Descriptor;
        }
    }
}
