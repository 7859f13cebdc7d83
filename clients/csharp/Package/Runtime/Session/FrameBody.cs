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

        /// <summary>Reads Java's modified UTF-8, in which the server sends every string.</summary>
        internal string String()
        {
            var bytes = new FrameBody(Field());
            var text = new StringBuilder();
            while (!bytes.Rest.IsEmpty)
            {
                int unit = bytes.Take(1).At(0);
                int more = unit >= 0xe0 ? 2 : unit >= 0xc0 ? 1 : 0;
                if (more > 0) unit &= 0x3f >> more;
                for (; more > 0; more--) unit = (unit << 6) | (bytes.Take(1).At(0) & 0x3f);
                text.Append((char)unit);
            }
            return text.ToString();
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
