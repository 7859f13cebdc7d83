using System;
using System.IO;
using System.Linq;
using System.Reflection;
using System.Text.RegularExpressions;

namespace Sgs.Tests
{
    internal static class PackageTests
    {
        private static readonly string Package = Program.RepositoryFile("clients/csharp/Package");

        /// <summary>Unity ignores an installed package's file that has no .meta file.</summary>
        public static void EveryAssetHasAMetaFileWithAGuidOfItsOwn()
        {
            string[] all = Directory.GetFileSystemEntries(Package, "*", SearchOption.AllDirectories).Where(path => !path.Contains('~')).ToArray();
            string[] metas = all.Where(path => Path.GetExtension(path) == ".meta").ToArray();
            string[] wanted = all.Except(metas).Select(path => path + ".meta").ToArray();
            string[] odd = wanted.Except(metas).Concat(metas.Except(wanted)).ToArray();
            Check.True(odd.Length == 0, $"clients/csharp/write-meta-files to be run, for {string.Join(", ", odd)}");
            Check.Equal(metas.Length, metas.Select(path => Regex.Match(File.ReadAllText(path), "(?m)^guid: ([0-9a-f]{32})$").Result("$1")).Distinct().Count());
        }

        /// <summary>Mono lacks a few members of .NET Standard, and says so only when it compiles a method that uses one.</summary>
        public static void EveryMethodCompilesOnThisRuntime()
        {
            const BindingFlags All = BindingFlags.DeclaredOnly | BindingFlags.Public | BindingFlags.NonPublic | BindingFlags.Instance | BindingFlags.Static;
            MethodBase[] methods = typeof(Client).Assembly.GetTypes()
                .SelectMany(type => type.GetMethods(All).Concat<MethodBase>(type.GetConstructors(All)))
                .Where(method => !method.ContainsGenericParameters && method.GetMethodBody() != null)
                .ToArray();
            Check.True(methods.Length > 100);
            foreach (MethodBase method in methods) Check.True(method.MethodHandle.GetFunctionPointer() != IntPtr.Zero);
        }
    }
}
