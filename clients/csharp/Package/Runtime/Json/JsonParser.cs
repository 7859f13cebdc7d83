#nullable enable
using System;
using System.Collections.Generic;
using System.Globalization;
using System.Text;

namespace Sgs.Codecs
{
    /// <summary>Reads the JSON of RFC 8259 and nothing more. It also refuses an object that has a name twice.</summary>
    internal sealed class JsonParser
    {
        // The server nests a value 32 deep, and a message adds a few levels.
        private const int MaxDepth = 64;

        private readonly string text;
        private int position;

        private JsonParser(string text) => this.text = text;

        // The character 0 may stand for the end, because JSON allows it nowhere.
        private char Next => position < text.Length ? text[position] : '\0';

        internal static Json Parse(string text)
        {
            var parser = new JsonParser(text);
            Json value = parser.ReadValue(0);
            parser.SkipSpace();
            return parser.position == text.Length ? value : throw parser.Expected("the end");
        }

        private Json ReadValue(int depth)
        {
            SkipSpace();
            if ((Next == '{' || Next == '[') && depth == MaxDepth) throw Expected($"at most {MaxDepth} levels of nesting");
            return Next switch
            {
                '{' => ReadObject(depth + 1),
                '[' => ReadArray(depth + 1),
                '"' => Json.Of(ReadString()),
                't' => ReadWord(Json.True),
                'f' => ReadWord(Json.False),
                'n' => ReadWord(Json.Null),
                _ => ReadNumber(),
            };
        }

        private Json ReadObject(int depth)
        {
            var fields = new Dictionary<string, Json>();
            Require('{');
            if (TakeToken('}')) return new Json(fields);
            do
            {
                string name = ReadString();
                if (fields.ContainsKey(name)) throw Expected("a name that the object does not have yet");
                Require(':');
                fields.Add(name, ReadValue(depth));
            }
            while (TakeToken(','));
            Require('}');
            return new Json(fields);
        }

        private Json ReadArray(int depth)
        {
            var items = new List<Json>();
            Require('[');
            if (TakeToken(']')) return new Json(items);
            do items.Add(ReadValue(depth));
            while (TakeToken(','));
            Require(']');
            return new Json(items);
        }

        private string ReadString()
        {
            Require('"');
            StringBuilder? unescaped = null;
            for (int start = position; ; start = position)
            {
                while (Next >= ' ' && Next != '"' && Next != '\\') position++;
                int length = position - start;
                if (Take('"')) return unescaped?.Append(text, start, length).ToString() ?? text.Substring(start, length);
                if (!Take('\\')) throw Expected("the rest of a string");
                (unescaped ??= new StringBuilder()).Append(text, start, length).Append(ReadEscape());
            }
        }

        private char ReadEscape()
        {
            if (Take('u'))
            {
                for (int i = 0; i < 4; i++, position++)
                {
                    if (!Uri.IsHexDigit(Next)) throw Expected("a hexadecimal digit");
                }
                return (char)int.Parse(text.AsSpan(position - 4, 4), NumberStyles.AllowHexSpecifier, CultureInfo.InvariantCulture);
            }
            int place = "\"\\/bfnrt".IndexOf(Next);
            if (place < 0) throw Expected("an escape");
            position++;
            return "\"\\/\b\f\n\r\t"[place];
        }

        private Json ReadWord(Json word)
        {
            foreach (char letter in word.Text)
            {
                if (!Take(letter)) throw Expected(word.Text);
            }
            return word;
        }

        private Json ReadNumber()
        {
            int start = position;
            Take('-');
            if (!Take('0')) RequireDigits(position == start ? "a value" : "a digit");
            if (Take('.')) RequireDigits("a digit");
            if (Take('e') || Take('E'))
            {
                if (!Take('+')) Take('-');
                RequireDigits("a digit");
            }
            return new Json(JsonKind.Number, text.Substring(start, position - start));
        }

        private void RequireDigits(string expectation)
        {
            int start = position;
            while (Next >= '0' && Next <= '9') position++;
            if (position == start) throw Expected(expectation);
        }

        private void Require(char token)
        {
            if (!TakeToken(token)) throw Expected($"'{token}'");
        }

        private bool TakeToken(char token)
        {
            SkipSpace();
            return Take(token);
        }

        private bool Take(char c)
        {
            if (Next != c) return false;
            position++;
            return true;
        }

        private void SkipSpace()
        {
            while (Next == ' ' || Next == '\t' || Next == '\n' || Next == '\r') position++;
        }

        private FormatException Expected(string what) => new FormatException($"The JSON should have {what} after {position} characters.");
    }
}
