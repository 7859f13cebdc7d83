using System;
using System.Globalization;
using System.Text;
using Sgs.Codecs;

namespace Sgs.Tests
{
    internal static class JsonTests
    {
        public static void SpacesAndEscapesAreRead() => Check.Equal(
            "{\"a\":[1,-0.5e+3,true,false,null,{},[]],\"b\":\"é/\\\"\\\\\\u0008\\u000c\\u000a\\u000d\\u0009x\"}",
            Json.Parse(" {\"a\" :[1 ,-0.5e+3,\ttrue,false,null,{ },[ ]],\r\n\"b\":\"\\u00E9\\/\\\"\\\\\\b\\f\\n\\r\\tx\"} ").ToString());

        public static void WhatIsNotJsonIsRefused()
        {
            string[] texts =
            {
                "", " ", "{", "[1,]", "[,1]", "{\"a\":1,}", "{a:1}", "{\"a\" 1}", "{\"a\":1,\"a\":1}", "1 2", "01", "-", "+1", "1.", ".5", "1e", "NaN", "tru",
                "nul", "'a'", "\"a", "\"a\\", "\"\n\"", "\"\\x\"", "\"\\u12\"", "\"\\u12g4\"", "1\0", "\ufeff1", "/**/1", "٣",
            };
            foreach (string text in texts) Check.Throws<FormatException>(() => Json.Parse(text));
            Check.Throws<FormatException>(() => Json.Parse(new byte[] { 0x22, 0xc3, 0x22 }));
        }

        public static void NestingIsBounded()
        {
            static string Nested(int depth) => new string('[', depth) + new string(']', depth);
            Check.Equal(Nested(64), Json.Parse(Nested(64)).ToString());
            Check.Contains("64 levels", Check.Throws<FormatException>(() => Json.Parse(Nested(65))).Message);
        }

        public static void AnyStringSurvivesUtf8EvenWithHalvesOfSurrogatePairs()
        {
            const string Alphabet = "a\"\\\0\u001f\u007fé\u2028\ud83d\ude00\uffff";
            var random = new Random(1);
            for (int i = 0; i < 2000; i++)
            {
                var text = new StringBuilder();
                while (random.Next(6) > 0) text.Append(Alphabet[random.Next(Alphabet.Length)]);
                Check.Equal(text.ToString(), Json.Parse(Encoding.UTF8.GetBytes(Json.Of(text.ToString()).ToString())).Text);
            }
        }

        public static void DamagedTextIsReadOrRefusedAndNeverCrashes()
        {
            const string Whole = "{\"a\":[1.5e-3,\"\\u00e9\\n\",{\"b\":null}],\"c\":true}";
            var random = new Random(2);
            for (int i = 0; i < 2000; i++)
            {
                string text = Whole.Remove(random.Next(Whole.Length), 1).Insert(random.Next(Whole.Length), Whole[random.Next(Whole.Length)].ToString());
                try
                {
                    Json read = Json.Parse(text.Substring(0, i % 2 == 0 ? text.Length : random.Next(text.Length)));
                    Check.True(read.IsSameAs(Json.Parse(read.ToString())), text);
                }
                catch (FormatException e)
                {
                    Check.Contains("The JSON should have", e.Message);
                }
            }
        }

        public static void NumbersAndTimesKeepEveryBitInAnyCulture()
        {
            CultureInfo before = CultureInfo.CurrentCulture;
            var odd = (CultureInfo)CultureInfo.InvariantCulture.Clone();
            (odd.NumberFormat.NumberDecimalSeparator, odd.NumberFormat.NegativeSign, odd.DateTimeFormat.TimeSeparator) = (",", "~", ".");
            CultureInfo.CurrentCulture = odd;
            try
            {
                static Json Sent(Json json) => Json.Parse(json.ToString());
                var random = new Random(3);
                byte[] bits = new byte[8];
                for (int i = 0; i < 2000; i++)
                {
                    random.NextBytes(bits);
                    (float single, double dual, long whole) = (BitConverter.ToSingle(bits, 0), BitConverter.ToDouble(bits, 0), BitConverter.ToInt64(bits, 0));
                    var time = new DateTimeOffset((whole & long.MaxValue) % DateTimeOffset.MaxValue.Ticks, TimeSpan.Zero);
                    if (float.IsFinite(single)) Check.Equal(single, JsonCodec.ReadFloat32(Sent(JsonCodec.WriteFloat32(single))));
                    if (double.IsFinite(dual)) Check.Equal(dual, JsonCodec.ReadFloat64(Sent(JsonCodec.WriteFloat64(dual))));
                    Check.Equal(whole >> 11, JsonCodec.ReadInt64(Sent(JsonCodec.WriteInt64(whole >> 11))));
                    Check.Equal(whole, JsonCodec.ReadBigInteger(Sent(JsonCodec.WriteBigInteger(whole))));
                    Check.Equal(time, JsonCodec.ReadInstant(Sent(JsonCodec.WriteInstant(time))));
                }
            }
            finally
            {
                CultureInfo.CurrentCulture = before;
            }
        }

        public static void NothingIsCoerced()
        {
            Check.Equal(2, JsonCodec.ReadInt32(Json.Parse("2.0")));
            Check.Equal(-128, JsonCodec.ReadInt8(Json.Parse("-128")));
            foreach (string text in new[] { "1.5", "\"1\"", "true", "128", "-129", "1e999" }) Check.Throws<FormatException>(() => JsonCodec.ReadInt8(Json.Parse(text)));
            Check.Throws<FormatException>(() => JsonCodec.ReadInt64(Json.Parse("9007199254740992")));
            Check.Throws<FormatException>(() => JsonCodec.ReadFloat32(Json.Parse("1e39")));
            Check.Throws<FormatException>(() => JsonCodec.ReadString(Json.Parse("1")));
            Check.Throws<FormatException>(() => JsonCodec.ReadInstant(Json.Of("2030-01-01")));
        }
    }
}
