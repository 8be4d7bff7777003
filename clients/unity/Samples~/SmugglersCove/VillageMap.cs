using System.Collections.Generic;
using System.Linq;
using UnityEngine;

namespace Agley.Samples
{
    /// <summary>Stands in for a level and its navigation: the places, and a name that walks for each person.</summary>
    public sealed class VillageMap
    {
        public const float Width = 520;
        private const float PixelsPerTurn = 220;
        private const float RowHeight = 18;

        private static readonly Dictionary<string, Vector2> Places = new Dictionary<string, Vector2>
        {
            ["cove"] = new Vector2(20, 20),
            ["cliff"] = new Vector2(185, 20),
            ["church"] = new Vector2(350, 20),
            ["quay"] = new Vector2(20, 200),
            ["market"] = new Vector2(185, 200),
            ["cottages"] = new Vector2(350, 200),
            ["inn"] = new Vector2(20, 380),
            ["lockup"] = new Vector2(185, 380),
        };

        private readonly Dictionary<string, Figure> figures = new Dictionary<string, Figure>();

        public void Populate(DescriptionEvent world)
        {
            foreach (var person in world.Objects.Where(each => each.Types.Contains("person")))
            {
                figures[person.Name] = new Figure { Title = person.Title, Row = figures.Count + 1 };
            }
            Follow(world.Facts);
            foreach (var figure in figures.Values) figure.Position = figure.Destination;
        }

        /// <summary>Sends people to where these facts put them, which covers the player's steps and rewinds.</summary>
        public void Follow(IEnumerable<string> facts)
        {
            foreach (var terms in facts.Select(fact => fact.Trim('(', ')').Split(' ')))
            {
                if (terms[0] == "at") Send(terms[1], terms[2]);
            }
        }

        public void Send(string who, string place) => figures[who].Destination = Places[place];

        public void Walk(float turns)
        {
            foreach (var figure in figures.Values)
            {
                figure.Position = Vector2.MoveTowards(figure.Position, figure.Destination, turns * PixelsPerTurn);
            }
        }

        public void Draw()
        {
            foreach (var place in Places) GUI.Box(new Rect(place.Value.x, place.Value.y, 140, 170), place.Key);
            foreach (var figure in figures.Values)
            {
                var corner = figure.Position;
                GUI.Label(new Rect(corner.x + 8, corner.y + figure.Row * RowHeight, 130, 22), figure.Title);
            }
        }

        private sealed class Figure
        {
            public string Title { get; set; } = "";

            /// <summary>Each has a row of its own, so that those in one place do not overlap.</summary>
            public int Row { get; set; }

            public Vector2 Position { get; set; }
            public Vector2 Destination { get; set; }
        }
    }
}
