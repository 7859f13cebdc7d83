#nullable enable
using System.IO;

namespace Sgs
{
    /// <summary>A kind of entity, input or event, as the server's welcome describes it.</summary>
    internal sealed class WireKind
    {
        internal const int MaxFields = 30;

        internal WireKind(ref PacketReader reader)
        {
            Name = reader.Text();
            Fields = new WireField[reader.Below(MaxFields + 1)];
            for (int i = 0; i < Fields.Length; i++) Fields[i] = new WireField(ref reader);
        }

        internal string Name { get; }

        internal WireField[] Fields { get; }
    }

    /// <summary>The packet in which a room describes itself.</summary>
    internal sealed class Welcome
    {
        // These are the ids of the room's own fields and of the seat's, and the lowest index of an entity.
        internal const int Room = 0;
        internal const int Seat = 1;
        internal const int FirstEntity = 2;

        internal Welcome(ref PacketReader reader)
        {
            Generation = reader.Generation;
            RoomId = reader.Unsigned();
            Rewinds = reader.Unsigned();
            TicksPerSecond = reader.Below(1000);
            Entities = ReadKinds(ref reader);
            Input = new WireKind(ref reader);
            Events = ReadKinds(ref reader);
            if (TicksPerSecond == 0 || Entities.Length < FirstEntity) throw new InvalidDataException("A room's welcome lacks its rate or its own fields.");
        }

        internal byte Generation { get; }

        internal long RoomId { get; }

        internal long Rewinds { get; }

        internal int TicksPerSecond { get; }

        internal WireKind[] Entities { get; }

        internal WireKind Input { get; }

        internal WireKind[] Events { get; }

        private static WireKind[] ReadKinds(ref PacketReader reader)
        {
            var kinds = new WireKind[reader.Count()];
            for (int i = 0; i < kinds.Length; i++) kinds[i] = new WireKind(ref reader);
            return kinds;
        }
    }
}
