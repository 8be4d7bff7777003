using System.Collections.Generic;
using Newtonsoft.Json.Linq;

namespace Agley
{
    /// <summary>Says why a step is explained or what it lacks; without a step, why nobody thwarts the plan.</summary>
    public sealed class WhyRequest : PlanRequest<WhyEvent>
    {
        public WhyRequest() : base("why", RequestKind.Read) { }

        public string? Step { get; set; }

        /// <summary>The steps that come before it, the player's too.</summary>
        public IEnumerable<string>? Before { get; set; }

        public bool? NoDetours { get; set; }

        /// <summary>The characters whom people control, in place of the world's or the session's.</summary>
        public IEnumerable<string>? Players { get; set; }

        public override WhyEvent Read(Reply reply) => reply.First<WhyEvent>();

        protected override void Write(JObject fields)
        {
            base.Write(fields);
            fields["step"] = Step;
            fields["before"] = List(Before);
            fields["no_detours"] = NoDetours;
            fields["players"] = List(Players);
        }
    }

    /// <summary>The answer in words. Each agent's chain is in <see cref="JsonView.Json"/>.</summary>
    public sealed class WhyEvent : NarratedEvent
    {
        public WhyEvent() : base("why") { }

        public string Outcome => ReadString("outcome");
        public string? Action => ReadOptionalString("action");
        public Narration? Diagnosis => ReadOptional<Narration>("diagnosis");
        public SearchEffort Search => Read<SearchEffort>("search");
        public IReadOnlyList<string> Unmet => ReadStrings("unmet");
        public IReadOnlyList<AgentVerdict> Agents => ReadList<AgentVerdict>("agents");
    }

    /// <summary>Whether one agent has a reason for the step.</summary>
    public sealed class AgentVerdict : Narration
    {
        public string Character => ReadString("character");

        /// <summary>What the character lacks, such as <c>does_not_know</c>. Null if they have a reason.</summary>
        public string? Missing => ReadOptionalString("missing");

        /// <summary>What their plan wrongly takes for granted.</summary>
        public IReadOnlyList<string> Mistaken => ReadStrings("mistaken");

        /// <summary>The truths that would give them a reason.</summary>
        public IReadOnlyList<string> Unknown => ReadStrings("unknown");

        /// <summary>A <c>delegated</c> fact that would give them a reason.</summary>
        public string? Remedy => ReadOptionalString("remedy");
    }
}
