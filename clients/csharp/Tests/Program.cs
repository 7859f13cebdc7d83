using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Reflection;

namespace Sgs.Tests
{
    /// <summary>
    /// Runs the tests whose names, such as SessionTests.ALoginIsAccepted, start with one of the arguments. A test is a
    /// public static method with no parameters. With no arguments, it runs all classes whose names end in "Tests".
    /// Those that end in "Checks" need a server, and are run by name from Maven.
    /// </summary>
    internal static class Program
    {
        /// <summary>The path of a file of the repository, which is found above this program.</summary>
        internal static string RepositoryFile(string path)
        {
            var directory = new DirectoryInfo(AppContext.BaseDirectory);
            while (!Directory.Exists(Path.Combine(directory.FullName, "clients", "csharp"))) directory = directory.Parent;
            return Path.Combine(directory.FullName, path);
        }

        private static int Main(string[] arguments)
        {
            List<MethodInfo> tests = typeof(Program).Assembly.GetTypes()
                .Where(type => Is(type, "Tests") || (arguments.Length > 0 && Is(type, "Checks")))
                .SelectMany(type => type.GetMethods(BindingFlags.Public | BindingFlags.Static))
                .Where(test => test.GetParameters().Length == 0)
                .Where(test => arguments.Length == 0 || arguments.Any(prefix => NameOf(test).StartsWith(prefix, StringComparison.Ordinal)))
                .ToList();
            int failed = tests.Count(test => !Passes(test));
            Console.WriteLine($"{tests.Count - failed} passed, {failed} failed");
            return failed == 0 && tests.Count > 0 ? 0 : 1;
        }

        private static bool Is(Type type, string suffix) => type.Name.EndsWith(suffix, StringComparison.Ordinal);

        private static string NameOf(MethodInfo test) => $"{test.DeclaringType.Name}.{test.Name}";

        private static bool Passes(MethodInfo test)
        {
            try
            {
                Check.True(test.ReturnType == typeof(void), "a test returns void, since nothing would wait for its task");
                test.Invoke(null, null);
                return true;
            }
            catch (Exception e)
            {
                Console.WriteLine($"FAILED {NameOf(test)}: {(e is TargetInvocationException ? e.InnerException : e)}");
                return false;
            }
        }
    }
}
