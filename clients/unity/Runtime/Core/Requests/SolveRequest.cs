using System.Collections.Generic;
using System.Linq;
using Newtonsoft.Json.Linq;

namespace Agley
{
    /// <summary>Finds stories in which nobody is the player. If there is none, one with no steps says why.</summary>
    public sealed class SolveRequest : SearchRequest<IReadOnlyList<StoryReply>>
    {
        public SolveRequest() : base("solve") { }

        public string? Goal { get; set; }

        /// <summary><c>any</c>, <c>shortest</c> or <c>cheapest</c>.</summary>
        public string? Aim { get; set; }

        /// <summary>The most stories to find.</summary>
        public int? Stories { get; set; }

        /// <summary>Steps that must appear, in this order.</summary>
        public IEnumerable<string>? Require { get; set; }

        public bool? NoDetours { get; set; }

        public override IReadOnlyList<StoryReply> Read(Reply reply) =>
            reply.Split((before, after) => before.Type == "story" && after.Type is "step" or "story")
                .Select(story => new StoryReply(story)).ToList();

        protected override void Write(JObject fields)
        {
            base.Write(fields);
            fields["goal"] = Goal;
            fields["aim"] = Aim;
            fields["stories"] = Stories;
            fields["require"] = List(Require);
            fields["no_detours"] = NoDetours;
        }
    }
}
