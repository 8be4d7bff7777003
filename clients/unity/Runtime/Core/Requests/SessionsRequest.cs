using System;
using System.Collections.Generic;
using System.Threading;
using System.Threading.Tasks;
using Newtonsoft.Json.Linq;

namespace Agley
{
    /// <summary>Lists sessions, the newest first. A world or a label keeps only exact matches.</summary>
    public sealed class SessionsRequest : Request<SessionsEvent>
    {
        public SessionsRequest() : base("sessions", RequestKind.Read) { }

        public string? World { get; set; }
        public string? Label { get; set; }
        public int? Count { get; set; }

        /// <summary>The <see cref="SessionsEvent.Next"/> of the page before.</summary>
        public string? After { get; set; }

        public override SessionsEvent Read(Reply reply) => reply.First<SessionsEvent>();

        protected override void Write(JObject fields)
        {
            fields["world"] = World;
            fields["label"] = Label;
            fields["count"] = Count;
            fields["after"] = After;
        }
    }

    public sealed class SessionsEvent : AgleyEvent
    {
        public SessionsEvent() : base("sessions") { }

        public IReadOnlyList<SessionSummary> Sessions => ReadList<SessionSummary>("sessions");

        /// <summary>Null after the last page.</summary>
        public string? Next => ReadOptionalString("next");
    }

    public sealed class SessionSummary : JsonView
    {
        public string Session => ReadString("session");
        public long Seq => ReadLong("seq");
        public string World => ReadString("world");
        public string Label => ReadString("label");
        public DateTimeOffset Created => ReadTime("created");
        public DateTimeOffset Updated => ReadTime("updated");
        public string Status => ReadString("status");
        public long Score => ReadLong("score");
    }

    public sealed partial class AgleyClient
    {
        /// <inheritdoc cref="SessionsRequest"/>
        public Task<SessionsEvent> ListSessionsAsync(string? label = null, string? after = null,
            CancellationToken cancellation = default) =>
            SendAsync(new SessionsRequest { Label = label, After = after }, cancellation);
    }
}
