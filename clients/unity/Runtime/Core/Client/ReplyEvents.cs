using System;
using System.Collections.Generic;
using System.Threading.Tasks;

namespace Agley
{
    /// <summary>
    /// A reply's events for <c>await foreach</c>, with <c>done</c> last. They are kept until they are read, so the loop
    /// may take its time. .NET Standard 2.0 has no IAsyncEnumerable, but the compiler needs only these members.
    /// </summary>
    public sealed class ReplyEvents
    {
        private readonly Queue<AgleyEvent> unread = new Queue<AgleyEvent>();
        private readonly Call call;
        private readonly object gate;
        private TaskCompletionSource<bool>? reader;
        private AgleyEvent? current;
        private Exception? error;
        private bool ended;

        internal ReplyEvents(Call call, object gate)
        {
            (this.call, this.gate) = (call, gate);
            call.Arrived = received =>
            {
                unread.Enqueue(received);
                Wake();
            };
            call.Ended = (_, failure) =>
            {
                (ended, error) = (true, failure);
                Wake();
            };
        }

        public AgleyEvent Current => current ?? throw new InvalidOperationException("Await MoveNextAsync first.");

        public ReplyEvents GetAsyncEnumerator() => this;

        public Task<bool> MoveNextAsync()
        {
            lock (gate)
            {
                var next = reader ??= new TaskCompletionSource<bool>();
                Wake();
                return next.Task;
            }
        }

        /// <summary>Leaving the loop early cancels a request that only reads. Any other runs to its end.</summary>
        public Task DisposeAsync()
        {
            lock (gate) call.Abandoned = call.Kind == RequestKind.Read;
            return Task.CompletedTask;
        }

        private void Wake()
        {
            if (reader == null || (unread.Count == 0 && !ended)) return;
            var woken = reader;
            reader = null;
            current = unread.Count > 0 ? unread.Dequeue() : null;
            RequestSender.Settle(woken, () => current != null, current == null ? error : null);
        }
    }
}
