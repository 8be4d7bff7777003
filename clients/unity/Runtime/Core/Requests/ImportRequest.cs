using System.Threading;
using System.Threading.Tasks;
using Newtonsoft.Json.Linq;

namespace Agley
{
    /// <summary>Makes a new session from a save.</summary>
    public sealed class ImportRequest : Request<SessionEvent>
    {
        public ImportRequest() : base("import", RequestKind.Once) { }

        public string? Save { get; set; }

        /// <summary>The world's name, if its folder was renamed.</summary>
        public string? World { get; set; }

        /// <summary>Replaces the saved label.</summary>
        public string? Label { get; set; }

        public override SessionEvent Read(Reply reply) => reply.First<SessionEvent>();

        protected override void Write(JObject fields)
        {
            fields["save"] = Save;
            fields["world"] = World;
            fields["label"] = Label;
        }
    }

    public sealed partial class AgleyClient
    {
        /// <inheritdoc cref="ImportRequest"/>
        public Task<AgleySession> ImportSessionAsync(string save, CancellationToken cancellation = default) =>
            ImportSessionAsync(new ImportRequest { Save = save }, cancellation);

        /// <inheritdoc cref="ImportRequest"/>
        public Task<AgleySession> ImportSessionAsync(ImportRequest request, CancellationToken cancellation = default) =>
            JoinAsync(request, cancellation);
    }
}
