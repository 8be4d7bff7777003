using System.Collections.Generic;

namespace Agley
{
    /// <summary>A plot point has fired. Its text is what the player learns.</summary>
    public sealed class PlotRevealedEvent : NarratedEvent
    {
        public PlotRevealedEvent() : base("plot_revealed") { }

        public string Point => ReadString("point");
        public string Title => ReadString("title");
        public string? Storyline => ReadOptionalString("storyline");

        /// <summary>Where it was found.</summary>
        public string? Space => ReadOptionalString("space");

        /// <summary>Who told it.</summary>
        public string? Speaker => ReadOptionalString("speaker");

        public string? Mood => ReadOptionalString("mood");
        public Narration? Line => ReadOptional<Narration>("line");
        public IReadOnlyDictionary<string, double> Weights => ReadNumbers("weights");
        public double Distance => ReadDouble("distance");

        /// <summary>The points that will now never be placed or told.</summary>
        public IReadOnlyList<string> Closed => ReadStrings("closed");
    }

    /// <summary>Show this point in this space.</summary>
    public sealed class PlotPlacedEvent : AgleyEvent
    {
        public PlotPlacedEvent() : base("plot_placed") { }

        public string Point => ReadString("point");
        public string Space => ReadString("space");
        public IReadOnlyDictionary<string, double> Weights => ReadNumbers("weights");
        public double Distance => ReadDouble("distance");
        public double Viability => ReadDouble("viability");
        public double? Gap => ReadOptionalDouble("gap");
        public string? RunnerUp => ReadOptionalString("runner_up");
    }

    /// <summary>Hide this point.</summary>
    public sealed class PlotRemovedEvent : AgleyEvent
    {
        public PlotRemovedEvent() : base("plot_removed") { }

        public string Point => ReadString("point");
        public string Space => ReadString("space");

        /// <summary><c>revealed</c>, <c>unavailable</c>, <c>replaced</c> or <c>rewound</c>.</summary>
        public string Cause => ReadString("cause");
    }

    /// <summary>The points that can come up in talk have changed.</summary>
    public sealed class PlotActiveEvent : AgleyEvent
    {
        public PlotActiveEvent() : base("plot_active") { }

        public IReadOnlyList<ActivePoint> Active => ReadList<ActivePoint>("active");
    }

    public sealed class PlayerModelEvent : AgleyEvent
    {
        public PlayerModelEvent() : base("player_model") { }

        /// <summary>From 0 to 1 for each playstyle.</summary>
        public IReadOnlyDictionary<string, double> Model => ReadNumbers("model");

        /// <summary><c>opened</c>, <c>action</c>, <c>point</c>, <c>quest</c> or <c>rewound</c>.</summary>
        public string Cause => ReadString("cause");

        /// <summary>That of the action, the point or the quest.</summary>
        public string? Name => ReadOptionalString("name");
    }

    public sealed class ActivePoint : JsonView
    {
        public string Point => ReadString("point");
        public double Score => ReadDouble("score");
        public double Cohesion => ReadDouble("cohesion");
        public double Mixing => ReadDouble("mixing");
        public double Concentration => ReadDouble("concentration");
        public int SharedTags => ReadInt("shared_tags");
    }
}
