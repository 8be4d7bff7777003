using System;
using System.Collections.Generic;

namespace Agley
{
    /// <summary>A whole session, as it stands.</summary>
    public sealed class SessionEvent : StandingEvent
    {
        public SessionEvent() : base("session") { }

        /// <summary>The id. Whoever has it can play the session.</summary>
        public string Session => ReadString("session");

        public string World => ReadString("world");
        public string WorldHash => ReadString("world_hash");
        public string Label => ReadString("label");
        public string Director => ReadString("director");
        public string Mode => ReadString("mode");
        public string Language => ReadString("language");
        public long Seed => ReadLong("seed");
        public DateTimeOffset Created => ReadTime("created");
        public DateTimeOffset Updated => ReadTime("updated");
        public IReadOnlyList<string> Players => ReadStrings("players");
        public NarratedGoal? Goal => ReadOptional<NarratedGoal>("goal");
        public GameChapter? Chapter => ReadOptional<GameChapter>("chapter");

        /// <summary>What the game said that the player is making for.</summary>
        public string? Heading => ReadOptionalString("heading");

        /// <summary>The <c>seq</c> of the last plan. To resume its story, ask for the transcript from there.</summary>
        public long? LastCommit => ReadOptionalLong("last_commit");

        public IReadOnlyList<GameAchievement> Achievements => ReadList<GameAchievement>("achievements");
        public IReadOnlyList<SeenGoal> Seen => ReadList<SeenGoal>("seen");
        public IReadOnlyList<string> Facts => ReadStrings("facts");

        /// <summary>The objects that the game added.</summary>
        public IReadOnlyList<WorldObject> Objects => ReadList<WorldObject>("objects");

        /// <summary>The world's own objects that the game removed.</summary>
        public IReadOnlyList<string> RemovedObjects => ReadStrings("removed_objects");

        /// <summary>Facts that no longer fit the edited world. They are kept, out of play.</summary>
        public IReadOnlyList<string> AsideFacts => ReadStrings("aside_facts");

        public IReadOnlyList<string> AsideObjects => ReadStrings("aside_objects");
        public IReadOnlyList<string> AsideAchievements => ReadStrings("aside_achievements");
    }

    /// <summary>A goal that the player saw a character act on or achieve.</summary>
    public sealed class SeenGoal : JsonView
    {
        public string Character => ReadString("character");
        public string Goal => ReadString("goal");
    }

    public class WorldObject : JsonView
    {
        public string Name => ReadString("name");
        public string Type => ReadString("type");
    }
}
