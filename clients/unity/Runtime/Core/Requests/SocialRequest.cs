using System.Threading;
using System.Threading.Tasks;

namespace Agley
{
    /// <summary>Gives the meters, traits and statuses, and the traits that a new player may choose.</summary>
    public sealed class SocialRequest : WorldRequest<SocialEvent>
    {
        public SocialRequest() : base("social") { }

        public override SocialEvent Read(Reply reply) => reply.First<SocialEvent>();
    }

    public sealed partial class AgleyClient
    {
        /// <inheritdoc cref="SocialRequest"/>
        public Task<SocialEvent> SocialAsync(string world, CancellationToken cancellation = default) =>
            SendAsync(new SocialRequest { World = world }, cancellation);
    }

    public sealed partial class AgleySession
    {
        /// <inheritdoc cref="SocialRequest"/>
        public Task<SocialEvent> SocialAsync(CancellationToken cancellation = default) =>
            SendAsync(new SocialRequest(), cancellation);
    }
}
