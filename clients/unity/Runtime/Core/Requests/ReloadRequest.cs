using System.Collections.Generic;
using System.Threading;
using System.Threading.Tasks;
using Newtonsoft.Json.Linq;

namespace Agley
{
    /// <summary>Reads a world's folder again. If it is broken, the server keeps the old world and refuses.</summary>
    public sealed class ReloadRequest : LocalizedRequest<ReloadedEvent>
    {
        // Reading a folder twice does no harm, so it is sent again like a read.
        public ReloadRequest() : base("reload", RequestKind.Read) { }

        public string? World { get; set; }

        public override ReloadedEvent Read(Reply reply) => reply.First<ReloadedEvent>();

        protected override void Write(JObject fields) => fields["world"] = World;
    }

    public sealed class ReloadedEvent : AgleyEvent
    {
        public ReloadedEvent() : base("reloaded") { }

        public string World => ReadString("world");
        public IReadOnlyList<WorldDiagnostic> Diagnostics => ReadList<WorldDiagnostic>("diagnostics");

        /// <summary>How many stored sessions need names that the world now lacks; null if that is not known.</summary>
        public long? Stranded => ReadOptionalLong("stranded");

        /// <summary>Those names.</summary>
        public IReadOnlyList<string> Missing => ReadStrings("missing");
    }

    public sealed partial class AgleyClient
    {
        /// <inheritdoc cref="ReloadRequest"/>
        public Task<ReloadedEvent> ReloadAsync(string world, CancellationToken cancellation = default) =>
            SendAsync(new ReloadRequest { World = world }, cancellation);
    }
}
