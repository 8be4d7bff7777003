namespace Agley
{
    /// <summary>A choice of the player's or the game's that counts as a report, and is rewound like one.</summary>
    public abstract class DecisionRequest : Request<ChangeReply>
    {
        protected DecisionRequest(string type) : base(type, RequestKind.Change) { }

        public override ChangeReply Read(Reply reply) => new ChangeReply(reply);
    }
}
