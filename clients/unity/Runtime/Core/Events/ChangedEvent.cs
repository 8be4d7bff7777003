using System.Collections.Generic;

namespace Agley
{
    /// <summary>A change to a session is durable. After a reported action, its text says what happened.</summary>
    public sealed class ChangedEvent : StandingEvent, INarration
    {
        public ChangedEvent() : base("changed") { }

        public IReadOnlyList<string> Add => ReadStrings("add");
        public IReadOnlyList<string> Remove => ReadStrings("remove");
        public IReadOnlyList<GameAchievement> Earned => ReadList<GameAchievement>("earned");
        public string? Action => ReadOptionalString("action");
        public string Text => ReadString("text");
        public string TextKey => ReadString("text_key");
        public IReadOnlyDictionary<string, string> TextArgs => ReadNames("text_args");

        /// <summary>Whether the player saw the reported action.</summary>
        public bool Witnessed => ReadBool("witnessed");

        /// <summary>The steps of a batch, or those that failed.</summary>
        public IReadOnlyList<ReportedStep> Actions => ReadList<ReportedStep>("actions");

        public bool Failed => ReadBool("failed");

        /// <summary>The steps that the server took out of sight.</summary>
        public IReadOnlyList<string> Applied => ReadStrings("applied");

        /// <summary>The timed events that fell due. They have been applied, so do not report them.</summary>
        public IReadOnlyList<PlannedStep> Happened => ReadList<PlannedStep>("happened");

        /// <summary>The committed story can no longer run as told, so stop it or commit again.</summary>
        public bool Stale => ReadBool("stale");

        /// <summary>The player's goal, if it has changed. <see cref="AgleySession.Goal"/> always has it.</summary>
        public NarratedGoal? Goal => ReadOptional<NarratedGoal>("goal");

        /// <summary>The chapter, if it has changed. <see cref="AgleySession.Chapter"/> always has it.</summary>
        public GameChapter? Chapter => ReadOptional<GameChapter>("chapter");

        /// <summary>After a stop: why the step that it named cannot run.</summary>
        public BlockedStep? Blocked => ReadOptional<BlockedStep>("blocked");

        /// <summary>After a commit: whether mercy left the plan alone.</summary>
        public bool Spared => ReadBool("spared");

        /// <summary>After a commit: the plan in words.</summary>
        public IReadOnlyList<PlannedStep> Plan => ReadList<PlannedStep>("plan");

        /// <summary>In live mode: the player's likely plan.</summary>
        public IReadOnlyList<string> Predicted => ReadStrings("predicted");

        /// <summary>In live mode: which of the player's goals that plan leads to.</summary>
        public NarratedGoal? PredictedGoal => ReadOptional<NarratedGoal>("predicted_goal");

        public SearchEffort? Search => ReadOptional<SearchEffort>("search");
    }

    /// <summary>A step that cannot run. Its text says why.</summary>
    public sealed class BlockedStep : Narration
    {
        public string Action => ReadString("action");
        public IReadOnlyList<string> Unmet => ReadStrings("unmet");
    }

    /// <summary>A step as PDDL and in words. The player's are orders, such as "Walk to the bridge".</summary>
    public class PlannedStep : Narration
    {
        public string Action => ReadString("action");
    }

    public sealed class ReportedStep : Narration
    {
        public string Action => ReadString("action");
        public bool Witnessed => ReadBool("witnessed");
    }
}
