using System;
using System.Collections.Generic;
using System.Threading;

namespace Agley
{
    /// <summary>
    /// One playthrough. It gives its requests their <c>session</c> and <c>seq</c>, sends them in the order made, and
    /// keeps a copy of the facts and the score. The typed calls are beside their requests, in the Requests folder.
    /// </summary>
    public sealed partial class AgleySession : RequestSender
    {
        private readonly HashSet<string> facts = new HashSet<string>(StringComparer.OrdinalIgnoreCase);
        private readonly AgleyClient client;
        private bool stale;
        private bool refreshing;

        internal AgleySession(AgleyClient client, Reply opening) : base(client.Gate, client.Options.OnHandlerError)
        {
            this.client = client;
            var opened = opening.First<SessionEvent>();
            (Id, World, Standing, Opening) = (opened.Session, opened.World, opened, opening);
            (Goal, Chapter) = (opened.Goal, opened.Chapter);
            facts.UnionWith(opened.Facts);
        }

        /// <summary>
        /// Raised with each change that fails, in the order made, for a game that does not await its reports.
        /// </summary>
        public event Action<Request, AgleyException>? ChangeFailed;

        /// <summary>Keep it, to go on later with <see cref="AgleyClient.ResumeSessionAsync"/>.</summary>
        public string Id { get; }

        public string World { get; }

        /// <summary>The reply that gave this session. It came before any of its handlers could be added.</summary>
        public Reply Opening { get; }

        /// <summary>The status, score and mana, from the latest <c>session</c> or <c>changed</c> event.</summary>
        public StandingEvent Standing { get; private set; }

        public long Seq => Standing.Seq;

        /// <summary>The player's present goal, if there is one.</summary>
        public NarratedGoal? Goal { get; private set; }

        /// <summary>The present chapter, if the world has any.</summary>
        public GameChapter? Chapter { get; private set; }

        /// <summary>All that is true, as far as the server has acknowledged.</summary>
        public IReadOnlyCollection<string> Facts => facts;

        internal AcceptedQuests Quests { get; } = new AcceptedQuests();

        private protected override string? UsualLanguage => client.Language;

        /// <summary>
        /// Whether a fact such as <c>(at goblin tower)</c> is among <see cref="Facts"/>, in any letter case.
        /// </summary>
        public bool Holds(string fact) => facts.Contains(fact);

        internal override void Submit(Call call)
        {
            lock (Gate)
            {
                if (stale && !refreshing) Refresh(null);
                if (call.Kind == RequestKind.Change && Quests.Stale) ListQuests(first: false);
                var ended = call.Ended;
                call.Ended = (reply, error) =>
                {
                    void End()
                    {
                        if (call.Kind == RequestKind.Change && error is AgleyException failure)
                        {
                            Subscribers.Invoke(request => ChangeFailed?.Invoke(request, failure), call.Request);
                        }
                        ended?.Invoke(reply, error);
                    }

                    // Once the client has given up, the game must hear of it before it makes another change.
                    var gaveUp = call.Refusal != null || client.State == ConnectionState.Disconnected;
                    stale |= LeavesUnsure(call, error);
                    if (stale && !gaveUp) Refresh(End);
                    else End();
                };
                client.Submit(Claim(call), first: false);
            }
        }

        internal void Observe(AgleyEvent received)
        {
            if (received.Is(out SessionEvent status) && status.Session == Id)
            {
                var missedSomething = stale || status.Seq != Seq || status.WorldChanged;
                if (missedSomething && !Quests.Stale) ListQuests(first: true);
                facts.Clear();
                facts.UnionWith(status.Facts);
                (Standing, Goal, Chapter, stale) = (status, status.Goal, status.Chapter, false);
            }
            else if (received.Is(out ChangedEvent changed))
            {
                facts.ExceptWith(changed.Remove);
                facts.UnionWith(changed.Add);
                Standing = changed;
                if (changed.Json.ContainsKey("goal")) Goal = changed.Goal;
                if (changed.Json.ContainsKey("chapter")) Chapter = changed.Chapter;

                // The event leaves out what an edit to the world did, and the status behind a passing setback.
                stale |= changed.WorldChanged || (changed.Status == GameStatus.Setback && changed.RewindDue == 0);
            }
            Subscribers.Publish(received);
        }

        private bool LeavesUnsure(Call call, Exception? error) => error switch
        {
            null => call.Kind == RequestKind.Change && (long?)call.Message["seq"] > Seq,
            AgleyException { Code: ErrorCode.SeqConflict } => true,
            _ => call.InDoubt && call.Kind != RequestKind.Read,
        };

        private Call Claim(Call call)
        {
            call.Session = this;
            call.Message["session"] = Id;
            return call;
        }

        // Asks for the status ahead of the requests that wait. If that fails, the next request asks again.
        private void Refresh(Action? then)
        {
            var call = Claim(new Call(new StatusRequest(), UsualLanguage, CancellationToken.None));
            call.Ended = (reply, error) =>
            {
                refreshing = false;
                then?.Invoke();
            };
            client.Submit(call, first: true);
            refreshing = true;
        }

        private void ListQuests(bool first)
        {
            var call = Claim(new Call(new QuestLogRequest(), UsualLanguage, CancellationToken.None));
            call.IsSilent = true;
            call.Ended = (reply, error) =>
            {
                if (error != null) Quests.Clear();
            };
            Quests.Stale = false;
            client.Submit(call, first);
        }
    }
}
