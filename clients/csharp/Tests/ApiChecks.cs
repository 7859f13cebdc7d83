using System;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;

namespace Sgs.Tests
{
    /// <summary>Describes what a game can compile against, for ApiRecordTest to compare with api/csharp.txt.</summary>
    internal static class ApiChecks
    {
        private const BindingFlags Declared =
            BindingFlags.DeclaredOnly | BindingFlags.Public | BindingFlags.NonPublic | BindingFlags.Instance | BindingFlags.Static;

        public static void Print()
        {
            foreach (Type type in typeof(Client).Assembly.GetExportedTypes())
            {
                foreach (string fact in FactsOf(type)) Console.WriteLine($"{type.Namespace}.{NameOf(type)}: {fact}");
            }
        }

        /// <summary>Properties and events appear as their accessors, such as get_Count and add_Joined.</summary>
        private static IEnumerable<string> FactsOf(Type type)
        {
            string kind = type.IsEnum ? "enum" : type.IsInterface ? "interface" : type.IsValueType ? "struct" : "class";
            IEnumerable<string> supertypes = type.IsEnum ? Type.EmptyTypes.Select(NameOf) : type.GetInterfaces().Append(type.BaseType)
                .Where(supertype => supertype != null && supertype.IsVisible && supertype != typeof(object))
                .Select(supertype => $"is a {NameOf(supertype)}");
            IEnumerable<string> fields = type.GetFields(Declared)
                .Where(field => (field.IsPublic || field.IsFamily) && !field.IsSpecialName)
                .Select(field => $"{NameOf(field.FieldType)} {field.Name}{(field.IsLiteral ? $" = {field.GetRawConstantValue()}" : "")}");
            IEnumerable<string> methods = type.GetMethods(Declared).Concat<MethodBase>(type.GetConstructors(Declared))
                .Where(method => method.IsPublic || method.IsFamily)
                .Select(Describe);
            return supertypes.Concat(fields).Concat(methods).Append(kind);
        }

        /// <summary>A parameter's name is promised too, since a caller may write it.</summary>
        private static string Describe(MethodBase method)
        {
            string modifier = method.IsAbstract ? "abstract " : method.IsStatic ? "static " : "";
            string name = method is MethodInfo info ? $"{NameOf(info.ReturnType)} {info.Name}" : "new";
            IEnumerable<string> parameters = method.GetParameters()
                .Select(each => $"{NameOf(each.ParameterType)} {each.Name}{(each.IsOptional ? " = default" : "")}");
            return $"{modifier}{name}({string.Join(", ", parameters)})";
        }

        private static string NameOf(Type type) => type.IsGenericType
            ? $"{type.Name.Split('`')[0]}<{string.Join(", ", type.GetGenericArguments().Select(NameOf))}>"
            : type.HasElementType ? NameOf(type.GetElementType()) + (type.IsArray ? "[]" : "&") : type.Name;
    }
}
