#nullable enable
using System;
using System.Buffers.Binary;

namespace Sgs
{
    internal enum WireType
    {
        Boolean,
        Integer,
        Float,
        Double,
        Fixed,
        Enum,
        Text,
    }

    /// <summary>The value of a field. A boolean is 0 or 1, and an enum is 0 for null or else counts its constants from 1.</summary>
    internal struct WireValue
    {
        internal double Number;
        internal string? Text;
    }

    /// <summary>A field as the server's welcome describes it.</summary>
    internal sealed class WireField
    {
        private readonly double min;
        private readonly double max;
        private readonly double period;

        internal WireField(ref PacketReader reader)
        {
            Name = reader.Text();
            Type = (WireType)reader.Below((int)WireType.Text + 1);
            if (Type is WireType.Integer or WireType.Float or WireType.Double)
            {
                min = reader.Double();
                max = reader.Double();
            }
            else if (Type == WireType.Fixed)
            {
                StepsPerUnit = reader.Double();
                period = reader.Double();
                IsInterpolated = reader.Byte() != 0;
            }
            else if (Type == WireType.Enum)
            {
                Constants = new string[reader.Count()];
                for (int i = 0; i < Constants.Length; i++) Constants[i] = reader.Text();
            }
        }

        internal string Name { get; }

        internal WireType Type { get; }

        internal double StepsPerUnit { get; } = 1;

        internal bool IsInterpolated { get; }

        internal string[] Constants { get; } = Array.Empty<string>();

        /// <summary>Returns to - from, the short way round if the field wraps.</summary>
        internal double Difference(double from, double to) => to - from - (period == 0 ? 0 : period * Math.Floor((to - from) / period + 0.5));

        /// <summary>Reads this field of an event.</summary>
        internal WireValue Read(ref PacketReader reader) => Type == WireType.Text ? new WireValue { Text = reader.Text() } : new WireValue
        {
            Number = Type switch
            {
                WireType.Boolean => reader.Below(2),
                WireType.Integer => reader.Signed(),
                WireType.Float => (double)reader.Float(),
                WireType.Enum => reader.Below(Constants.Length + 1),
                _ => reader.Double(),
            },
        };

        /// <summary>Returns this field of an input as the server will read it, and throws if the server would end the session for it.</summary>
        internal double Check(string kind, double given)
        {
            if (Type == WireType.Boolean) return given == 0 ? 0 : 1;
            if (Type == WireType.Enum) return given >= 0 ? given : throw Refusal(kind, $"must be one of {string.Join(", ", Constants)}");
            double number = Type == WireType.Float ? (float)given : given;
            bool isWhole = Type == WireType.Integer;
            if (number >= min && number <= max && (!isWhole || number == Math.Floor(number))) return number;
            throw Refusal(kind, $"is {given}, and must be a {(isWhole ? "whole " : "")}number from {min} to {max}");
        }

        /// <summary>Writes this field of an input.</summary>
        internal void Write(ByteBuffer packet, double number)
        {
            if (Type is WireType.Boolean or WireType.Enum) packet.AddUnsigned((long)number);
            else if (Type == WireType.Integer) packet.AddSigned((long)number);
            else if (Type == WireType.Float) BinaryPrimitives.WriteInt32BigEndian(packet.Extend(4), BitConverter.SingleToInt32Bits((float)number));
            else BinaryPrimitives.WriteInt64BigEndian(packet.Extend(8), BitConverter.DoubleToInt64Bits(number));
        }

        private ArgumentOutOfRangeException Refusal(string kind, string problem) => new ArgumentOutOfRangeException(null, $"{kind}.{Name} {problem}.");
    }

    internal static class Varints
    {
        internal static void AddUnsigned(this ByteBuffer packet, long value)
        {
            for (; value >= 0x80; value >>= 7) packet.Add((byte)(0x80 | (value & 0x7f)));
            packet.Add((byte)value);
        }

        internal static void AddSigned(this ByteBuffer packet, long value) => packet.AddUnsigned((value << 1) ^ (value >> 63));
    }
}
