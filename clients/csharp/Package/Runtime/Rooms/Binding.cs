#nullable enable
using System;
using Sgs.Codecs;

namespace Sgs
{
    /// <summary>
    /// Matches the fields of a generated class to the server's by name. A field that either side lacks, or that is
    /// text or an enum on only one side, is passed over. Fields are numbered as the server numbers them.
    /// </summary>
    internal sealed class Binding<T>
    {
        private readonly RoomField<T>?[] fields;

        // For each enum, this has the generated class's place for each of the server's constants, or -1.
        private readonly int[][] places;

        internal Binding(RoomKind<T> kind, WireKind wire)
        {
            Wire = wire;
            fields = Array.ConvertAll(wire.Fields, theirs => Array.Find(kind.Fields, ours =>
                ours.Name == theirs.Name && (ours.SetText != null) == (theirs.Type == WireType.Text) && (ours.Constants != null) == (theirs.Type == WireType.Enum)));
            places = new int[fields.Length][];
            for (int i = 0; i < fields.Length; i++)
            {
                string[] ours = fields[i]?.Constants ?? Array.Empty<string>();
                places[i] = Array.ConvertAll(wire.Fields[i].Constants, constant => Array.IndexOf(ours, constant));
            }
        }

        internal WireKind Wire { get; }

        internal bool CanGetAndSet(int field) => fields[field]?.Get != null && fields[field]?.Set != null;

        /// <summary>Returns a field as the server numbers it: 0 if this build lacks the field, and -1 for a constant that the server lacks.</summary>
        internal double Get(T source, int field)
        {
            RoomField<T>? ours = fields[field];
            if (ours?.Get == null) return 0;
            double number = ours.Get(source);
            if (ours.Constants == null) return number;
            if (number < 0) return 0;
            for (int i = 0; i < places[field].Length; i++)
            {
                if (places[field][i] == number) return i + 1;
            }
            return -1;
        }

        internal void Set(T target, int field, double number)
        {
            RoomField<T>? ours = fields[field];
            if (ours?.Constants != null) number = number >= 1 && number <= places[field].Length ? places[field][(int)number - 1] : -1;
            ours?.Set?.Invoke(target, number);
        }

        internal void SetAll(T target, WireValue[] values)
        {
            for (int i = 0; i < fields.Length; i++)
            {
                if (Wire.Fields[i].Type == WireType.Text) fields[i]?.SetText?.Invoke(target, values[i].Text ?? "");
                else Set(target, i, values[i].Number / Wire.Fields[i].StepsPerUnit);
            }
        }
    }
}
