using System.Collections.Generic;
using System.Threading;
using System.Threading.Tasks;
using Newtonsoft.Json.Linq;

namespace Agley
{
    /// <summary>The fields that <c>story</c> and <c>commit</c> share.</summary>
    public abstract class StoryRequest<TResult> : PlanRequest<TResult>
    {
        private protected StoryRequest(string type, RequestKind kind) : base(type, kind) { }

        /// <summary>How many quest offers follow the story.</summary>
        public int? Quests { get; set; }

        /// <summary>Chooses among the stories that tie, and among the quest offers.</summary>
        public long? Seed { get; set; }

        /// <summary><c>planner</c>, <c>scripted</c> or <c>none</c>.</summary>
        public string? Director { get; set; }

        /// <summary>Adds causal links, and words for intended steps and conflicts.</summary>
        public bool? Detail { get; set; }

        protected override void Write(JObject fields)
        {
            base.Write(fields);
            fields["quests"] = Quests;
            fields["seed"] = Seed;
            fields["director"] = Director;
            fields["detail"] = Detail;
        }
    }

    /// <summary>Finds the best story in which the others thwart the player's plan. It changes nothing.</summary>
    public sealed class StoryRequest : StoryRequest<StoryReply>
    {
        public StoryRequest() : base("story", RequestKind.Read) { }

        /// <summary>The characters whom people control, in place of the world's or the session's.</summary>
        public IEnumerable<string>? Players { get; set; }

        public override StoryReply Read(Reply reply) => new StoryReply(reply);

        protected override void Write(JObject fields)
        {
            base.Write(fields);
            fields["players"] = List(Players);
        }
    }

    public class StoryReply : Reply
    {
        internal StoryReply(Reply reply) : base(reply) =>
            (Steps, Story, Quests) = (All<StepEvent>(), First<StoryEvent>(), All<QuestEvent>());

        public IReadOnlyList<StepEvent> Steps { get; }
        public StoryEvent Story { get; }
        public IReadOnlyList<QuestEvent> Quests { get; }
    }

    public sealed partial class AgleyClient
    {
        /// <inheritdoc cref="StoryRequest"/>
        public Task<StoryReply> StoryAsync(string world, IEnumerable<string> plan,
            CancellationToken cancellation = default) =>
            SendAsync(new StoryRequest { World = world, Plan = plan }, cancellation);
    }
}
