#nullable enable
using System;
using System.Collections.Generic;
using System.Linq;
using Sgs.Codecs;

namespace Sgs
{
    /// <summary>
    /// Turns the server's messages into changes of replicas and calls to the game. Updates, and any events behind
    /// them, are held until the end of their transaction, which is an end mark, an answer or an error.
    /// </summary>
    internal sealed class RecordLayer : Layer
    {
        /// <summary>Starts the name of each channel on which only the server speaks.</summary>
        private const string ChannelPrefix = "sgs.records/";

        /// <summary>So many slices are asked for at once, so that a snapshot does not wait out each round trip.</summary>
        private const int SlicesInFlight = 4;

        private readonly Dictionary<string, Replica> replicas = new Dictionary<string, Replica>();
        private readonly List<Json> heldUpdates = new List<Json>();
        private readonly List<Json> heldEvents = new List<Json>();
        private readonly HashSet<long> sliceRequests = new HashSet<long>();
        private readonly CallQueue calls;
        private readonly PendingRequests requests;
        private readonly Action started;
        private readonly Action<string, Json> heard;
        private readonly Action<string> warn;

        /// <param name="started">Is called as a session starts, before anything else is sent in it.</param>
        /// <param name="heard">Takes the name and the body of each event that is no longer held.</param>
        internal RecordLayer(CallQueue calls, PendingRequests requests, Action started, Action<string, Json> heard, Action<string> warn)
        {
            this.calls = calls;
            this.requests = requests;
            this.started = started;
            this.heard = heard;
            this.warn = warn;
        }

        internal Replica ReplicaOf(string kind)
        {
            if (!replicas.TryGetValue(kind, out Replica? replica)) replicas.Add(kind, replica = new Replica());
            return replica;
        }

        internal override void SessionStarted() => started();

        internal override bool TakeChannel(Channel channel)
        {
            bool ours = channel.Name.StartsWith(ChannelPrefix, StringComparison.Ordinal);
            if (ours) channel.MessageReceived += bytes => TakeMessage(bytes);
            return ours;
        }

        internal override bool TakeMessage(ReadOnlySpan<byte> message)
        {
            try
            {
                Take(Json.Parse(message));
            }
            catch (FormatException e)
            {
                warn($"A message was skipped, because it is not one of the records layer. The game must not call session.send. {e.Message}");
            }
            calls.Run();
            return true;
        }

        internal override void SessionEnded(Disconnection end)
        {
            sliceRequests.Clear();
            heldUpdates.Clear();
            ReleaseEvents();
            foreach (Replica replica in replicas.Values) replica.CloseAll();
            requests.FailAll(end.Reason);
            calls.Run();
        }

        internal override void Poll()
        {
            requests.DropCancelled();
            calls.Run();
        }

        private void Take(Json json)
        {
            long id = JsonCodec.ReadField(json, "id", JsonCodec.ReadInt64);
            if (!json["mirror"].IsNull) heldUpdates.Add(json);
            else if (!json["event"].IsNull) heldEvents.Add(json);
            bool isReply = json.Fields.ContainsKey("id");
            bool ends = isReply || json["end"] == Json.True;
            if (ends) ApplyUpdates();
            if (heldUpdates.Count == 0) ReleaseEvents();
            if (isReply)
            {
                sliceRequests.Remove(id);
                requests.Settle(id, json);
            }
            if (ends) AskForSlices();
        }

        private void ApplyUpdates()
        {
            if (heldUpdates.Count == 0) return;
            ILookup<string, Json> byKind = heldUpdates.ToLookup(update => update["mirror"].Text);
            heldUpdates.Clear();
            foreach (IGrouping<string, Json> updates in byKind) ReplicaOf(updates.Key).Apply(updates);
        }

        private void ReleaseEvents()
        {
            foreach (Json held in heldEvents) heard(held["event"].Text, held["body"]);
            heldEvents.Clear();
        }

        private void AskForSlices()
        {
            try
            {
                while (sliceRequests.Count < SlicesInFlight && replicas.Values.Any(replica => replica.IsLoading))
                {
                    sliceRequests.Add(requests.Send("sgs/more", new JsonFields(), _ => { }, _ => { }));
                }
            }
            catch (RequestFailedException)
            {
                // A full send queue holds requests, and the answer to one of them brings another try.
            }
        }
    }
}
