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
    }
}
