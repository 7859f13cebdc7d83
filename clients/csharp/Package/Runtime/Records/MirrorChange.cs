#nullable enable

namespace Sgs
{
    /// <summary>An entry of a mirror that has a new value.</summary>
    public readonly struct MirrorChange<T>
    {
        public MirrorChange(string key, T value, T previous)
        {
            Key = key;
            Value = value;
            Previous = previous;
        }

        public string Key { get; }

        /// <summary>The value after the change.</summary>
        public T Value { get; }

        /// <summary>The value before the change.</summary>
        public T Previous { get; }
    }
}
