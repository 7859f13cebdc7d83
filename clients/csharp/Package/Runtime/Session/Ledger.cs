#nullable enable
using System;
using System.Buffers.Binary;
using System.IO;

namespace Sgs
{
    /// <summary>How far a resumable session has come in each direction, which is all that it takes to resume it.</summary>
    internal sealed class Ledger
    {
        private long handled;
        private long kept;

        internal byte[] Key { get; set; } = Array.Empty<byte>();

        internal long Position { get; set; }

        internal int ReceivedSince { get; set; }

        /// <summary>The reliable frames that the server has not handled, end to end.</summary>
        internal ByteBuffer Unhandled { get; } = new ByteBuffer();

        internal void Keep(ReadOnlySpan<byte> frame)
        {
            Unhandled.Add(frame);
            kept++;
        }

        internal void HandledThrough(long count)
        {
            if (count < handled || count > kept) throw new InvalidDataException($"It cannot have handled {count} messages.");
            for (; handled < count; handled++) Unhandled.Skip(2 + BinaryPrimitives.ReadUInt16BigEndian(Unhandled.Bytes));
        }

        internal byte[] ResumeFrame()
        {
            var body = new ByteBuffer();
            body.Add(Frames.ResumeVersion);
            BinaryPrimitives.WriteInt64BigEndian(body.Extend(8), Position);
            BinaryPrimitives.WriteInt32BigEndian(body.Extend(4), ReceivedSince);
            BinaryPrimitives.WriteInt64BigEndian(body.Extend(8), handled);
            return Frames.Build(new ByteBuffer(), Opcode.Resume, body.Bytes, Key).ToArray();
        }
    }
}
