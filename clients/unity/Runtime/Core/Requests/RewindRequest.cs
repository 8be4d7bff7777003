using System.Threading;
using System.Threading.Tasks;
using Newtonsoft.Json.Linq;

namespace Agley
{
    /// <summary>Undoes a session's last reports. The score and achievements stay.</summary>
    public sealed class RewindRequest : Request<ChangeReply>
    {
        public RewindRequest() : base("rewind", RequestKind.Change) { }

        public int Steps { get; set; }

        public override ChangeReply Read(Reply reply) => new ChangeReply(reply);

        protected override void Write(JObject fields) => fields["steps"] = Steps;
    }

    public sealed partial class AgleySession
    {
        /// <inheritdoc cref="RewindRequest"/>
        public Task<ChangeReply> RewindAsync(int steps, CancellationToken cancellation = default) =>
            SendAsync(new RewindRequest { Steps = steps }, cancellation);
    }
}
