using System.Collections.Generic;

namespace Agley
{
    /// <summary>A quest offer. Its text is the request, in the giver's words.</summary>
    public sealed class QuestEvent : NarratedEvent
    {
        public QuestEvent() : base("quest") { }

        public string Giver => ReadString("giver");
        public string Goal => ReadString("goal");

        /// <summary>The player's cheapest way to the goal.</summary>
        public IReadOnlyList<string> Steps => ReadStrings("steps");

        /// <summary>Each step in words, for a quest log.</summary>
        public IReadOnlyList<Narration> StepTexts => ReadList<Narration>("step_texts");

        public long Cost => ReadLong("cost");
        public string Motivation => ReadString("motivation");
        public IReadOnlyList<QuestPart> Parts => ReadList<QuestPart>("parts");

        /// <summary>By name, the scores whose sum chose this offer.</summary>
        public IReadOnlyDictionary<string, double> Scores => ReadMap("scores", score => (double)score);
    }

    /// <summary>One thing that a quest asks for, with its own sentence of the text.</summary>
    public sealed class QuestPart : NarratedGoal
    {
        /// <summary><c>wish.KEY</c>, <c>template.KEY</c> or <c>intention</c>.</summary>
        public string Source => ReadString("source");
    }
}
