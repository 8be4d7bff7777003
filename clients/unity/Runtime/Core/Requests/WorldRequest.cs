using System.Collections.Generic;
using System.Linq;
using Newtonsoft.Json.Linq;

namespace Agley
{
    /// <summary>A request about a world. Sent through a session, it starts from that session's facts.</summary>
    public abstract class WorldRequest<TResult> : LocalizedRequest<TResult>
    {
        protected WorldRequest(string type, RequestKind kind = RequestKind.Read) : base(type, kind) { }

        /// <summary>The name of the world's folder. Leave it out in a session.</summary>
        public string? World { get; set; }

        public WorldState? State { get; set; }

        protected override void Write(JObject fields)
        {
            fields["world"] = World;
            fields["state"] = State?.ToJson();
        }
    }

    /// <summary>A request about a world that takes a search to answer.</summary>
    public abstract class SearchRequest<TResult> : WorldRequest<TResult>
    {
        protected SearchRequest(string type, RequestKind kind = RequestKind.Read) : base(type, kind) { }

        public SearchBudget? Budget { get; set; }

        protected override void Write(JObject fields)
        {
            base.Write(fields);
            fields["budget"] = Budget?.ToJson();
        }
    }

    /// <summary>Edits to a world's facts, applied in the order of these properties.</summary>
    public sealed class WorldState
    {
        /// <summary>New objects: the type of each, by its name.</summary>
        public IDictionary<string, string> Objects { get; } = new Dictionary<string, string>();

        /// <summary>New objects that have words of their own, by their PDDL names.</summary>
        public IDictionary<string, NamedObject> NamedObjects { get; } = new Dictionary<string, NamedObject>();

        /// <summary>Replaces all the facts, the map included.</summary>
        public IEnumerable<string>? Facts { get; set; }

        public IEnumerable<string>? Remove { get; set; }
        public IEnumerable<string>? Add { get; set; }

        /// <summary>Facts to make true in place of those that they contradict, as for a teleport.</summary>
        public IEnumerable<string>? Set { get; set; }

        /// <summary>Any effects, such as <c>(increase (gold hero) 3)</c>.</summary>
        public IEnumerable<string>? Effects { get; set; }

        /// <summary>Objects to take out of the world, with every fact that names them.</summary>
        public IEnumerable<string>? RemoveObjects { get; set; }

        internal JObject ToJson() => Request.WithoutNulls(new JObject
        {
            ["objects"] = ObjectsToJson(),
            ["facts"] = Request.List(Facts),
            ["remove"] = Request.List(Remove),
            ["add"] = Request.List(Add),
            ["set"] = Request.List(Set),
            ["effects"] = Request.List(Effects),
            ["remove_objects"] = Request.List(RemoveObjects),
        });

        private JObject ObjectsToJson()
        {
            var objects = new JObject(Objects.Select(added => new JProperty(added.Key, added.Value)));
            foreach (var added in NamedObjects) objects[added.Key] = added.Value.ToJson();
            return objects;
        }
    }

    /// <summary>A new object's type, and what texts call it.</summary>
    public sealed class NamedObject
    {
        public NamedObject(string type, string? name = null) => (Type, Name) = (type, name);

        public string Type { get; }
        public string? Name { get; }

        /// <summary><c>he</c>, <c>she</c>, <c>it</c> or <c>they</c>.</summary>
        public string? Pronoun { get; set; }

        public bool? Plural { get; set; }

        internal JObject ToJson() => Request.WithoutNulls(
            new JObject { ["type"] = Type, ["name"] = Name, ["pronoun"] = Pronoun, ["plural"] = Plural });
    }

    /// <summary>How long to search. The defaults are 5,000 nodes and 1,000 ms.</summary>
    public sealed class SearchBudget
    {
        public long? Nodes { get; set; }
        public int? Ms { get; set; }

        internal JObject ToJson() => Request.WithoutNulls(new JObject { ["nodes"] = Nodes, ["ms"] = Ms });
    }
}
