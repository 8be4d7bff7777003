using System.Collections.Generic;
using System.Threading;
using System.Threading.Tasks;
using Newtonsoft.Json.Linq;

namespace Agley
{
    /// <summary>Says how each world's files stand, at once or when the server has next read any of them.</summary>
    public sealed class WatchRequest : Request<WatchReply>
    {
        public WatchRequest() : base("watch", RequestKind.Read) { }

        /// <summary>The last <see cref="WatchReply.Revision"/>. The answer then waits up to 25 s for news.</summary>
        public string? After { get; set; }

        public override WatchReply Read(Reply reply) => new WatchReply(reply);

        protected override void Write(JObject fields) => fields["after"] = After;
    }

    public sealed class WatchReply : Reply
    {
        internal WatchReply(Reply reply) : base(reply) { }

        public IReadOnlyList<WorldStatusEvent> Worlds => All<WorldStatusEvent>();
        public string? Revision => Done.Revision;
    }

    /// <summary>How the last reading of a world's files went.</summary>
    public sealed class WorldStatusEvent : AgleyEvent
    {
        public WorldStatusEvent() : base("world_status") { }

        public string World => ReadString("world");

        /// <summary>It changes whenever the world is loaded. Null if it never has been.</summary>
        public string? Version => ReadOptionalString("version");

        /// <summary>Its files have errors, so the last good world is still served.</summary>
        public bool Broken => ReadBool("broken");

        /// <summary>Empty for all but the designer.</summary>
        public IReadOnlyList<WorldDiagnostic> Diagnostics => ReadList<WorldDiagnostic>("diagnostics");
    }

    public sealed partial class AgleyClient
    {
        /// <inheritdoc cref="WatchRequest"/>
        public Task<WatchReply> WatchAsync(string? after = null, CancellationToken cancellation = default) =>
            SendAsync(new WatchRequest { After = after }, cancellation);
    }
}
