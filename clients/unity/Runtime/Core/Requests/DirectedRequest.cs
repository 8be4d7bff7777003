using System.Collections.Generic;
using System.Linq;
using Newtonsoft.Json.Linq;

namespace Agley
{
    /// <summary>A request with the direction keys. What is left null stays as the session or world has it.</summary>
    public abstract class DirectedRequest<TResult> : SearchRequest<TResult>
    {
        protected DirectedRequest(string type, RequestKind kind) : base(type, kind) { }

        /// <summary>The share of the plan, from 0 to 1, that should run before it is thwarted.</summary>
        public double? PlanShare { get; set; }

        /// <summary>The most steps of any one character between two of the player's.</summary>
        public int? MaxStepsEach { get; set; }

        /// <summary>The most characters who act in the story, the player apart.</summary>
        public int? MaxCast { get; set; }

        public int? MaxOthersInARow { get; set; }

        /// <summary>Goals that earn no rank, such as those that the player has seen.</summary>
        public IEnumerable<(string Character, string Goal)>? Avoid { get; set; }

        /// <summary><c>player</c>, or <c>any</c> to let others act before the player's first step.</summary>
        public string? First { get; set; }

        /// <summary>Whether others go about their own business in an unopposed plan.</summary>
        public bool? Ambient { get; set; }

        /// <summary><c>goal</c>, or <c>plan</c> to end a story where the player's next step cannot run.</summary>
        public string? Thwart { get; set; }

        /// <summary>From 0 to 1: how much rank may be given up for a story that the session has not seen.</summary>
        public double? Variety { get; set; }

        /// <summary>Whether to prefer a story that leaves the player a way out.</summary>
        public bool? Fair { get; set; }

        /// <summary>Whether to prefer, among fair stories, one that is foreshadowed and leaves few ways out.</summary>
        public bool? Suspense { get; set; }

        protected override void Write(JObject fields)
        {
            base.Write(fields);
            fields["plan_share"] = PlanShare;
            fields["max_steps_each"] = MaxStepsEach;
            fields["max_cast"] = MaxCast;
            fields["max_others_in_a_row"] = MaxOthersInARow;
            fields["avoid"] = Avoid == null ? null : new JArray(Avoid.Select(Avoided));
            fields["first"] = First;
            fields["ambient"] = Ambient;
            fields["thwart"] = Thwart;
            fields["variety"] = Variety;
            fields["fair"] = Fair;
            fields["suspense"] = Suspense;
        }

        private static JObject Avoided((string Character, string Goal) item) =>
            new JObject { ["character"] = item.Character, ["goal"] = item.Goal };
    }

    /// <summary>A request about a player's plan.</summary>
    public abstract class PlanRequest<TResult> : DirectedRequest<TResult>
    {
        protected PlanRequest(string type, RequestKind kind) : base(type, kind) { }

        /// <summary>The player's steps in order, as PDDL.</summary>
        public IEnumerable<string>? Plan { get; set; }

        /// <summary>The condition that ends the story, for a scene with other stakes.</summary>
        public string? Goal { get; set; }

        protected override void Write(JObject fields)
        {
            base.Write(fields);
            fields["plan"] = List(Plan);
            fields["goal"] = Goal;
        }
    }
}
