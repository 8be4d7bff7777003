using System.Collections.Generic;
using System.Threading;
using System.Threading.Tasks;
using Newtonsoft.Json.Linq;

namespace Agley
{
    /// <summary>
    /// Starts a session. Give it to <see cref="AgleyClient.OpenSessionAsync(OpenRequest, CancellationToken)"/>.
    /// </summary>
    public sealed class OpenRequest : WorldRequest<SessionEvent>
    {
        public OpenRequest() : base("open", RequestKind.Keyed) { }

        /// <summary>In place of a world: the id of a session that the new game goes on from.</summary>
        public string? Session { get; set; }

        public long? Seed { get; set; }

        /// <summary>Up to 256 bytes to find it by, such as a tester or a slot.</summary>
        public string? Label { get; set; }

        /// <summary><c>planner</c>, <c>scripted</c> or <c>none</c>.</summary>
        public string? Director { get; set; }

        /// <summary><c>plans</c>, or <c>live</c> for a game that moves a step at a time.</summary>
        public string? Mode { get; set; }

        /// <summary>The characters whom people control, for a companion or a co-op game.</summary>
        public IEnumerable<string>? Players { get; set; }

        /// <summary>A condition that is the player's goal, in place of the world's.</summary>
        public string? Goal { get; set; }

        /// <summary>
        /// A random UUID, under which the request makes only one session however often it is sent. Each call makes its
        /// own, unless the game gives one that it keeps over a restart. It is as secret as the session's id.
        /// </summary>
        public string? Key { get; set; }

        public override SessionEvent Read(Reply reply) => reply.First<SessionEvent>();

        protected override void Write(JObject fields)
        {
            base.Write(fields);
            fields["session"] = Session;
            fields["seed"] = Seed;
            fields["label"] = Label;
            fields["director"] = Director;
            fields["mode"] = Mode;
            fields["players"] = List(Players);
            fields["goal"] = Goal;
            fields["key"] = Key ?? NewKey();
        }
    }

    public sealed partial class AgleyClient
    {
        /// <summary>Starts a new game.</summary>
        public Task<AgleySession> OpenSessionAsync(string world, CancellationToken cancellation = default) =>
            OpenSessionAsync(new OpenRequest { World = world }, cancellation);

        /// <summary>Starts a new game.</summary>
        public Task<AgleySession> OpenSessionAsync(OpenRequest request, CancellationToken cancellation = default) =>
            JoinAsync(request, cancellation);

        private Task<AgleySession> JoinAsync(Request request, CancellationToken cancellation) =>
            SendAsync(request, reply => new AgleySession(this, reply), cancellation);
    }
}
