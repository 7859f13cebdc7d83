#nullable enable
using System;
using System.Buffers.Binary;
using System.IO;
using System.Text;

namespace Sgs
{
    /// <summary>Reads the fields of one frame. It throws InvalidDataException for one that is malformed.</summary>
    internal ref struct FrameBody
    {
        internal FrameBody(ReadOnlySpan<byte> bytes) => Rest = bytes;

        internal ReadOnlySpan<byte> Rest { get; private set; }

        internal uint UInt32() => BinaryPrimitives.ReadUInt32BigEndian(Take(4));

        internal long Int64() => BinaryPrimitives.ReadInt64BigEndian(Take(8));

        /// <summary>Reads bytes that follow their 16-bit length.</summary>
        internal ReadOnlySpan<byte> Field() => Take(BinaryPrimitives.ReadUInt16BigEndian(Take(2)));

        /// <summary>Reads plain UTF-8, or Java's modified form, which Encoding.UTF8 would refuse.</summary>
        internal string String()
        {
            var bytes = new FrameBody(Field());
            var text = new StringBuilder();
            while (!bytes.Rest.IsEmpty)
            {
                int point = bytes.CodePoint();
                if (point > char.MaxValue) text.Append(char.ConvertFromUtf32(point));
                else text.Append((char)point);
            }
            return text.ToString();
        }

        private static InvalidDataException NotUtf8() => new InvalidDataException("A string is neither UTF-8 nor modified UTF-8.");

        private int CodePoint()
        {
            int lead = Take(1).At(0);
            if (lead < 0x80) return lead;
            if (lead is < 0xc0 or >= 0xf8) throw NotUtf8();
            int following = lead < 0xe0 ? 1 : lead < 0xf0 ? 2 : 3;
            int point = lead & (0x3f >> following);
            for (int i = 0; i < following; i++)
            {
                int next = Take(1).At(0);
                point = (next & 0xc0) == 0x80 ? (point << 6) | (next & 0x3f) : throw NotUtf8();
            }
            return following == 3 && (point < 0x10000 || point > 0x10ffff) ? throw NotUtf8() : point;
        }

        private ReadOnlySpan<byte> Take(int length)
        {
            if (length > Rest.Length) throw new InvalidDataException("A frame ends in the middle of a field.");
            ReadOnlySpan<byte> taken = Rest.Slice(0, length);
            Rest = Rest.Slice(length);
            return taken;
        }
    }
}
