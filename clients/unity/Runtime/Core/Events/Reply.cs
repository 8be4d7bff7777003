using System;
using System.Collections.Generic;
using System.Linq;

namespace Agley
{
    /// <summary>All the events that answered one request, in order, with their <c>more</c> events merged in.</summary>
    public class Reply
    {
        internal Reply(IReadOnlyList<AgleyEvent> events) => Events = events;

        protected Reply(Reply reply) : this(reply.Events) { }

        /// <summary>Events that this client has no class for are here too.</summary>
        public IReadOnlyList<AgleyEvent> Events { get; }

        public DoneEvent Done => First<DoneEvent>();

        public IReadOnlyList<TEvent> All<TEvent>() where TEvent : AgleyEvent, new() => OfClass<TEvent>().ToList();

        /// <exception cref="InvalidOperationException">The reply has no such event.</exception>
        public TEvent First<TEvent>() where TEvent : AgleyEvent, new() => OfClass<TEvent>().First();

        public TEvent? LastOrNull<TEvent>() where TEvent : AgleyEvent, new() => OfClass<TEvent>().LastOrDefault();

        /// <summary>
        /// Cuts the events into runs, each of which ends where <paramref name="isCut"/> holds between two.
        /// </summary>
        internal IEnumerable<Reply> Split(Func<AgleyEvent, AgleyEvent, bool> isCut)
        {
            var run = new List<AgleyEvent>();
            for (var index = 0; index + 1 < Events.Count; index++)
            {
                run.Add(Events[index]);
                if (index + 2 < Events.Count && !isCut(Events[index], Events[index + 1])) continue;
                run.Add(Events[Events.Count - 1]);
                yield return new Reply(run);
                run = new List<AgleyEvent>();
            }
        }

        private IEnumerable<TEvent> OfClass<TEvent>() where TEvent : AgleyEvent, new()
        {
            var type = new TEvent().Type;
            return Events.Where(received => received.Type == type).Select(received => received.As<TEvent>());
        }
    }
}
