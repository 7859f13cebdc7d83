#nullable enable
using System;
using System.Collections.Generic;

namespace Sgs
{
    /// <summary>
    /// Holds calls to the game until a whole message has been applied, and then makes them in order. A handler that
    /// ends the session adds calls behind those that wait, so an entry is never removed before it was added.
    /// </summary>
    internal sealed class CallQueue
    {
        private readonly Queue<Action> calls = new Queue<Action>();
        private readonly Client client;
        private bool running;

        internal CallQueue(Client client) => this.client = client;

        internal void Add(Action call) => calls.Enqueue(call);

        /// <summary>Has the present poll throw what the game threw outside this queue.</summary>
        internal void Report(Exception thrown) => client.Report(thrown);

        internal void Run()
        {
            if (running) return;
            running = true;
            while (calls.Count > 0) client.Raise(calls.Dequeue());
            running = false;
        }
    }
}
