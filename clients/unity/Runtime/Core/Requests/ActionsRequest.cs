using System.Collections.Generic;
using System.Threading;
using System.Threading.Tasks;
using Newtonsoft.Json.Linq;

namespace Agley
{
    /// <summary>
    /// The action menu: what the player can do at the end of a partly made plan, with nobody else moving.
    /// </summary>
    public sealed class ActionsRequest : WorldRequest<ActionsEvent>
    {
        public ActionsRequest() : base("actions") { }

        public IEnumerable<string>? Plan { get; set; }

        /// <summary>The characters whom people control, in place of the world's or the session's.</summary>
        public IEnumerable<string>? Players { get; set; }

        public override ActionsEvent Read(Reply reply) => reply.First<ActionsEvent>();

        protected override void Write(JObject fields)
        {
            base.Write(fields);
            fields["plan"] = List(Plan);
            fields["players"] = List(Players);
        }
    }

    public sealed class ActionsEvent : AgleyEvent
    {
        public ActionsEvent() : base("actions") { }

        public IReadOnlyList<ActionChoice> Actions => ReadList<ActionChoice>("actions");

        /// <summary>What is in sight.</summary>
        public IReadOnlyList<string> Look => ReadStrings("look");

        /// <summary>Who can be talked to.</summary>
        public IReadOnlyList<string> Talk => ReadStrings("talk");

        public IReadOnlyList<PlannedStep> Plan => ReadList<PlannedStep>("plan");
        public IReadOnlyList<string> Add => ReadStrings("add");
        public IReadOnlyList<string> Remove => ReadStrings("remove");
        public int Mana => ReadInt("mana");
        public long? Seq => ReadOptionalLong("seq");

        /// <summary>Whether a commit would take the plan as it is.</summary>
        public bool ReachesGoal => ReadBool("reaches_goal");

        public string Status => ReadString("status");
        public GameOutcome? Outcome => ReadOptional<GameOutcome>("outcome");
    }

    public sealed class ActionChoice : PlannedStep
    {
        public string Name => ReadString("name");
        public IReadOnlyDictionary<string, string> Args => ReadNames("args");
        public IReadOnlyList<string> Agents => ReadStrings("agents");

        /// <summary>The things that it involves, for a context menu.</summary>
        public IReadOnlyList<string> Objects => ReadStrings("objects");
    }

    public sealed partial class AgleySession
    {
        /// <inheritdoc cref="ActionsRequest"/>
        public Task<ActionsEvent> ActionsAsync(IEnumerable<string>? plan = null,
            CancellationToken cancellation = default) =>
            SendAsync(new ActionsRequest { Plan = plan }, cancellation);
    }
}
