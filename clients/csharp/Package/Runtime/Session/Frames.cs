#nullable enable
using System;
using System.Buffers.Binary;

namespace Sgs
{
    internal enum Opcode : byte
    {
        Login = 0x10,
        LoginAccepted = 0x11,
        LoginRefused = 0x12,
        LoginRedirect = 0x13,
        ResumableAccepted = 0x1b,
        Resume = 0x20,
        Resumed = 0x21,
        ResumeRefused = 0x22,
        Progress = 0x23,
        Acknowledge = 0x24,
        Ping = 0x25,
        Nodes = 0x26,
        Move = 0x27,
        Message = 0x30,
        UnreliableMessage = 0x31,
        Logout = 0x40,
        LoggedOut = 0x41,
        Disconnected = 0x42,
        Joined = 0x50,
        Left = 0x51,
        ChannelMessage = 0x52,
        UnreliableChannelMessage = 0x53,
        Room = 0x60,
    }

    /// <summary>Writes the binary protocol's frames: a 16-bit length, an opcode and a body.</summary>
    internal static class Frames
    {
        // A request to resume has no feature byte, so it announces FeaturePaths by this version.
        internal const byte ResumeVersion = 4;
        internal const int HeaderBytes = 3;
        private const byte Version = 5;
        private const int MaxBodyBytes = 0xffff - 1;
        private const byte FeatureDisconnectReason = 1;
        private const byte FeatureResume = 2;
        private const byte FeaturePaths = 4;

        /// <summary>Makes a frame whose body has two parts. It is valid until the buffer is used again.</summary>
        internal static ReadOnlySpan<byte> Build(ByteBuffer buffer, Opcode opcode, ReadOnlySpan<byte> first, ReadOnlySpan<byte> second = default)
        {
            int length = first.Length + second.Length;
            if (length > MaxBodyBytes) throw new ArgumentException($"{length} bytes do not fit a frame, which holds {MaxBodyBytes}. Send less at a time.");
            buffer.Clear();
            BinaryPrimitives.WriteUInt16BigEndian(buffer.Extend(2), (ushort)(length + 1));
            buffer.Add((byte)opcode);
            buffer.Add(first);
            buffer.Add(second);
            return buffer.Bytes;
        }

        internal static byte[] Login(string name, string password, bool resumable)
        {
            var body = new ByteBuffer();
            body.Add(Version);
            AddString(body, name);
            AddString(body, password);
            body.Add((byte)(FeatureDisconnectReason | FeaturePaths | (resumable ? FeatureResume : 0)));
            return Build(new ByteBuffer(), Opcode.Login, body.Bytes).ToArray();
        }

        /// <summary>Adds a length and Java's modified UTF-8, which has each UTF-16 unit on its own and no zero byte.</summary>
        private static void AddString(ByteBuffer body, string text)
        {
            int start = body.Count;
            body.Extend(2);
            foreach (char unit in text)
            {
                if (unit > 0 && unit < 0x80)
                {
                    body.Add((byte)unit);
                    continue;
                }
                if (unit >= 0x800) body.Add((byte)(0xe0 | (unit >> 12)));
                body.Add((byte)((unit < 0x800 ? 0xc0 : 0x80) | ((unit >> 6) & 0x3f)));
                body.Add((byte)(0x80 | (unit & 0x3f)));
            }
            BinaryPrimitives.WriteUInt16BigEndian(body.Bytes.Slice(start), (ushort)(body.Count - start - 2));
        }
    }
}
