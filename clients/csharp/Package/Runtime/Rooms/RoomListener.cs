#nullable enable
using System;
using System.Collections.Generic;
using Sgs.Codecs;

namespace Sgs
{
    internal interface IRoomListener
    {
        /// <summary>Queues a call of the handler, if the event is of the listener's kind.</summary>
        void Offer(WireKind wire, WireValue[] values, CallQueue calls);
    }

    /// <summary>One handler of one kind of a room's events. It is in its list until it is disposed of.</summary>
    internal sealed class RoomListener<T> : IRoomListener, IDisposable where T : class
    {
        private readonly List<IRoomListener> listeners;
        private readonly RoomEventKind<T> kind;
        private Action<T>? handler;
        private Binding<T>? binding;

        internal RoomListener(List<IRoomListener> listeners, RoomEventKind<T> kind, Action<T> handler)
        {
            this.listeners = listeners;
            this.kind = kind;
            this.handler = handler;
            listeners.Add(this);
        }

        public void Offer(WireKind wire, WireValue[] values, CallQueue calls)
        {
            if (wire.Name != kind.Name) return;
            if (binding?.Wire != wire) binding = new Binding<T>(kind, wire);
            T body = kind.Create();
            binding.SetAll(body, values);
            calls.Add(() => handler?.Invoke(body));
        }

        public void Dispose()
        {
            handler = null;
            listeners.Remove(this);
        }
    }
}
