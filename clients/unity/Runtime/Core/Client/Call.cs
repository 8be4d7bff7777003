using System;
using System.Collections.Generic;
using System.Threading;
using Newtonsoft.Json.Linq;

namespace Agley
{
    /// <summary>One request, from the game's asking to its last event, however many times it is sent.</summary>
    internal sealed class Call
    {
        private readonly List<AgleyEvent> events = new List<AgleyEvent>();
        private JObject? unfinished;
        private int taken;
        private int repeats;

        public Call(Request request, string? language, CancellationToken cancellation)
        {
            Request = request;
            Message = request.ToMessage(language);
            Kind = request.Kind;
            IsSilent = request.IsHistory;
            Cancellation = cancellation;
        }

        public Request Request { get; }
        public JObject Message { get; }
        public RequestKind Kind { get; }
        public CancellationToken Cancellation { get; }
        public AgleySession? Session { get; set; }
        public Action<AgleyEvent>? Arrived { get; set; }

        /// <summary>No handler gets its events.</summary>
        public bool IsSilent { get; set; }

        /// <summary>Gets the events that came, and the error if there was one.</summary>
        public Action<Reply, Exception?>? Ended { get; set; }

        /// <summary>Set while the server has the request.</summary>
        public string? Id { get; private set; }

        /// <summary>A connection or the store failed under the request, which may have been carried out.</summary>
        public bool InDoubt { get; set; }

        /// <summary>The failures that count towards <see cref="ClientOptions.MaxRetries"/>.</summary>
        public int Retries { get; set; }

        public TimeSpan? FirstLostAt { get; set; }
        public TimeSpan? FirstRefusedAt { get; set; }
        public int Postponements { get; private set; }
        public TimeSpan NotBefore { get; private set; }
        public bool Abandoned { get; set; }
        public bool CancelSent { get; set; }

        /// <summary>Why the client will not send it any more. It ends with this in the next poll.</summary>
        public AgleyException? Refusal { get; set; }

        public bool IsCancelled => Abandoned || Cancellation.IsCancellationRequested;

        /// <summary>Under a <c>seq</c> or a key, the server does it once and repeats its answer.</summary>
        public bool HappensOnce => Kind is RequestKind.Change or RequestKind.Keyed;

        /// <summary>Any other answer might not fit the part already delivered.</summary>
        public bool CanRestart => HappensOnce || events.Count == 0;

        /// <summary>Gives the text to send.</summary>
        public string Begin(string id)
        {
            if (Kind == RequestKind.Change && Session != null && !InDoubt) Message["seq"] = Session.Seq + 1;
            Message["id"] = Id = id;
            (unfinished, repeats, CancelSent) = (null, taken, false);
            return Wire.Write(Message);
        }

        public void Interrupt() => (Id, InDoubt) = (null, InDoubt || Id != null);

        public void Postpone(TimeSpan until) => (Id, NotBefore, Postponements) = (null, until, Postponements + 1);

        /// <summary>
        /// Takes the reply's next message, and gives the event before it if that is now whole and new.
        /// </summary>
        public AgleyEvent? Take(JObject message)
        {
            if ((string?)message["type"] == "more")
            {
                if (unfinished?[(string?)message["field"] ?? ""] is JArray list) list.Merge(message["items"]);
                return null;
            }
            var whole = unfinished;
            unfinished = message;
            if (whole == null || repeats-- > 0) return null;
            taken++;
            return new AgleyEvent(whole);
        }

        public void Deliver(AgleyEvent received)
        {
            events.Add(received);
            Arrived?.Invoke(received);
        }

        public void End(Exception? error) => Ended?.Invoke(new Reply(events), error);
    }
}
