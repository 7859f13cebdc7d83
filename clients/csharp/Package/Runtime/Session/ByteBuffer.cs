#nullable enable
using System;

namespace Sgs
{
    /// <summary>Bytes that are added at the end and taken from the front. It grows as needed, so its owner sets the limit.</summary>
    internal sealed class ByteBuffer
    {
        private byte[] array = new byte[1024];
        private int start;

        internal int Count { get; private set; }

        /// <summary>The content, which is valid until something is added.</summary>
        internal Span<byte> Bytes => array.AsSpan(start, Count);

        internal void Add(ReadOnlySpan<byte> bytes) => bytes.CopyTo(Extend(bytes.Length));

        internal void Add(byte value) => Extend(1)[0] = value;

        /// <summary>Adds bytes for the caller to fill in.</summary>
        internal Span<byte> Extend(int length)
        {
            if (start + Count + length > array.Length)
            {
                // Leaving half of the array free keeps the cost of moving bytes in proportion to those added.
                byte[] next = 2 * (Count + length) > array.Length ? new byte[2 * (Count + length)] : array;
                Bytes.CopyTo(next);
                array = next;
                start = 0;
            }
            Count += length;
            return array.AsSpan(start + Count - length, length);
        }

        /// <summary>Drops bytes from the end, so that this many are left.</summary>
        internal void Truncate(int count) => Count = count;

        internal void Skip(int length)
        {
            Count -= length;
            start = Count == 0 ? 0 : start + length;
        }

        internal int MoveTo(Span<byte> into)
        {
            int length = Math.Min(Count, into.Length);
            Bytes.Slice(0, length).CopyTo(into);
            Skip(length);
            return length;
        }

        internal void Clear() => Skip(Count);
    }
}
