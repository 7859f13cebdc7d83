#nullable enable
using System;
using System.Buffers.Binary;
using System.IO;
using System.Text;

namespace Sgs
{
    internal enum PacketType : byte
    {
        Hello = 1,
        Input = 2,
        Welcome = 3,
        State = 4,
        Events = 5,
        Left = 6,
        Unreachable = 7,
    }

    /// <summary>Reads one packet of a room, as docs/reference/rooms-protocol.md specifies. It throws InvalidDataException for one that is malformed.</summary>
    internal ref struct PacketReader
    {
        private ReadOnlySpan<byte> rest;

        internal PacketReader(ReadOnlySpan<byte> packet) : this()
        {
            rest = packet;
            Type = (PacketType)Byte();
            Generation = Byte();
        }

        internal PacketType Type { get; }

        internal byte Generation { get; }

        internal bool HasMore => !rest.IsEmpty;

        internal byte Byte() => Take(1).At(0);

        internal long Unsigned()
        {
            long value = 0;
            for (int shift = 0; shift <= 49; shift += 7)
            {
                byte next = Byte();
                value |= (long)(next & 0x7f) << shift;
                if (next < 0x80 && value < 1L << 53) return value;
            }
            throw new InvalidDataException("A number in a room's packet is too large.");
        }

        internal int Below(int limit)
        {
            long value = Unsigned();
            return value < limit ? (int)value : throw new InvalidDataException($"A room's packet has {value} where a number below {limit} belongs.");
        }

        /// <summary>Reads the count of a list, whose items each take at least a byte.</summary>
        internal int Count() => Below(rest.Length);

        internal long Signed()
        {
            long zigzag = Unsigned();
            return (zigzag >> 1) ^ -(zigzag & 1);
        }

        internal float Float() => BitConverter.Int32BitsToSingle(BinaryPrimitives.ReadInt32BigEndian(Take(4)));

        internal double Double() => BitConverter.Int64BitsToDouble(BinaryPrimitives.ReadInt64BigEndian(Take(8)));

        internal string Text()
        {
            ReadOnlySpan<byte> bytes = Take(Unsigned());
            return bytes.IsEmpty ? "" : Encoding.UTF8.GetString(bytes);
        }

        private ReadOnlySpan<byte> Take(long length)
        {
            if (length > rest.Length) throw new InvalidDataException("A room's packet ends in the middle of a field.");
            ReadOnlySpan<byte> taken = rest.Slice(0, (int)length);
            rest = rest.Slice((int)length);
            return taken;
        }
    }
}
