#nullable enable
using System;
using System.Collections.Generic;
using Sgs.Codecs;

namespace Sgs
{
    /// <summary>
    /// The maps of one kind that the player is subscribed to, as JSON. It is kept whether or not the game has asked
    /// for a mirror of that kind, so a mirror that is made later is complete at once.
    /// </summary>
    internal sealed class Replica
    {
        private readonly SortedDictionary<string, Dictionary<string, Json>> maps = new SortedDictionary<string, Dictionary<string, Json>>(StringComparer.Ordinal);
        private readonly HashSet<string> loading = new HashSet<string>();

        /// <summary>The typed side of a replica.</summary>
        internal interface IView
        {
            /// <summary>Takes a key's new value, which is null if the key is gone.</summary>
            void Show(string key, Json? value);

            void EndTransaction(bool becameReady);
        }

        internal IView? View { get; private set; }

        internal IReadOnlyCollection<string> MapIds => maps.Keys;

        internal bool IsLoading => loading.Count > 0;

        internal bool IsReady => maps.Count > 0 && !IsLoading;

        internal void Attach(IView view)
        {
            View = view;
            foreach (Dictionary<string, Json> map in maps.Values)
            {
                foreach (string key in map.Keys) view.Show(key, Find(key));
            }
        }

        /// <summary>Applies one transaction's updates as one, so that a key which moves between maps only changes.</summary>
        internal void Apply(IEnumerable<Json> updates)
        {
            bool waited = !IsReady;
            var touched = new List<string>();
            foreach (Json update in updates)
            {
                waited |= update["open"] == Json.True;
                Take(update, touched);
            }
            // A view ignores a value that it already shows, so a key may be listed twice.
            foreach (string key in touched) View?.Show(key, Find(key));
            View?.EndTransaction(waited && IsReady);
        }

        internal void CloseAll()
        {
            var closings = new List<Json>();
            foreach (string id in maps.Keys) closings.Add(new JsonFields { { "map", Json.Of(id) }, { "close", Json.True } });
            if (closings.Count > 0) Apply(closings);
        }

        private void Take(Json update, List<string> touched)
        {
            string id = update["map"].Text;
            bool open = update["open"] == Json.True;
            if ((open || update["close"] == Json.True) && maps.TryGetValue(id, out Dictionary<string, Json>? old))
            {
                touched.AddRange(old.Keys);
                maps.Remove(id);
                loading.Remove(id);
            }
            if (open)
            {
                maps.Add(id, new Dictionary<string, Json>());
                loading.Add(id);
            }
            if (!maps.TryGetValue(id, out Dictionary<string, Json>? map)) return;
            foreach (Json entry in update["entries"].Items)
            {
                if (entry.Items.Count < 2) continue;
                (string key, Json value) = (entry.Items[0].Text, entry.Items[1]);
                touched.Add(key);
                if (value.IsNull) map.Remove(key);
                else map[key] = value;
            }
            if (update["complete"] == Json.True) loading.Remove(id);
        }

        private Json? Find(string key)
        {
            foreach (Dictionary<string, Json> map in maps.Values)
            {
                if (map.TryGetValue(key, out Json? value)) return value;
            }
            return null;
        }
    }
}
