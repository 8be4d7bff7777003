using System.Collections.Generic;

namespace Agley
{
    /// <summary>The game master's goals and plans.</summary>
    public sealed class GuideTreeEvent : AgleyEvent
    {
        public GuideTreeEvent() : base("guide_tree") { }

        public IReadOnlyList<string> Themes => ReadStrings("themes");
        public IReadOnlyList<GuideAction> Actions => ReadList<GuideAction>("actions");
        public IReadOnlyList<GuideSanction> Sanctions => ReadList<GuideSanction>("sanctions");

        /// <summary>The first is the root.</summary>
        public IReadOnlyList<GuideGoal> Goals => ReadList<GuideGoal>("goals");

        public IReadOnlyList<GuidePlan> Plans => ReadList<GuidePlan>("plans");
    }

    public sealed class GuideAction : JsonView
    {
        public string Name => ReadString("name");
        public IReadOnlyList<string> Themes => ReadStrings("themes");

        /// <summary>Whether a norm may name it.</summary>
        public bool Player => ReadBool("player");
    }

    public sealed class GuideSanction : JsonView
    {
        public string Name => ReadString("name");
        public IReadOnlyDictionary<string, double> Themes => ReadNumbers("themes");
    }

    public sealed class GuideGoal : Narration
    {
        public string Name => ReadString("name");
        public IReadOnlyList<string> Plans => ReadStrings("plans");
        public IReadOnlyDictionary<string, double> ThemeChances => ReadNumbers("theme_chances");
        public IReadOnlyDictionary<string, double> ActionChances => ReadNumbers("action_chances");
    }

    public sealed class GuidePlan : JsonView
    {
        public string Name => ReadString("name");
        public string Goal => ReadString("goal");
        public IReadOnlyList<string> Goals => ReadStrings("goals");
        public IReadOnlyList<string> Actions => ReadStrings("actions");
        public IReadOnlyDictionary<string, double> ThemeChances => ReadNumbers("theme_chances");
        public IReadOnlyDictionary<string, double> ActionChances => ReadNumbers("action_chances");
        public double Score => ReadDouble("score");
        public bool Committed => ReadBool("committed");
        public bool Failed => ReadBool("failed");
    }
}
