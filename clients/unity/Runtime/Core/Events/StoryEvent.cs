using System.Collections.Generic;

namespace Agley
{
    /// <summary>Follows a story's steps, and sums it up.</summary>
    public sealed class StoryEvent : AgleyEvent
    {
        public StoryEvent() : base("story") { }

        /// <summary>One of <see cref="StoryOutcome"/>.</summary>
        public string Outcome => ReadString("outcome");

        /// <summary>No story is better, or there is none.</summary>
        public bool Proven => ReadBool("proven");

        /// <summary>Who deals the blow, and why. Null unless a character thwarts the plan.</summary>
        public StoryScheme? Scheme => ReadOptional<StoryScheme>("scheme");

        /// <summary>Whether a way out was established. Null unless the direction is fair or has suspense.</summary>
        public bool? Fair => (bool?)Json["fair"];

        public int WaysOut => ReadInt("ways_out");

        /// <summary>A plan that wins from where the rewind leads. It is for the designer, or for a hint.</summary>
        public IReadOnlyList<PlannedStep> WayOut => ReadList<PlannedStep>("way_out");

        /// <summary>Null after <c>solve</c>, which gives <see cref="Cost"/>.</summary>
        public StoryRank? Rank => ReadOptional<StoryRank>("rank");

        /// <summary>Its appeal by <c>themes</c> and <c>playstyles</c>; empty unless appeal is at work.</summary>
        public IReadOnlyDictionary<string, double> Scores => ReadNumbers("scores");

        public double? Cost => ReadOptionalDouble("cost");
        public IReadOnlyList<IntendedPlan> Intended => ReadList<IntendedPlan>("intended");
        public IReadOnlyList<StoryConflict> Conflicts => ReadList<StoryConflict>("conflicts");
        public IReadOnlyList<CausalLink> Links => ReadList<CausalLink>("links");

        /// <summary>If the goal is an <c>or</c>, the first branch that holds at the end.</summary>
        public StoryEnding? Ending => ReadOptional<StoryEnding>("ending");

        /// <summary>The plan's next step, if the story ends because that cannot run.</summary>
        public BlockedStep? Spoiled => ReadOptional<BlockedStep>("spoiled");

        /// <summary>Why <c>solve</c> found no story.</summary>
        public Narration? Diagnosis => ReadOptional<Narration>("diagnosis");

        public string? Director => ReadOptionalString("director");
        public SearchEffort Search => Read<SearchEffort>("search");
    }

    public static class StoryOutcome
    {
        public const string Thwarted = "thwarted";
        public const string Unopposed = "unopposed";
        public const string Solved = "solved";
        public const string Impossible = "impossible";
        public const string OutOfBudget = "out_of_budget";
    }

    /// <summary>The character who deals the blow, with their goal. Its text is their reason.</summary>
    public sealed class StoryScheme : NarratedGoal
    {
        public string Character => ReadString("character");

        /// <summary>The index of that step.</summary>
        public int Blow => ReadInt("blow");

        /// <summary>It struck before the last rewind too.</summary>
        public bool Persisted => ReadBool("persisted");
    }

    public sealed class StoryRank : JsonView
    {
        public int GoalsAchieved => ReadInt("goals_achieved");
        public int PlanExecuted => ReadInt("plan_executed");
        public int Length => ReadInt("length");
        public int GoalsAttempted => ReadInt("goals_attempted");
    }

    /// <summary>A plan that explains steps, but was never carried out.</summary>
    public sealed class IntendedPlan : JsonView
    {
        /// <summary>For how many steps it follows the story.</summary>
        public int After => ReadInt("after");

        /// <summary>The minds that it is imagined in, the outermost first.</summary>
        public IReadOnlyList<string> Believers => ReadStrings("believers");

        public IReadOnlyList<string> Steps => ReadStrings("steps");
        public IReadOnlyList<Narration> StepTexts => ReadList<Narration>("step_texts");

        /// <summary>For each step, the index of the story's step that carried it out after all, or null.</summary>
        public IReadOnlyList<int?> DoneAt => ReadList("done_at", index => (int?)index);
    }

    /// <summary>A step that undoes a fact which another character's plan relied on.</summary>
    public sealed class StoryConflict : Narration
    {
        public int Step => ReadInt("step");

        /// <summary>Null for a happening.</summary>
        public string? By => ReadOptionalString("by");

        public string Thwarted => ReadString("thwarted");
        public string Blocked => ReadString("blocked");
        public int? PlanIndex => ReadOptionalInt("plan_index");
        public int? IntendedIndex => ReadOptionalInt("intended_index");
        public string Fact => ReadString("fact");
    }

    /// <summary>Step <see cref="To"/> relies on a fact that step <see cref="From"/> asserted.</summary>
    public sealed class CausalLink : JsonView
    {
        public int From => ReadInt("from");
        public int To => ReadInt("to");
        public string Fact => ReadString("fact");
    }

    public sealed class StoryEnding : NarratedGoal
    {
        public int Index => ReadInt("index");
    }

    public sealed class SearchEffort : JsonView
    {
        public long Nodes => ReadLong("nodes");
        public double Ms => ReadDouble("ms");

        /// <summary><c>nodes</c>, <c>ms</c> or <c>memory</c>; null if the search finished.</summary>
        public string? StoppedBy => ReadOptionalString("stopped_by");
    }
}
