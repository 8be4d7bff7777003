using System.Collections.Generic;
using System.Threading;
using System.Threading.Tasks;
using Newtonsoft.Json.Linq;

namespace Agley
{
    /// <summary>Gives what a game needs to draw a world that it has never seen.</summary>
    public sealed class DescribeRequest : WorldRequest<DescriptionEvent>
    {
        public DescribeRequest() : base("describe") { }

        /// <summary>Whose eyes the facts are seen through. With two, it is the first's idea of the second.</summary>
        public IEnumerable<string>? Believers { get; set; }

        public override DescriptionEvent Read(Reply reply) => reply.First<DescriptionEvent>();

        protected override void Write(JObject fields)
        {
            base.Write(fields);
            fields["believers"] = List(Believers);
        }
    }

    public sealed class DescriptionEvent : AgleyEvent
    {
        public DescriptionEvent() : base("description") { }

        public string World => ReadString("world");
        public string WorldHash => ReadString("world_hash");
        public string Player => ReadString("player");
        public IReadOnlyList<string> Players => ReadStrings("players");

        /// <summary>The player's goal, if there is one.</summary>
        public NarratedGoal? Goal => ReadOptional<NarratedGoal>("goal");

        /// <summary>The author's goal.</summary>
        public NarratedGoal Stakes => Read<NarratedGoal>("stakes");

        public IReadOnlyList<GameChapter> Chapters => ReadList<GameChapter>("chapters");

        /// <summary>The world's own, and then its translations.</summary>
        public IReadOnlyList<string> Languages => ReadStrings("languages");

        public double Variety => ReadDouble("variety");
        public bool Fair => ReadBool("fair");
        public bool Suspense => ReadBool("suspense");
        public bool AvoidSeen => ReadBool("avoid_seen");
        public GameMercy Mercy => Read<GameMercy>("mercy");
        public IReadOnlyList<DescribedEnding> Endings => ReadList<DescribedEnding>("endings");
        public IReadOnlyList<DescribedSetback> Setbacks => ReadList<DescribedSetback>("setbacks");

        /// <summary>Whether it has routines or timed events.</summary>
        public bool Scheduled => ReadBool("scheduled");

        /// <summary><c>goal</c> or <c>plan</c>.</summary>
        public string Thwart => ReadString("thwart");

        /// <summary><c>everything</c> or <c>witnessed</c>.</summary>
        public string Knowledge => ReadString("knowledge");

        /// <summary>Those who have beliefs. Empty if nobody can be mistaken.</summary>
        public IReadOnlyList<string> Characters => ReadStrings("characters");

        /// <summary>Whose eyes <see cref="Facts"/> are seen through.</summary>
        public IReadOnlyList<string> Believers => ReadStrings("believers");

        public int BeliefDepth => ReadInt("belief_depth");
        public int ListedDepth => ReadInt("listed_depth");
        public int Mana => ReadInt("mana");
        public int ScorePerStep => ReadInt("score_per_step");
        public int MaxPlanSteps => ReadInt("max_plan_steps");
        public int Pace => ReadInt("pace");
        public IReadOnlyList<string> Directors => ReadStrings("directors");
        public IReadOnlyList<GameAchievement> Achievements => ReadList<GameAchievement>("achievements");
        public IReadOnlyList<DescribedObject> Objects => ReadList<DescribedObject>("objects");
        public IReadOnlyList<DescribedPredicate> Predicates => ReadList<DescribedPredicate>("predicates");
        public IReadOnlyList<string> Facts => ReadStrings("facts");
    }

    public sealed class GameMercy : JsonView
    {
        public int? MaxThwarts => ReadOptionalInt("max_thwarts");
        public double Chance => ReadDouble("chance");
    }

    public sealed class DescribedEnding : JsonView
    {
        public string Name => ReadString("name");
        public string Status => ReadString("status");
    }

    public sealed class DescribedSetback : JsonView
    {
        public string Name => ReadString("name");
        public bool Rewind => ReadBool("rewind");
    }

    public sealed class DescribedObject : WorldObject
    {
        /// <summary>All the types that it is of.</summary>
        public IReadOnlyList<string> Types => ReadStrings("types");

        public string Title => ReadString("title");
    }

    public sealed class DescribedPredicate : JsonView
    {
        public string Name => ReadString("name");
        public IReadOnlyList<string> Parameters => ReadStrings("parameters");

        /// <summary>No action changes it, as with a map's paths.</summary>
        public bool Static => ReadBool("static");

        /// <summary>It is an object fluent, whose last parameter is its value.</summary>
        public bool Functional => ReadBool("functional");
    }

    public sealed partial class AgleyClient
    {
        /// <inheritdoc cref="DescribeRequest"/>
        public Task<DescriptionEvent> DescribeAsync(string world, CancellationToken cancellation = default) =>
            SendAsync(new DescribeRequest { World = world }, cancellation);
    }

    public sealed partial class AgleySession
    {
        /// <summary>The world as it stands or, given <see cref="DescribeRequest.Believers"/>, as they see it.</summary>
        public Task<DescriptionEvent> DescribeAsync(IEnumerable<string>? believers = null,
            CancellationToken cancellation = default) =>
            SendAsync(new DescribeRequest { Believers = believers }, cancellation);
    }
}
