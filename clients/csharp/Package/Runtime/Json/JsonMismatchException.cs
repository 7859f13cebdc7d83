#nullable enable
using System;

namespace Sgs.Codecs
{
    /// <summary>A value does not fit its type. Each codec that this passes through adds a step to its path.</summary>
    internal sealed class JsonMismatchException : FormatException
    {
        private readonly string predicate;
        private string steps = "";

        /// <param name="predicate">The sentence without its subject, such as "must be a string".</param>
        internal JsonMismatchException(string predicate) => this.predicate = predicate;

        public override string Message => Field == null ? $"The value {predicate}." : $"The field {Field} {predicate}.";

        /// <summary>A path such as items[2].name, or null if the whole value is at fault.</summary>
        internal string? Field => steps.Length == 0 ? null : steps.Substring(steps[0] == '.' ? 1 : 0);

        /// <summary>Adds the name of a field, or if that is null, the place in a list.</summary>
        internal void AddOuterStep(string? name, int place) => steps = (name == null ? $"[{place}]" : $".{name}") + steps;
    }
}
