using System;
using System.Diagnostics;
using System.Threading;
using System.Threading.Tasks;

namespace Sgs.Tests
{
    /// <summary>What the checks against a real server share. The Maven test that runs the server gives its addresses in the environment.</summary>
    internal static class Live
    {
        internal static string Setting(string name) =>
            Environment.GetEnvironmentVariable(name) ?? throw new Exception($"{name} is not set. Run this check from Maven.");

        /// <summary>Runs a game's frame loop until something holds.</summary>
        internal static void Until(this Client client, Func<bool> condition, string expectation)
        {
            for (var waited = Stopwatch.StartNew(); !condition(); Thread.Sleep(1))
            {
                Check.True(waited.Elapsed < TimeSpan.FromSeconds(90), expectation);
                client.Poll();
            }
        }

        internal static void Finish(this Client client, Task task)
        {
            client.Until(() => task.IsCompleted, "the task to end");
            task.GetAwaiter().GetResult();
        }

        internal static T Finish<T>(this Client client, Task<T> task)
        {
            client.Finish((Task)task);
            return task.Result;
        }
    }
}
