#nullable enable
using System;
using System.Collections;
using System.Collections.Generic;
using Sgs.Codecs;

namespace Sgs
{
    /// <summary>
    /// A copy of the maps of one kind that the player is subscribed to. If several of them have a key, the one with
    /// the least id shows. By the first event for a transaction, all of it has been applied to all mirrors.
    /// </summary>
    [System.Diagnostics.CodeAnalysis.SuppressMessage("Naming", "CA1710", Justification = "Every client calls this a mirror.")]
    public sealed class Mirror<T> : IReadOnlyDictionary<string, T>, Replica.IView
    {
        private readonly Dictionary<string, T> values = new Dictionary<string, T>();

        // These are what the values were read from. They tell a change from a value that was only sent again.
        private readonly Dictionary<string, Json> sources = new Dictionary<string, Json>();
        private readonly MapKind<T> kind;
        private readonly Replica replica;
        private readonly CallQueue calls;
        private readonly Action<string> warn;
        private bool hasWarned;

        internal Mirror(MapKind<T> kind, Replica replica, CallQueue calls, Action<string> warn)
        {
            this.kind = kind;
            this.replica = replica;
            this.calls = calls;
            this.warn = warn;
        }

        /// <summary>Gives a key and its value, which came by a change or in a snapshot.</summary>
        public event Action<string, T>? Added;

        /// <summary>An entry has a new value.</summary>
        public event Action<MirrorChange<T>>? Changed;

        /// <summary>Gives a key and its last value. It is also raised when a map is unsubscribed, or the session ends.</summary>
        public event Action<string, T>? Removed;

        /// <summary>The snapshots are complete.</summary>
        public event Action? Ready;

        /// <summary>Comes last, once for each transaction that reached this mirror.</summary>
        public event Action? Updated;

        /// <summary>Whether it shows at least one map, and all of each.</summary>
        public bool IsReady => replica.IsReady;

        /// <summary>The ids of the maps that it shows, sorted.</summary>
        public IReadOnlyCollection<string> Maps => replica.MapIds;

        public int Count => values.Count;

        public IEnumerable<string> Keys => values.Keys;

        public IEnumerable<T> Values => values.Values;

        public T this[string key] => values[key];

        public bool ContainsKey(string key) => values.ContainsKey(key);

        public bool TryGetValue(string key, out T value) => values.TryGetValue(key, out value!);

        /// <summary>The enumerator is a struct, so a loop in each frame allocates nothing.</summary>
        public Dictionary<string, T>.Enumerator GetEnumerator() => values.GetEnumerator();

        IEnumerator<KeyValuePair<string, T>> IEnumerable<KeyValuePair<string, T>>.GetEnumerator() => GetEnumerator();

        IEnumerator IEnumerable.GetEnumerator() => GetEnumerator();

        void Replica.IView.Show(string key, Json? source)
        {
            bool had = values.TryGetValue(key, out T previous);
            if (had && source?.IsSameAs(sources[key]) == true) return;
            if (source != null && TryRead(key, source, out T value))
            {
                values[key] = value;
                sources[key] = source;
                if (had && Changed != null) calls.Add(() => Changed?.Invoke(new MirrorChange<T>(key, value, previous)));
                if (!had && Added != null) calls.Add(() => Added?.Invoke(key, value));
            }
            else if (had)
            {
                values.Remove(key);
                sources.Remove(key);
                if (Removed != null) calls.Add(() => Removed?.Invoke(key, previous));
            }
        }

        void Replica.IView.EndTransaction(bool becameReady)
        {
            if (becameReady && Ready != null) calls.Add(() => Ready?.Invoke());
            if (Updated != null) calls.Add(() => Updated?.Invoke());
        }

        private bool TryRead(string key, Json source, out T value)
        {
            try
            {
                value = kind.Read(source);
                return true;
            }
            catch (FormatException e)
            {
                if (!hasWarned) warn($"The mirror {kind.Name} leaves out {key}, and any other entry that it cannot read. {e.Message}");
                hasWarned = true;
                value = default!;
                return false;
            }
        }
    }
}
