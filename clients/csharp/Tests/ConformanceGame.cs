using System.Collections.Generic;
using Sgs.Codecs;

namespace Sgs.Tests
{
    /// <summary>The types that conformance/README.md gives an adapter, in the form that "sgs types" writes.</summary>
    internal static class ConformanceGame
    {
        // Records stay JSON, since the adapter only passes them on.
        internal static readonly EventKind<Json> Said = new EventKind<Json>("Said", json => json);
        internal static readonly MapKind<Json> Zone = new MapKind<Json>("zone", json => json);

        private static readonly string[] Moods = { "CALM", "ANGRY" };

        internal sealed class Request : IRequest<Json>
        {
            private readonly Json body;

            public Request(string name, Json body)
            {
                RequestName = name;
                this.body = body;
            }

            public string RequestName { get; }

            public Json ToJson() => body;

            public Json ReadAnswer(Json json) => json;
        }

        internal sealed class Cave
        {
            public static readonly StateKind<Cave> Descriptor = new StateKind<Cave>("Cave", () => new Cave(),
                RoomField<Cave>.Number("score", null, (o, v) => o.Score = (int)v));

            public int? Score { get; set; }
        }

        internal sealed class Bat : RoomEntity
        {
            public static readonly EntityKind<Bat> Descriptor = new EntityKind<Bat>("Bat", () => new Bat(),
                RoomField<Bat>.Number("x", null, (o, v) => o.Fields["x"] = v),
                RoomField<Bat>.Text("name", (o, v) => o.Fields["name"] = v),
                RoomField<Bat>.Enum("mood", Moods, null, (o, v) => o.Fields["mood"] = v < 0 ? null : Moods[v]),
                RoomField<Bat>.Number("awake", null, (o, v) => o.Fields["awake"] = v != 0),
                RoomField<Bat>.Number("gold", null, (o, v) => o.Fields["gold"] = v));

            public Dictionary<string, object?> Fields { get; } = new Dictionary<string, object?>();
        }

        internal sealed class Squeak
        {
            public static readonly RoomEventKind<Squeak> Descriptor = new RoomEventKind<Squeak>("Squeak", () => new Squeak(),
                RoomField<Squeak>.Text("text", (o, v) => o.Fields["text"] = v),
                RoomField<Squeak>.Number("bat", null, (o, v) => o.Fields["bat"] = v),
                RoomField<Squeak>.Number("volume", null, (o, v) => o.Fields["volume"] = v),
                RoomField<Squeak>.Number("loud", null, (o, v) => o.Fields["loud"] = v != 0));

            public Dictionary<string, object?> Fields { get; } = new Dictionary<string, object?>();
        }

        internal struct Input : IRoomInput<Input>
        {
            private static readonly InputKind<Input> Descriptor = new InputKind<Input>("Input",
                RoomField<Input>.Number("dx", o => o.Dx, null),
                RoomField<Input>.Number("fire", o => o.Fire ? 1 : 0, null));

            public float Dx { get; set; }
            public bool Fire { get; set; }

            InputKind<Input> IRoomInput<Input>.Descriptor => Descriptor;
        }
    }
}
