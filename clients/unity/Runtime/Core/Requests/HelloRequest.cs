using System.Collections.Generic;
using System.Threading;
using System.Threading.Tasks;
using Newtonsoft.Json.Linq;

namespace Agley
{
    /// <summary>Gives the server's version and limits. The client sends one by itself on each connection.</summary>
    internal sealed class HelloRequest : Request<HelloEvent>
    {
        public HelloRequest() : base("hello", RequestKind.Read) { }

        public string? Token { get; set; }

        public override HelloEvent Read(Reply reply) => reply.First<HelloEvent>();

        protected override void Write(JObject fields) =>
            fields["token"] = string.IsNullOrWhiteSpace(Token) ? null : Token!.Trim();
    }

    public sealed class HelloEvent : AgleyEvent
    {
        public HelloEvent() : base("hello") { }

        public int Protocol => ReadInt("protocol");

        /// <summary>The server's version.</summary>
        public string Server => ReadString("server");

        /// <summary><c>player</c> or <c>designer</c>, by the token.</summary>
        public string Role => ReadString("role");

        /// <summary>The types of request that the server takes.</summary>
        public IReadOnlyList<string> Requests => ReadStrings("requests");

        public IReadOnlyDictionary<string, long> Limits =>
            ReadMap("limits", limit => limit.Type is JTokenType.Integer or JTokenType.Float ? (long)limit : 0);
    }

    public sealed partial class AgleyClient
    {
        /// <summary>Connects now, where otherwise the first request would, and gives the server's limits.</summary>
        public Task<HelloEvent> ConnectAsync(CancellationToken cancellation = default) =>
            SendAsync(new HelloRequest { Token = Options.Token }, cancellation);
    }
}
