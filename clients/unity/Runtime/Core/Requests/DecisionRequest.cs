using Newtonsoft.Json.Linq;

namespace Agley
{
    /// <summary>A change to a session that is neither a plan nor a report.</summary>
    public abstract class ChangeRequest : LocalizedRequest<ChangeReply>
    {
        protected ChangeRequest(string type) : base(type, RequestKind.Change) { }

        /// <summary>For planning the quests again and, in live mode, the others' next steps.</summary>
        public SearchBudget? Budget { get; set; }

        public override ChangeReply Read(Reply reply) => new ChangeReply(reply);

        protected override void Write(JObject fields) => fields["budget"] = Budget?.ToJson();
    }

    /// <summary>A choice of the player's or the game's that counts as a report, and is rewound like one.</summary>
    public abstract class DecisionRequest : ChangeRequest
    {
        protected DecisionRequest(string type) : base(type) { }
    }
}
