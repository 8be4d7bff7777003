using System.Threading;
using System.Threading.Tasks;
using Newtonsoft.Json.Linq;

namespace Agley
{
    /// <summary>Gives what the game master asks of the player now, and what it goes by.</summary>
    public sealed class GuidanceRequest : WorldRequest<GuidanceReply>
    {
        public GuidanceRequest() : base("guidance") { }

        /// <summary>Whether to give all its goals and plans too.</summary>
        public bool? Tree { get; set; }

        public override GuidanceReply Read(Reply reply) => new GuidanceReply(reply);

        protected override void Write(JObject fields)
        {
            base.Write(fields);
            fields["tree"] = Tree;
        }
    }

    public sealed class GuidanceReply : Reply
    {
        internal GuidanceReply(Reply reply) : base(reply) { }

        public GuidanceEvent Guidance => First<GuidanceEvent>();
        public GuidePolicyEvent Policy => First<GuidePolicyEvent>();

        /// <summary>Null unless it was asked for.</summary>
        public GuideTreeEvent? Tree => LastOrNull<GuideTreeEvent>();
    }

    public sealed partial class AgleySession
    {
        /// <inheritdoc cref="GuidanceRequest"/>
        public Task<GuidanceReply> GuidanceAsync(bool tree = false, CancellationToken cancellation = default) =>
            SendAsync(new GuidanceRequest { Tree = tree }, cancellation);
    }
}
