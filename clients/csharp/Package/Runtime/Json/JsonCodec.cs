#nullable enable
using System;
using System.Collections.Generic;
using System.ComponentModel;
using System.Globalization;
using System.Numerics;

namespace Sgs.Codecs
{
    /// <summary>
    /// Reads and writes each kind of type in a game's schema, for generated code. A value that is null or missing
    /// is read as zero or empty, so that a client can have a field that its server lacks. Nothing else is coerced.
    /// </summary>
    [EditorBrowsable(EditorBrowsableState.Never)]
    public static class JsonCodec
    {
        private const int MaxDepth = 32;
        private const long MaxSafeInteger = (1L << 53) - 1;
        private const string CaseField = "type";
        private const string WholeSeconds = "yyyy-MM-dd'T'HH:mm:ss";
        private static readonly CultureInfo Invariant = CultureInfo.InvariantCulture;

        // Without this count, writing an object that contains itself would overflow the stack.
        [ThreadStatic]
        private static int writeDepth;

        public static bool ReadBoolean(Json json) => Expect(json, JsonKind.Boolean, "true or false") == Json.True;

        public static sbyte ReadInt8(Json json) => (sbyte)ReadWhole(json, sbyte.MinValue, sbyte.MaxValue);

        public static short ReadInt16(Json json) => (short)ReadWhole(json, short.MinValue, short.MaxValue);

        public static int ReadInt32(Json json) => (int)ReadWhole(json, int.MinValue, int.MaxValue);

        public static long ReadInt64(Json json) => ReadWhole(json, -MaxSafeInteger, MaxSafeInteger);

        public static float ReadFloat32(Json json) =>
            float.TryParse(NumberText(json), NumberStyles.Float, Invariant, out float value) && float.IsFinite(value) ? value : throw MustBe("a number that fits a float");

        public static double ReadFloat64(Json json) =>
            double.TryParse(NumberText(json), NumberStyles.Float, Invariant, out double value) && double.IsFinite(value) ? value : throw MustBe("a finite number");

        public static string ReadString(Json json) => Expect(json, JsonKind.String, "a string").IsNull ? "" : json.Text;

        public static BigInteger ReadBigInteger(Json json) =>
            BigInteger.TryParse(json.IsNull ? "0" : ReadString(json), NumberStyles.AllowLeadingSign, Invariant, out BigInteger value) ? value : throw MustBe("a string of digits");

        public static Guid ReadUuid(Json json)
        {
            if (json.IsNull) return Guid.Empty;
            return Guid.TryParseExact(ReadString(json), "D", out Guid value) ? value : throw MustBe("a UUID in a string");
        }

        /// <summary>Drops what is finer than 100 ns. A time outside the years 1 to 9999 becomes the nearest one inside.</summary>
        public static DateTimeOffset ReadInstant(Json json)
        {
            string text = ReadString(json);
            if (json.IsNull || text.StartsWith('-') || text.StartsWith("0000-", StringComparison.Ordinal)) return DateTimeOffset.MinValue;
            if (text.StartsWith('+')) return DateTimeOffset.MaxValue;
            const int LongestLength = 27;
            string kept = text.Length > LongestLength + 1 ? text.Remove(LongestLength, text.Length - LongestLength - 1) : text;
            return DateTimeOffset.TryParseExact(kept, WholeSeconds + ".FFFFFFF'Z'", Invariant, DateTimeStyles.AssumeUniversal, out DateTimeOffset value)
                ? value
                : throw MustBe("a time such as 2030-01-01T00:00:00Z");
        }

        public static List<T> ReadList<T>(Json json, Func<Json, T> read)
        {
            IReadOnlyList<Json> items = Expect(json, JsonKind.Array, "an array").Items;
            var list = new List<T>(items.Count);
            for (int i = 0; i < items.Count; i++) list.Add(ConvertPart(null, i, items[i], read));
            return list;
        }

        public static Dictionary<string, T> ReadMap<T>(Json json, Func<Json, T> read)
        {
            var map = new Dictionary<string, T>();
            foreach (KeyValuePair<string, Json> field in Expect(json, JsonKind.Object, "an object").Fields) map.Add(field.Key, ConvertPart(field.Key, 0, field.Value, read));
            return map;
        }

        public static T ReadField<T>(Json json, string name, Func<Json, T> read) => ConvertPart(name, 0, Expect(json, JsonKind.Object, "an object")[name], read);

        /// <summary>The name of a union's case.</summary>
        public static string ReadCase(Json json) => ReadField(json, CaseField, ReadString);

        public static Json WriteBoolean(bool value) => value ? Json.True : Json.False;

        public static Json WriteInt8(sbyte value) => WriteInt64(value);

        public static Json WriteInt16(short value) => WriteInt64(value);

        public static Json WriteInt32(int value) => WriteInt64(value);

        public static Json WriteInt64(long value) => value >= -MaxSafeInteger && value <= MaxSafeInteger
            ? new Json(JsonKind.Number, value.ToString(Invariant))
            : throw MustBeWhole(-MaxSafeInteger, MaxSafeInteger);

        // Mono's shortest form, "R", loses the last bit of some numbers. Nine or seventeen digits never do.
        public static Json WriteFloat32(float value) => WriteFinite(value, value.ToString("G9", Invariant));

        public static Json WriteFloat64(double value) => WriteFinite(value, value.ToString("G17", Invariant));

        public static Json WriteString(string value) => Json.Of(Required(value));

        public static Json WriteBigInteger(BigInteger value) => Json.Of(value.ToString(Invariant));

        public static Json WriteUuid(Guid value) => Json.Of(value.ToString("D"));

        public static Json WriteInstant(DateTimeOffset value) => Json.Of(value.UtcDateTime.ToString(WholeSeconds + ".FFFFFFF'Z'", Invariant));

        public static Json WriteList<T>(List<T> list, Func<T, Json> write)
        {
            var items = new List<Json>(Required(list).Count);
            for (int i = 0; i < list.Count; i++) items.Add(WritePart(null, i, list[i], write));
            return new Json(items);
        }

        public static Json WriteMap<T>(Dictionary<string, T> map, Func<T, Json> write)
        {
            var fields = new JsonFields(map);
            foreach (KeyValuePair<string, T> entry in map) fields.Add(entry.Key, entry.Value, write);
            return fields;
        }

        /// <summary>Adds the name of a union's case to the fields of its record.</summary>
        public static Json WriteCase(string name, Json body)
        {
            var fields = new JsonFields { { CaseField, Json.Of(name) } };
            foreach (KeyValuePair<string, Json> field in body.Fields) fields.Add(field.Key, field.Value);
            return fields;
        }

        /// <summary>Throws, for a value that is none of an enum's constants or a union's cases.</summary>
        public static Json RefuseChoice(object? value) => throw new JsonMismatchException($"is {Required(value)}, which the game's API does not have");

        internal static T Required<T>(T? value) where T : class => value ?? throw new JsonMismatchException("is null, and the game requires a value");

        internal static Json WritePart<T>(string? name, int place, T value, Func<T, Json> write)
        {
            if (writeDepth == MaxDepth) throw new JsonMismatchException($"is nested over {MaxDepth} deep, or contains itself");
            writeDepth++;
            try
            {
                return ConvertPart(name, place, value, write);
            }
            finally
            {
                writeDepth--;
            }
        }

        private static TTo ConvertPart<TFrom, TTo>(string? name, int place, TFrom value, Func<TFrom, TTo> convert)
        {
            try
            {
                return convert(value);
            }
            catch (JsonMismatchException mismatch)
            {
                mismatch.AddOuterStep(name, place);
                throw;
            }
        }

        private static long ReadWhole(Json json, long least, long most)
        {
            if (long.TryParse(NumberText(json), NumberStyles.Float, Invariant, out long value) && value >= least && value <= most) return value;
            throw MustBeWhole(least, most);
        }

        private static string NumberText(Json json) => Expect(json, JsonKind.Number, "a number").IsNull ? "0" : json.Text;

        private static Json WriteFinite(double value, string text) => double.IsFinite(value) ? new Json(JsonKind.Number, text) : throw MustBe("a finite number");

        private static Json Expect(Json json, JsonKind kind, string description) => json.IsNull || json.Kind == kind ? json : throw MustBe(description);

        private static JsonMismatchException MustBeWhole(long least, long most) => MustBe(FormattableString.Invariant($"a whole number from {least} to {most}"));

        private static JsonMismatchException MustBe(string description) => new JsonMismatchException($"must be {description}");
    }
}
