using System.Threading;
using System.Threading.Tasks;
using Newtonsoft.Json.Linq;

namespace Agley
{
    /// <summary>Says that a turn went by in which the player did nothing. The reply has what the others do.</summary>
    public sealed class TickRequest : ChangeRequest
    {
        public TickRequest() : base("tick") { }

        /// <summary>The server itself takes the steps that no player would see.</summary>
        public bool? ApplyUnseen { get; set; }

        protected override void Write(JObject fields)
        {
            base.Write(fields);
            fields["apply_unseen"] = ApplyUnseen;
        }
    }

    public sealed partial class AgleySession
    {
        /// <inheritdoc cref="TickRequest"/>
        public Task<ChangeReply> TickAsync(CancellationToken cancellation = default) =>
            SendAsync(new TickRequest(), cancellation);
    }
}
