#nullable enable
using System;
using System.Collections.Generic;
using System.ComponentModel;
using System.Globalization;
using System.Text;

namespace Sgs.Codecs
{
    internal enum JsonKind { Null, Boolean, Number, String, Array, Object }

    /// <summary>An immutable JSON value, which is what generated codecs read and write.</summary>
    [EditorBrowsable(EditorBrowsableState.Never)]
    public sealed class Json
    {
        public static readonly Json Null = new Json(JsonKind.Null, "null");
        internal static readonly Json True = new Json(JsonKind.Boolean, "true");
        internal static readonly Json False = new Json(JsonKind.Boolean, "false");

        private static readonly UTF8Encoding StrictUtf8 = new UTF8Encoding(false, true);
        private static readonly Dictionary<string, Json> NoFields = new Dictionary<string, Json>();

        // This is a string, a list of items or a dictionary of fields, according to the kind.
        private readonly object content;

        internal Json(JsonKind kind, string text)
        {
            Kind = kind;
            content = text;
        }

        internal Json(List<Json> items)
        {
            Kind = JsonKind.Array;
            content = items;
        }

        internal Json(Dictionary<string, Json> fields)
        {
            Kind = JsonKind.Object;
            content = fields;
        }

        public bool IsNull => Kind == JsonKind.Null;

        internal JsonKind Kind { get; }

        /// <summary>The value of a string, or the literal of another scalar. A number is kept as text, so none is rounded on the way.</summary>
        internal string Text => content as string ?? "";

        /// <summary>The items of an array. Other values have none.</summary>
        internal IReadOnlyList<Json> Items => content as IReadOnlyList<Json> ?? Array.Empty<Json>();

        /// <summary>The fields of an object. Other values have none.</summary>
        internal IReadOnlyDictionary<string, Json> Fields => content as Dictionary<string, Json> ?? NoFields;

        /// <summary>A field, or <see cref="Null"/> if there is no such field.</summary>
        internal Json this[string name] => Fields.TryGetValue(name, out Json? value) ? value : Null;

        public static Json Of(string text) => new Json(JsonKind.String, text);

        /// <exception cref="FormatException">The text is not exactly one JSON value.</exception>
        internal static Json Parse(string text) => JsonParser.Parse(text);

        /// <exception cref="FormatException">The bytes are not exactly one JSON value in UTF-8.</exception>
        internal static Json Parse(ReadOnlySpan<byte> utf8)
        {
            try
            {
                return Parse(StrictUtf8.GetString(utf8));
            }
            catch (DecoderFallbackException e)
            {
                throw new FormatException("The JSON is not in UTF-8.", e);
            }
        }

        /// <summary>The value as JSON text, with no white space.</summary>
        public override string ToString() => AppendTo(new StringBuilder()).ToString();

        /// <summary>Whether two values are the same, whatever the order of their fields. Numbers are compared as text.</summary>
        internal bool IsSameAs(Json other)
        {
            if (Kind != other.Kind || Text != other.Text || Items.Count != other.Items.Count || Fields.Count != other.Fields.Count) return false;
            for (int i = 0; i < Items.Count; i++)
            {
                if (!Items[i].IsSameAs(other.Items[i])) return false;
            }
            foreach (KeyValuePair<string, Json> field in Fields)
            {
                if (!other.Fields.TryGetValue(field.Key, out Json? value) || !field.Value.IsSameAs(value)) return false;
            }
            return true;
        }

        private static StringBuilder AppendString(StringBuilder text, string value)
        {
            text.Append('"');
            for (int i = 0; i < value.Length; i++)
            {
                char c = value[i];
                if (c == '"' || c == '\\') text.Append('\\').Append(c);
                else if (char.IsSurrogatePair(value, i)) text.Append(c).Append(value[++i]);
                // UTF-8 cannot hold half of a surrogate pair, and an escape can.
                else if (c < ' ' || char.IsSurrogate(c)) text.Append("\\u").Append(((int)c).ToString("x4", CultureInfo.InvariantCulture));
                else text.Append(c);
            }
            return text.Append('"');
        }

        private StringBuilder AppendTo(StringBuilder text)
        {
            string separator = "";
            switch (Kind)
            {
                case JsonKind.String:
                    return AppendString(text, Text);
                case JsonKind.Array:
                    text.Append('[');
                    foreach (Json item in Items)
                    {
                        item.AppendTo(text.Append(separator));
                        separator = ",";
                    }
                    return text.Append(']');
                case JsonKind.Object:
                    text.Append('{');
                    foreach (KeyValuePair<string, Json> field in Fields)
                    {
                        field.Value.AppendTo(AppendString(text.Append(separator), field.Key).Append(':'));
                        separator = ",";
                    }
                    return text.Append('}');
                default:
                    return text.Append(Text);
            }
        }
    }
}
