using Newtonsoft.Json.Linq;

namespace Agley
{
    /// <summary>
    /// Any event. A class for one type derives from it and names that type; it is registered nowhere.
    /// </summary>
    public class AgleyEvent : JsonView
    {
        protected AgleyEvent(string type) => Type = type;

        internal AgleyEvent(JObject json) : this(json["type"]?.ToString() ?? "") => Json = json;

        public string Type { get; }

        /// <summary>Whether this is an event of that class: <c>if (received.Is(out StepEvent step))</c>.</summary>
        public bool Is<TEvent>(out TEvent typed) where TEvent : AgleyEvent, new()
        {
            typed = As<TEvent>();
            return typed.Type == Type;
        }

        internal TEvent As<TEvent>() where TEvent : AgleyEvent, new() => Of<TEvent>(Json);
    }
}
