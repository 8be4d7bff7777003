using System.Collections.Generic;
using Newtonsoft.Json.Linq;

namespace Agley
{
    /// <summary>Says why a step is explained or what it lacks; without a step, why nobody thwarts the plan.</summary>
    public sealed class WhyRequest : DirectedRequest<WhyEvent>
    {
        public WhyRequest() : base("why", RequestKind.Read) { }

        public string? Step { get; set; }

        /// <summary>The steps that come before it, the player's too.</summary>
        public IEnumerable<string>? Before { get; set; }

        public bool? NoDetours { get; set; }

        public override WhyEvent Read(Reply reply) => reply.First<WhyEvent>();

        protected override void Write(JObject fields)
        {
            base.Write(fields);
            fields["step"] = Step;
            fields["before"] = List(Before);
            fields["no_detours"] = NoDetours;
        }
    }

    /// <summary>The answer in words. Each agent's chain and the diagnosis are in <see cref="JsonView.Json"/>.</summary>
    public sealed class WhyEvent : NarratedEvent
    {
        public WhyEvent() : base("why") { }

        public string Outcome => ReadString("outcome");
        public IReadOnlyList<string> Unmet => ReadStrings("unmet");
        public IReadOnlyList<Narration> Agents => ReadList<Narration>("agents");
    }
}
