using System.Collections.Generic;
using System.Threading;
using System.Threading.Tasks;

namespace Agley
{
    /// <summary>Lists a session's quests.</summary>
    public sealed class QuestLogRequest : LocalizedRequest<QuestLogReply>
    {
        public QuestLogRequest() : base("quest_log", RequestKind.Read) { }

        public override QuestLogReply Read(Reply reply) => new QuestLogReply(reply);
    }

    public sealed class QuestLogReply : Reply
    {
        internal QuestLogReply(Reply reply) : base(reply) { }

        public QuestLogEvent Log => First<QuestLogEvent>();

        /// <summary>The standing offers of social moves, the accepted quests, and the last that ended.</summary>
        public IReadOnlyList<QuestUpdateEvent> Quests => All<QuestUpdateEvent>();
    }

    public sealed class QuestLogEvent : AgleyEvent
    {
        public QuestLogEvent() : base("quest_log") { }

        public long Seq => ReadLong("seq");
        public int MostActive => ReadInt("most_active");
        public int MostAuthored => ReadInt("most_authored");
    }

    public sealed partial class AgleySession
    {
        /// <inheritdoc cref="QuestLogRequest"/>
        public Task<QuestLogReply> QuestLogAsync(CancellationToken cancellation = default) =>
            SendAsync(new QuestLogRequest(), cancellation);
    }
}
