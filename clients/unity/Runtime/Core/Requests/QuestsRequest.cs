using System.Collections.Generic;
using System.Threading;
using System.Threading.Tasks;
using Newtonsoft.Json.Linq;

namespace Agley
{
    /// <summary>Offers quests that hold in a state.</summary>
    public sealed class QuestsRequest : SearchRequest<IReadOnlyList<QuestEvent>>
    {
        public QuestsRequest() : base("quests") { }

        /// <summary>The most offers to make.</summary>
        public int? Count { get; set; }

        /// <summary>The one character to ask.</summary>
        public string? Giver { get; set; }

        /// <summary>Among how many goals each offer is chosen.</summary>
        public int? Candidates { get; set; }

        public long? Seed { get; set; }

        public override IReadOnlyList<QuestEvent> Read(Reply reply) => reply.All<QuestEvent>();

        protected override void Write(JObject fields)
        {
            base.Write(fields);
            fields["count"] = Count;
            fields["giver"] = Giver;
            fields["candidates"] = Candidates;
            fields["seed"] = Seed;
        }
    }

    public sealed partial class AgleyClient
    {
        /// <inheritdoc cref="QuestsRequest"/>
        public Task<IReadOnlyList<QuestEvent>> QuestsAsync(string world, int? count = null,
            CancellationToken cancellation = default) =>
            SendAsync(new QuestsRequest { World = world, Count = count }, cancellation);
    }

    public sealed partial class AgleySession
    {
        /// <inheritdoc cref="QuestsRequest"/>
        public Task<IReadOnlyList<QuestEvent>> QuestsAsync(int? count = null,
            CancellationToken cancellation = default) =>
            SendAsync(new QuestsRequest { Count = count }, cancellation);
    }
}
