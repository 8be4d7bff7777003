using System.Collections.Generic;
using System.Threading;
using System.Threading.Tasks;
using Newtonsoft.Json.Linq;

namespace Agley
{
    /// <summary>Tells a session of a step that was shown or, with a state, overrules its facts.</summary>
    public sealed class ReportRequest : SearchRequest<ChangeReply>
    {
        public ReportRequest() : base("report", RequestKind.Change) { }

        public string? Action { get; set; }

        public override ChangeReply Read(Reply reply) => new ChangeReply(reply);

        protected override void Write(JObject fields)
        {
            base.Write(fields);
            fields["action"] = Action;
        }
    }

    public sealed class ChangeReply : Reply
    {
        public ChangeReply(Reply reply) : base(reply) => (Changed, Steps) = (First<ChangedEvent>(), All<StepEvent>());

        public ChangedEvent Changed { get; }

        /// <summary>In live mode, what the others do next. Show and report them in turn.</summary>
        public IReadOnlyList<StepEvent> Steps { get; }

        /// <summary>The social moves of the turn, in order.</summary>
        public IReadOnlyList<MoveEvent> Moves => All<MoveEvent>();

        /// <summary>The offers that those moves made.</summary>
        public IReadOnlyList<QuestEvent> Quests => All<QuestEvent>();

        public IReadOnlyList<QuestUpdateEvent> QuestUpdates => All<QuestUpdateEvent>();
        public IReadOnlyList<PlotRevealedEvent> Revealed => All<PlotRevealedEvent>();
        public IReadOnlyList<ViolationEvent> Violations => All<ViolationEvent>();

        /// <summary>Null unless the game master now asks for something else.</summary>
        public GuidanceEvent? Guidance => LastOrNull<GuidanceEvent>();
    }

    public sealed partial class AgleySession
    {
        /// <summary>Reports a step that was shown, the player's or another's.</summary>
        public Task<ChangeReply> ReportAsync(string action, CancellationToken cancellation = default) =>
            SendAsync(new ReportRequest { Action = action }, cancellation);

        /// <summary>Overrules the server's facts.</summary>
        public Task<ChangeReply> ReportAsync(WorldState state, CancellationToken cancellation = default) =>
            SendAsync(new ReportRequest { State = state }, cancellation);
    }
}
