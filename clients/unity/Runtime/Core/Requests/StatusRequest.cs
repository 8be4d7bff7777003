using System.Threading;
using System.Threading.Tasks;

namespace Agley
{
    /// <summary>Gives a session as it stands, with its achievements.</summary>
    public sealed class StatusRequest : LocalizedRequest<SessionEvent>
    {
        public StatusRequest() : base("status", RequestKind.Read) { }

        public override SessionEvent Read(Reply reply) => reply.First<SessionEvent>();
    }

    public sealed partial class AgleyClient
    {
        /// <summary>Goes on with a session that the server has kept.</summary>
        public Task<AgleySession> ResumeSessionAsync(string id, CancellationToken cancellation = default) =>
            JoinAsync(new StatusRequest { Extra = { ["session"] = id } }, cancellation);
    }

    public sealed partial class AgleySession
    {
        /// <inheritdoc cref="StatusRequest"/>
        public Task<SessionEvent> StatusAsync(CancellationToken cancellation = default) =>
            SendAsync(new StatusRequest(), cancellation);
    }
}
