#nullable enable
using System;
using System.Collections;
using System.Collections.Generic;
using System.ComponentModel;

namespace Sgs.Codecs
{
    /// <summary>Builds a JSON object in a collection initializer.</summary>
    [EditorBrowsable(EditorBrowsableState.Never)]
    public sealed class JsonFields : IEnumerable<KeyValuePair<string, Json>>
    {
        private readonly Dictionary<string, Json> fields = new Dictionary<string, Json>();

        /// <param name="record">What the fields will come from. It is refused if it is null.</param>
        public JsonFields(object? record) => JsonCodec.Required(record);

        internal JsonFields() { }

        public static implicit operator Json(JsonFields built) => new Json(built.fields);

        public void Add<T>(string name, T value, Func<T, Json> write) => Add(name, JsonCodec.WritePart(name, 0, value, write));

        IEnumerator<KeyValuePair<string, Json>> IEnumerable<KeyValuePair<string, Json>>.GetEnumerator() => fields.GetEnumerator();

        IEnumerator IEnumerable.GetEnumerator() => fields.GetEnumerator();

        internal void Add(string name, Json value) => fields.Add(name, value);
    }
}
