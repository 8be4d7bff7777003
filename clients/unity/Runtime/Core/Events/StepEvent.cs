using System.Collections.Generic;

namespace Agley
{
    /// <summary>One step of a story.</summary>
    public sealed class StepEvent : NarratedEvent
    {
        public StepEvent() : base("step") { }

        public int Index => ReadInt("index");

        /// <summary>The step as PDDL, which is what a report takes.</summary>
        public string Action => ReadString("action");

        /// <summary>The action's name, such as <c>walk</c>.</summary>
        public string Name => ReadString("name");

        /// <summary>The arguments by parameter, without the <c>?</c>.</summary>
        public IReadOnlyDictionary<string, string> Args => ReadNames("args");

        /// <summary>The characters who consent to it; none for a happening.</summary>
        public IReadOnlyList<string> Agents => ReadStrings("agents");

        public IReadOnlyList<string> Add => ReadStrings("add");
        public IReadOnlyList<string> Remove => ReadStrings("remove");

        /// <summary>The earlier steps that must finish first. The others can be shown at the same time.</summary>
        public IReadOnlyList<int> DependsOn => ReadList("depends_on", index => (int)index);

        /// <summary>Whether it is a step of the player's plan.</summary>
        public bool Player => ReadBool("player");

        /// <summary>Whether the player can see it.</summary>
        public bool Witnessed => ReadBool("witnessed");

        /// <summary>The player sees this step of the scheme before it strikes. Point the camera at it.</summary>
        public bool Foreshadowing => ReadBool("foreshadowing");

        public IReadOnlyList<StepReason> Reasons => ReadList<StepReason>("reasons");

        /// <summary>If this is an ally's step to stop a blow, that blow.</summary>
        public string? Prevents => ReadOptionalString("prevents");
    }

    /// <summary>A condition, as PDDL and in words.</summary>
    public class NarratedGoal : Narration
    {
        public string Goal => ReadString("goal");
    }

    /// <summary>The goal that a character takes a step for.</summary>
    public sealed class StepReason : NarratedGoal
    {
        public string Character => ReadString("character");

        /// <summary>The literals that the character takes for granted, and that are false.</summary>
        public IReadOnlyList<string> Mistaken => ReadStrings("mistaken");

        /// <summary>The step and those literals in one sentence. Null if there are none.</summary>
        public Narration? Thinking => ReadOptional<Narration>("thinking");
    }
}
