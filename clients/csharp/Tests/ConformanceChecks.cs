using System;
using System.Collections;
using System.Collections.Concurrent;
using System.Collections.Generic;
using System.Globalization;
using System.IO;
using System.Linq;
using System.Threading;
using Sgs.Codecs;

namespace Sgs.Tests
{
    /// <summary>The adapter that conformance/README.md specifies: commands come on standard input, and events go out.</summary>
    internal static class ConformanceChecks
    {
        private static readonly StreamWriter Output = new StreamWriter(Console.OpenStandardOutput()) { AutoFlush = true };

        public static void Adapter()
        {
            using var commands = new BlockingCollection<string>();
            new Thread(() =>
            {
                for (string? line; (line = Console.ReadLine()) != null;) commands.Add(line);
                commands.CompleteAdding();
            }).Start();

            ConformanceProgram? program = null;
            while (!commands.IsCompleted)
            {
                // This is the game's frame loop, with a frame for each millisecond.
                if (commands.TryTake(out string? line, 1)) Run(Json.Parse(line).Items, ref program);
                program?.Poll();
            }
        }

        private static void Run(IReadOnlyList<Json> command, ref ConformanceProgram? program)
        {
            try
            {
                if (command[0].Text == "start") program = new ConformanceProgram(command[1]);
                else program!.Run(command[0].Text, command.Skip(1).ToArray());
                Print("done");
            }
            catch (Exception e)
            {
                Print("threw", e.ToString());
            }
        }

        internal static void Print(params object?[] line) => Output.WriteLine(ToJson(line));

        private static Json ToJson(object? value) => value switch
        {
            null => Json.Null,
            Json json => json,
            string text => Json.Of(text),
            bool truth => JsonCodec.WriteBoolean(truth),
            byte[] payload => Json.Of(new string(payload.Select(each => (char)each).ToArray())),
            Dictionary<string, object?> fields => new Json(fields.ToDictionary(field => field.Key, field => ToJson(field.Value))),
            IEnumerable items => new Json(items.Cast<object>().Select(ToJson).ToList()),
            _ => JsonCodec.WriteFloat64(Convert.ToDouble(value, CultureInfo.InvariantCulture)),
        };
    }
}
