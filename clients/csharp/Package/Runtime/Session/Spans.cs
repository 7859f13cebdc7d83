#nullable enable
using System;
using System.Runtime.InteropServices;

namespace Sgs
{
    internal static class Spans
    {
        /// <summary>
        /// Stands in for a ReadOnlySpan's indexer, which foreach also uses. Debian's Mono declares that indexer with
        /// another signature than .NET Standard, so a method that uses it throws MissingMethodException there.
        /// </summary>
        internal static T At<T>(this ReadOnlySpan<T> span, int index) => MemoryMarshal.GetReference(span.Slice(index, 1));
    }
}
