using System.Collections.Generic;
using System.Threading;
using System.Threading.Tasks;
using Newtonsoft.Json.Linq;

namespace Agley
{
    /// <summary>A request for words about one object, at the end of a partly made plan.</summary>
    public abstract class ObjectRequest<TEvent> : WorldRequest<TEvent> where TEvent : AgleyEvent, new()
    {
        private protected ObjectRequest(string type) : base(type) { }

        public string? Object { get; set; }
        public IEnumerable<string>? Plan { get; set; }

        /// <summary>The characters whom people control, in place of the world's or the session's.</summary>
        public IEnumerable<string>? Players { get; set; }

        public override TEvent Read(Reply reply) => reply.First<TEvent>();

        protected override void Write(JObject fields)
        {
            base.Write(fields);
            fields["object"] = Object;
            fields["plan"] = List(Plan);
            fields["players"] = List(Players);
        }
    }

    /// <summary>What the player sees of an object.</summary>
    public sealed class LookRequest : ObjectRequest<LookEvent>
    {
        public LookRequest() : base("look") { }
    }

    /// <summary>What a character says to the player.</summary>
    public sealed class TalkRequest : ObjectRequest<TalkEvent>
    {
        public TalkRequest() : base("talk") { }
    }

    public sealed class LookEvent : NarratedEvent
    {
        public LookEvent() : base("look") { }

        public string Object => ReadString("object");
        public bool InSight => ReadBool("in_sight");
        public long? Seq => ReadOptionalLong("seq");
    }

    public sealed class TalkEvent : NarratedEvent
    {
        public TalkEvent() : base("talk") { }

        public string Object => ReadString("object");
        public bool InSight => ReadBool("in_sight");
        public long? Seq => ReadOptionalLong("seq");
    }

    public sealed partial class AgleySession
    {
        /// <inheritdoc cref="LookRequest"/>
        public Task<LookEvent> LookAsync(string name, IEnumerable<string>? plan = null,
            CancellationToken cancellation = default) =>
            SendAsync(new LookRequest { Object = name, Plan = plan }, cancellation);

        /// <inheritdoc cref="TalkRequest"/>
        public Task<TalkEvent> TalkAsync(string name, IEnumerable<string>? plan = null,
            CancellationToken cancellation = default) =>
            SendAsync(new TalkRequest { Object = name, Plan = plan }, cancellation);
    }
}
