using System;
using System.Threading;
using System.Threading.Tasks;

namespace Agley
{
    /// <summary>Gives a whole session with its history, as text for a save slot.</summary>
    public sealed class ExportRequest : LocalizedRequest<string>
    {
        public ExportRequest() : base("export", RequestKind.Read) { }

        public override string Read(Reply reply) => reply.First<ExportEvent>().Save;
    }

    public sealed class ExportEvent : AgleyEvent
    {
        public ExportEvent() : base("export") { }

        public string Save => string.Concat(ReadStrings("save"));
        public int Format => ReadInt("format");
        public long Length => ReadLong("length");
        public string Session => ReadString("session");
        public long Seq => ReadLong("seq");
        public string World => ReadString("world");
        public string Label => ReadString("label");
        public string Status => ReadString("status");
        public long Score => ReadLong("score");
        public DateTimeOffset Created => ReadTime("created");
        public DateTimeOffset Updated => ReadTime("updated");

        /// <summary>False if the log was too long to be saved with the game.</summary>
        public bool History => ReadBool("history");
    }

    public sealed partial class AgleySession
    {
        /// <inheritdoc cref="ExportRequest"/>
        public Task<string> ExportAsync(CancellationToken cancellation = default) =>
            SendAsync(new ExportRequest(), cancellation);
    }
}
