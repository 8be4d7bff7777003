using System.Collections.Generic;
using System.Threading;
using System.Threading.Tasks;
using Newtonsoft.Json.Linq;

namespace Agley
{
    /// <summary>Tells a session of steps that were shown, overrules its facts, or changes its goal.</summary>
    public sealed class ReportRequest : DirectedRequest<ChangeReply>
    {
        public ReportRequest() : base("report", RequestKind.Change) { }

        public string? Action { get; set; }

        /// <summary>In place of <see cref="Action"/>: several in order, all or none of which are taken.</summary>
        public IEnumerable<string>? Actions { get; set; }

        /// <summary>The game could not carry the steps out, so their agents find another way.</summary>
        public bool? Failed { get; set; }

        /// <inheritdoc cref="TickRequest.ApplyUnseen"/>
        public bool? ApplyUnseen { get; set; }

        /// <summary>A condition that becomes the player's goal.</summary>
        public string? Goal { get; set; }

        /// <summary>A condition that the player seems to be making for, until it holds.</summary>
        public string? Heading { get; set; }

        /// <summary>The characters whom people control from now on.</summary>
        public IEnumerable<string>? Players { get; set; }

        public override ChangeReply Read(Reply reply) => new ChangeReply(reply);

        protected override void Write(JObject fields)
        {
            base.Write(fields);
            fields["action"] = Action;
            fields["actions"] = List(Actions);
            fields["failed"] = Failed;
            fields["apply_unseen"] = ApplyUnseen;
            fields["goal"] = Goal;
            fields["heading"] = Heading;
            fields["players"] = List(Players);
        }
    }

    public sealed class ChangeReply : Reply
    {
        public ChangeReply(Reply reply) : base(reply) => (Changed, Steps) = (First<ChangedEvent>(), All<StepEvent>());

        public ChangedEvent Changed { get; }

        /// <summary>In live mode, what the others do next. Show them, and report them singly or together.</summary>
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

        /// <summary>Reports several steps as one change.</summary>
        public Task<ChangeReply> ReportAsync(IEnumerable<string> actions, CancellationToken cancellation = default) =>
            SendAsync(new ReportRequest { Actions = actions }, cancellation);

        /// <summary>Reports a step that the game could not carry out. Its agents find another way.</summary>
        public Task<ChangeReply> ReportFailedAsync(string action, CancellationToken cancellation = default) =>
            SendAsync(new ReportRequest { Action = action, Failed = true }, cancellation);

        /// <summary>Gives the player another goal.</summary>
        public Task<ChangeReply> ReportGoalAsync(string goal, CancellationToken cancellation = default) =>
            SendAsync(new ReportRequest { Goal = goal }, cancellation);

        /// <summary>Overrules the server's facts.</summary>
        public Task<ChangeReply> ReportAsync(WorldState state, CancellationToken cancellation = default) =>
            SendAsync(new ReportRequest { State = state }, cancellation);
    }
}
