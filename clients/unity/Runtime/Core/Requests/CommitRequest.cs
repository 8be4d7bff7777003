using System.Collections.Generic;
using System.Threading;
using System.Threading.Tasks;

namespace Agley
{
    /// <summary>Commits a session's player to a plan, and gets its story. Report each step once it is shown.</summary>
    public sealed class CommitRequest : StoryRequest<CommitReply>
    {
        public CommitRequest() : base("commit", RequestKind.Change) { }

        public override CommitReply Read(Reply reply) => new CommitReply(reply);
    }

    public sealed class CommitReply : StoryReply
    {
        internal CommitReply(Reply reply) : base(reply) { }

        public ChangedEvent Changed => First<ChangedEvent>();
    }

    public sealed partial class AgleySession
    {
        /// <inheritdoc cref="CommitRequest"/>
        public Task<CommitReply> CommitAsync(IEnumerable<string> plan, CancellationToken cancellation = default) =>
            SendAsync(new CommitRequest { Plan = plan }, cancellation);
    }
}
