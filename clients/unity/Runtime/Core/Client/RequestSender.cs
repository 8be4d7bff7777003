using System;
using System.Threading;
using System.Threading.Tasks;
using Newtonsoft.Json.Linq;

namespace Agley
{
    /// <summary>
    /// What a client and a session have in common: they send requests, and publish the replies' events.
    /// </summary>
    public abstract class RequestSender
    {
        private protected RequestSender(object gate, Action<Exception>? onHandlerError)
        {
            Gate = gate;
            Subscribers = new Subscribers(gate, onHandlerError ?? Console.Error.WriteLine);
        }

        /// <summary>The one lock of a client and all its sessions.</summary>
        internal object Gate { get; }

        internal Subscribers Subscribers { get; }

        private protected abstract string? UsualLanguage { get; }

        /// <summary>Sends a request, and waits for its whole reply.</summary>
        /// <exception cref="AgleyException">The server refused the request, or could not be reached.</exception>
        public Task<TResult> SendAsync<TResult>(Request<TResult> request, CancellationToken cancellation = default) =>
            SendAsync(request, request.Read, cancellation);

        /// <summary>Sends a request, and gives its events to <c>await foreach</c> as they arrive.</summary>
        public ReplyEvents Stream(Request request, CancellationToken cancellation = default)
        {
            var call = new Call(request, UsualLanguage, cancellation);
            var events = new ReplyEvents(call, Gate);
            Submit(call);
            return events;
        }

        /// <summary>Sends a request that has no class of its own.</summary>
        public Task<Reply> CallAsync(string type, JObject? fields = null, RequestKind kind = RequestKind.Once,
            CancellationToken cancellation = default) => SendAsync(new RawRequest(type, fields, kind), cancellation);

        /// <summary>Calls the handler with each event of one class, until the result is disposed.</summary>
        public IDisposable On<TEvent>(Action<TEvent> handler) where TEvent : AgleyEvent, new() =>
            On(new TEvent().Type, received => handler(received.As<TEvent>()));

        /// <summary>Calls the handler with each event of one <c>type</c>, until the result is disposed.</summary>
        public IDisposable On(string type, Action<AgleyEvent> handler) => Subscribers.Add(type, handler);

        internal abstract void Submit(Call call);

        // No ConfigureAwait and no RunContinuationsAsynchronously: both need a thread pool, which WebGL lacks.
        private protected Task<TResult> SendAsync<TResult>(Request request, Func<Reply, TResult> read,
            CancellationToken cancellation)
        {
            var result = new TaskCompletionSource<TResult>();
            void Ended(Reply reply, Exception? error) => Settle(result, () => read(reply), error);
            Submit(new Call(request, UsualLanguage, cancellation) { Ended = Ended });
            return result.Task;
        }

        internal static void Settle<TResult>(TaskCompletionSource<TResult> result, Func<TResult> read, Exception? error)
        {
            if (error is OperationCanceledException cancelled) result.TrySetCanceled(cancelled.CancellationToken);
            else if (error != null) result.SetException(error);
            else
            {
                try
                {
                    result.SetResult(read());
                }
                catch (Exception unreadable)
                {
                    result.SetException(unreadable);
                }
            }
        }
    }
}
