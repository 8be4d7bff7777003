namespace Agley
{
    /// <summary>How a game stands: the fields that <c>session</c> and <c>changed</c> share.</summary>
    public abstract class StandingEvent : AgleyEvent
    {
        private protected StandingEvent(string type) : base(type) { }

        public long Seq => ReadLong("seq");

        /// <summary>One of <see cref="GameStatus"/>.</summary>
        public string Status => ReadString("status");

        /// <summary>The ending, death or setback.</summary>
        public GameOutcome? Outcome => ReadOptional<GameOutcome>("outcome");

        /// <summary>Zero, or the steps of the rewind that the rules now ask for.</summary>
        public int RewindDue => ReadInt("rewind_due");

        public long Score => ReadLong("score");
        public int Mana => ReadInt("mana");
        public int Plans => ReadInt("plans");
        public int Thwarts => ReadInt("thwarts");
        public int Rewinds => ReadInt("rewinds");

        /// <summary>How many reports stand, which is how far a rewind can go.</summary>
        public int Reports => ReadInt("reports");

        /// <summary>How many of the player's own steps and social moves stand.</summary>
        public int Steps => ReadInt("steps");

        /// <summary>The player's steps and the ticks.</summary>
        public long Clock => ReadLong("clock");

        /// <summary>The world's files were edited since the change before.</summary>
        public bool WorldChanged => ReadBool("world_changed");
    }

    public static class GameStatus
    {
        public const string Playing = "playing";
        public const string Won = "won";
        public const string Lost = "lost";
        public const string Died = "died";
        public const string Setback = "setback";
    }

    public sealed class GameOutcome : Narration
    {
        public string Name => ReadString("name");
    }

    /// <summary>Its text is what opens it.</summary>
    public sealed class GameChapter : Narration
    {
        public string Name => ReadString("name");
        public int Number => ReadInt("number");
        public string Title => ReadString("title");
    }

    public sealed class GameAchievement : Narration
    {
        public string Name => ReadString("name");
        public string Title => ReadString("title");
        public int Points => ReadInt("points");
    }
}
