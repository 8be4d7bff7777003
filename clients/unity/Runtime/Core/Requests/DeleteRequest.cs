using System.Threading;
using System.Threading.Tasks;

namespace Agley
{
    /// <summary>Deletes a session for good.</summary>
    public sealed class DeleteRequest : LocalizedRequest<Reply>
    {
        public DeleteRequest() : base("delete", RequestKind.Once) { }

        public override Reply Read(Reply reply) => reply;
    }

    public sealed class DeletedEvent : AgleyEvent
    {
        public DeletedEvent() : base("deleted") { }

        public string Session => ReadString("session");
    }

    public sealed partial class AgleyClient
    {
        /// <inheritdoc cref="DeleteRequest"/>
        public Task DeleteSessionAsync(string id, CancellationToken cancellation = default) =>
            SendAsync(new DeleteRequest { Extra = { ["session"] = id } }, cancellation);
    }
}
