using System.Collections.Generic;

namespace Agley
{
    /// <summary>A move that can be made. Its text is a label for a menu.</summary>
    public sealed class MoveChoice : Narration
    {
        /// <summary>As PDDL.</summary>
        public string Action => ReadString("action");

        public string Move => ReadString("move");
        public NamedText Intent => Read<NamedText>("intent");
        public string Initiator => ReadString("initiator");
        public string? Responder => ReadOptionalString("responder");

        /// <summary>The object in each other role.</summary>
        public IReadOnlyDictionary<string, string> Roles => ReadNames("roles");

        public bool Accepted => ReadBool("accepted");
        public SocialScore Volition => Read<SocialScore>("volition");
        public SocialScore Acceptance => Read<SocialScore>("acceptance");
    }

    /// <summary>A move that was made, by the player or another. Its text is narration.</summary>
    public sealed class MoveEvent : NarratedEvent
    {
        public MoveEvent() : base("move") { }

        /// <summary>As PDDL.</summary>
        public string Action => ReadString("action");

        public string Move => ReadString("move");
        public NamedText Intent => Read<NamedText>("intent");
        public string Initiator => ReadString("initiator");
        public string? Responder => ReadOptionalString("responder");

        /// <summary>The object in each other role.</summary>
        public IReadOnlyDictionary<string, string> Roles => ReadNames("roles");

        public bool Accepted => ReadBool("accepted");
        public SocialScore Volition => Read<SocialScore>("volition");
        public SocialScore Acceptance => Read<SocialScore>("acceptance");
        public string? Outcome => ReadOptionalString("outcome");
        public string Mood => ReadString("mood");
        public IReadOnlyList<string> Tags => ReadStrings("tags");
        public IReadOnlyList<DialogueLine> Dialogue => ReadList<DialogueLine>("dialogue");

        /// <summary>What this move and its triggers made true.</summary>
        public IReadOnlyList<string> Add => ReadStrings("add");

        public IReadOnlyList<string> Remove => ReadStrings("remove");
    }

    public sealed class MovesEvent : AgleyEvent
    {
        public MovesEvent() : base("moves") { }

        /// <summary>The strongest first.</summary>
        public IReadOnlyList<MoveChoice> Moves => ReadList<MoveChoice>("moves");
    }

    public sealed class SocialScore : JsonView
    {
        public long Score => ReadLong("score");

        /// <summary>The rules that made it, the strongest first.</summary>
        public IReadOnlyList<SocialRule> Rules => ReadList<SocialRule>("rules");

        /// <summary>How many more rules there were.</summary>
        public long LeftOut => ReadLong("left_out");
    }

    public sealed class SocialRule : Narration
    {
        public string Rule => ReadString("rule");
        public int Weight => ReadInt("weight");
    }

    /// <summary>A character or an intent, with its label.</summary>
    public sealed class NamedText : Narration
    {
        public string Name => ReadString("name");
    }
}
