using System.Collections.Generic;
using System.Threading;
using System.Threading.Tasks;

namespace Agley
{
    /// <summary>Lists the server's worlds.</summary>
    public sealed class WorldsRequest : Request<IReadOnlyList<WorldSummary>>
    {
        public WorldsRequest() : base("worlds", RequestKind.Read) { }

        public override IReadOnlyList<WorldSummary> Read(Reply reply) => reply.First<WorldsEvent>().Worlds;
    }

    public sealed class WorldsEvent : AgleyEvent
    {
        public WorldsEvent() : base("worlds") { }

        public IReadOnlyList<WorldSummary> Worlds => ReadList<WorldSummary>("worlds");
    }

    public sealed class WorldSummary : JsonView
    {
        public string Name => ReadString("name");
        public string Player => ReadString("player");

        /// <summary>The author's goal.</summary>
        public string Goal => ReadString("goal");

        /// <summary>The world's own, and then its translations.</summary>
        public IReadOnlyList<string> Languages => ReadStrings("languages");

        public int MaxPlanSteps => ReadInt("max_plan_steps");

        /// <summary>How many offers follow a story by default.</summary>
        public int Quests => ReadInt("quests");
    }

    public sealed partial class AgleyClient
    {
        /// <inheritdoc cref="WorldsRequest"/>
        public Task<IReadOnlyList<WorldSummary>> WorldsAsync(CancellationToken cancellation = default) =>
            SendAsync(new WorldsRequest(), cancellation);
    }
}
