using System;
using System.Collections.Generic;
using System.Linq;
using System.Threading;
using System.Threading.Tasks;
using Newtonsoft.Json.Linq;

namespace Agley
{
    /// <summary>A page of a session's history. Its events go to no handler.</summary>
    public sealed class TranscriptRequest : LocalizedRequest<TranscriptReply>
    {
        public TranscriptRequest() : base("transcript", RequestKind.Read) { }

        /// <summary>The first entry's <c>seq</c>.</summary>
        public long? From { get; set; }

        public int? Count { get; set; }

        internal override bool IsHistory => true;

        public override TranscriptReply Read(Reply reply) => new TranscriptReply(reply);

        protected override void Write(JObject fields)
        {
            fields["from"] = From;
            fields["count"] = Count;
        }
    }

    public sealed class TranscriptReply : Reply
    {
        internal TranscriptReply(Reply reply) : base(reply) =>
            Entries = Split((_, after) => after.Type == "entry").Where(run => run.Events[0].Type == "entry")
                .Select(run => (run.First<EntryEvent>(), new Reply(run.Events.Skip(1).ToList()))).ToList();

        /// <summary>Each request, with the events that answered it.</summary>
        public IReadOnlyList<(EntryEvent Entry, Reply Answer)> Entries { get; }

        /// <summary>Where the next page starts, or null after the last.</summary>
        public long? Next => Done.Next;
    }

    /// <summary>The session that a transcript is of.</summary>
    public sealed class TranscriptEvent : AgleyEvent
    {
        public TranscriptEvent() : base("transcript") { }

        public string Session => ReadString("session");
        public long Seq => ReadLong("seq");
        public string World => ReadString("world");
        public string Label => ReadString("label");
        public string Status => ReadString("status");
        public long Score => ReadLong("score");
        public DateTimeOffset Created => ReadTime("created");
        public DateTimeOffset Updated => ReadTime("updated");
    }

    public sealed class EntryEvent : AgleyEvent
    {
        public EntryEvent() : base("entry") { }

        public long Seq => ReadLong("seq");

        /// <summary>
        /// <c>open</c>, <c>commit</c>, <c>action</c>, <c>batch</c>, <c>failure</c>, <c>tick</c>, <c>decision</c>,
        /// <c>overrule</c>, <c>stop</c> or <c>rewind</c>.
        /// </summary>
        public string Kind => ReadString("kind");

        public DateTimeOffset Time => ReadTime("time");

        /// <summary>The <c>seq</c> of the rewind that undid it.</summary>
        public long? RewoundBy => ReadOptionalLong("rewound_by");

        public IReadOnlyList<string> Facts => ReadStrings("facts");
        public IReadOnlyList<string> Plan => ReadStrings("plan");
        public string? Action => ReadOptionalString("action");
        public IReadOnlyList<string> Actions => ReadStrings("actions");
        public string? Decision => ReadOptionalString("decision");
        public int? Steps => ReadOptionalInt("steps");
        public string? Director => ReadOptionalString("director");
        public string? Mode => ReadOptionalString("mode");

        /// <summary>What an edit to the world did to the facts, before this entry.</summary>
        public IReadOnlyList<string> WorldAdd => ReadStrings("world_add");

        public IReadOnlyList<string> WorldRemove => ReadStrings("world_remove");
    }

    public sealed partial class AgleySession
    {
        /// <inheritdoc cref="TranscriptRequest"/>
        public Task<TranscriptReply> TranscriptAsync(long? from = null, int? count = null,
            CancellationToken cancellation = default) =>
            SendAsync(new TranscriptRequest { From = from, Count = count }, cancellation);
    }
}
