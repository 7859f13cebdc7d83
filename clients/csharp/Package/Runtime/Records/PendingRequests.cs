#nullable enable
using System;
using System.Collections.Generic;
using System.IO;
using System.Text;
using System.Threading;
using System.Threading.Tasks;
using Sgs.Codecs;

namespace Sgs
{
    /// <summary>Numbers requests, sends them, and completes the task of each exactly once.</summary>
    internal sealed class PendingRequests
    {
        private const int MaxMessageBytes = 65_524;

        // The server answers in order, so the oldest is nearly always the one that is looked for.
        private readonly LinkedList<Request> waiting = new LinkedList<Request>();
        private readonly Client client;
        private readonly CallQueue calls;
        private long lastId;

        internal PendingRequests(Client client, CallQueue calls)
        {
            this.client = client;
            this.calls = calls;
        }

        /// <summary>Returns the request's id. One of the two callbacks is called later, from the queue of calls.</summary>
        /// <exception cref="RequestFailedException">It could not be sent.</exception>
        internal long Send(string name, Json body, Action<Json> answered, Action<Exception> failed, CancellationToken cancel = default)
        {
            long id = lastId + 1;
            Json envelope = new JsonFields { { "id", JsonCodec.WriteInt64(id) }, { "request", Json.Of(name) }, { "body", body } };
            byte[] message = Encoding.UTF8.GetBytes(envelope.ToString());
            if (message.Length > MaxMessageBytes)
            {
                throw new RequestFailedException(RequestFailedException.Unsent, $"As JSON, {name} takes {message.Length} bytes, over the limit of {MaxMessageBytes}. Send it in parts.");
            }
            try
            {
                client.Send(message);
            }
            catch (Exception e) when (e is InvalidOperationException || e is IOException)
            {
                throw new RequestFailedException(RequestFailedException.Unsent, e.Message, cause: e);
            }
            waiting.AddLast(new Request(id, answered, failed, cancel));
            return lastId = id;
        }

        internal Task<T> SendAsync<T>(IRequest request, Func<Json, T> read, CancellationToken cancel)
        {
            client.RequirePollingThread();
            if (cancel.IsCancellationRequested) return Task.FromCanceled<T>(cancel);
            var outcome = new TaskCompletionSource<T>();
            void Fail(Exception e) => _ = e is OperationCanceledException ? outcome.TrySetCanceled(cancel) : outcome.TrySetException(e);
            void Answer(Json body)
            {
                try
                {
                    outcome.SetResult(read(body));
                }
                catch (FormatException e)
                {
                    Fail(new FormatException($"{request.RequestName} has taken effect, but its answer cannot be read. {e.Message}", e));
                }
            }
            try
            {
                Send(request.RequestName, request.ToJson(), Answer, Fail, cancel);
            }
            catch (JsonMismatchException e)
            {
                Fail(new RequestFailedException(RequestFailedException.Unsent, e.Message, e.Field));
            }
            catch (RequestFailedException e)
            {
                Fail(e);
            }
            return outcome.Task;
        }

        /// <summary>Takes an answer or an error. That of a request which was cancelled is dropped.</summary>
        internal void Settle(long id, Json reply)
        {
            LinkedListNode<Request>? node = waiting.First;
            while (node != null && node.Value.Id != id) node = node.Next;
            if (node == null) return;
            Json error = reply["error"];
            if (error.IsNull)
            {
                waiting.Remove(node);
                calls.Add(() => node.Value.Answered(reply["body"]));
            }
            else
            {
                Fail(node, new RequestFailedException(error["code"].Text, error["message"].Text, error["field"].IsNull ? null : error["field"].Text));
            }
        }

        internal void DropCancelled()
        {
            for (LinkedListNode<Request>? node = waiting.First, next; node != null; node = next)
            {
                next = node.Next;
                if (node.Value.Cancel.IsCancellationRequested) Fail(node, new OperationCanceledException());
            }
        }

        internal void FailAll(string? reason)
        {
            string message = reason ?? "The session ended before the answer came.";
            while (waiting.First != null) Fail(waiting.First, new RequestFailedException(RequestFailedException.Disconnected, message));
        }

        private void Fail(LinkedListNode<Request> node, Exception failure)
        {
            waiting.Remove(node);
            calls.Add(() => node.Value.Failed(failure));
        }

        private sealed class Request
        {
            internal Request(long id, Action<Json> answered, Action<Exception> failed, CancellationToken cancel) =>
                (Id, Answered, Failed, Cancel) = (id, answered, failed, cancel);

            internal long Id { get; }

            internal Action<Json> Answered { get; }

            internal Action<Exception> Failed { get; }

            internal CancellationToken Cancel { get; }
        }
    }
}
