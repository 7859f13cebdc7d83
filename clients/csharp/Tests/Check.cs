using System;
using System.Collections.Generic;
using System.Threading.Tasks;

namespace Sgs.Tests
{
    /// <summary>The tests' assertions.</summary>
    internal static class Check
    {
        internal static void True(bool condition, string expectation = "true")
        {
            if (!condition) throw new Exception($"Expected: {expectation}");
        }

        internal static void Equal<T>(T expected, T actual) =>
            True(EqualityComparer<T>.Default.Equals(expected, actual), $"<{expected}>, but was <{actual}>");

        internal static void Near(double expected, double actual, double tolerance) =>
            True(Math.Abs(expected - actual) <= tolerance, $"{expected} ± {tolerance}, but was {actual}");

        internal static void Contains(string part, string? text) =>
            True(text?.Contains(part, StringComparison.Ordinal) == true, $"<{part}> in <{text}>");

        internal static T Throws<T>(Action action) where T : Exception
        {
            try
            {
                action();
            }
            catch (T e)
            {
                return e;
            }
            throw new Exception($"Expected: {typeof(T).Name}");
        }

        /// <summary>Returns what a task has failed with. It must have ended.</summary>
        internal static T Failed<T>(Task task) where T : Exception
        {
            True(task.IsCompleted, "a task that has ended");
            return Throws<T>(task.GetAwaiter().GetResult);
        }
    }
}
