using System.Collections.Generic;
using System.Threading;
using System.Threading.Tasks;

namespace Agley
{
    /// <summary>Gives what a game needs to draw a world that it has never seen.</summary>
    public sealed class DescribeRequest : WorldRequest<DescriptionEvent>
    {
        public DescribeRequest() : base("describe") { }

        public override DescriptionEvent Read(Reply reply) => reply.First<DescriptionEvent>();
    }

    /// <summary>A world. Its mercy, endings and setbacks are in <see cref="JsonView.Json"/>.</summary>
    public sealed class DescriptionEvent : AgleyEvent
    {
        public DescriptionEvent() : base("description") { }

        public string World => ReadString("world");
        public string WorldHash => ReadString("world_hash");
        public string Player => ReadString("player");

        /// <summary>The player's goal, if there is one.</summary>
        public NarratedGoal? Goal => ReadOptional<NarratedGoal>("goal");

        /// <summary>The author's goal.</summary>
        public NarratedGoal Stakes => Read<NarratedGoal>("stakes");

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
    }

    public sealed partial class AgleyClient
    {
        /// <inheritdoc cref="DescribeRequest"/>
        public Task<DescriptionEvent> DescribeAsync(string world, CancellationToken cancellation = default) =>
            SendAsync(new DescribeRequest { World = world }, cancellation);
    }
}
