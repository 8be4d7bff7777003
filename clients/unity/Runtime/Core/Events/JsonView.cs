using System;
using System.Collections;
using System.Collections.Generic;
using System.Linq;
using Newtonsoft.Json.Linq;

namespace Agley
{
    /// <summary>
    /// Typed properties over a JSON object, read when they are asked for. There is no serializer for IL2CPP to strip. A
    /// field that is missing reads as empty, zero or null.
    /// </summary>
    public abstract class JsonView
    {
        private JObject? json;

        /// <summary>All that the server sent, with the fields that have no property.</summary>
        public JObject Json
        {
            get => json ??= new JObject();
            private protected set => json = value;
        }

        public override string ToString() => Wire.Write(Json);

        internal static T Of<T>(JToken? json) where T : JsonView, new() => new T { json = json as JObject };

        protected string ReadString(string field) => ReadOptionalString(field) ?? "";
        protected string? ReadOptionalString(string field) => (string?)Json[field];
        protected int ReadInt(string field) => ReadOptionalInt(field) ?? 0;
        protected int? ReadOptionalInt(string field) => (int?)Json[field];
        protected long ReadLong(string field) => ReadOptionalLong(field) ?? 0;
        protected long? ReadOptionalLong(string field) => (long?)Json[field];
        protected double ReadDouble(string field) => ReadOptionalDouble(field) ?? 0;
        protected double? ReadOptionalDouble(string field) => (double?)Json[field];
        protected bool ReadBool(string field) => (bool?)Json[field] ?? false;
        protected DateTimeOffset ReadTime(string field) => DateTimeOffset.FromUnixTimeMilliseconds(ReadLong(field));
        protected T Read<T>(string field) where T : JsonView, new() => Of<T>(Json[field]);
        protected T? ReadOptional<T>(string field) where T : JsonView, new() =>
            Json[field] is JObject o ? Of<T>(o) : null;
        protected IReadOnlyList<T> ReadList<T>(string field) where T : JsonView, new() => ReadList(field, Of<T>);
        protected IReadOnlyList<string> ReadStrings(string field) => ReadList(field, item => (string?)item ?? "");
        protected IReadOnlyDictionary<string, string> ReadNames(string field) =>
            ReadMap(field, name => (string?)name ?? "");
        protected IReadOnlyDictionary<string, double> ReadNumbers(string field) =>
            ReadMap(field, number => (double)number);

        protected IReadOnlyList<T> ReadList<T>(string field, Func<JToken, T> read) =>
            Json[field] is JArray items ? new ListView<T>(items, read) : (IReadOnlyList<T>)Array.Empty<T>();

        protected IReadOnlyDictionary<string, T> ReadMap<T>(string field, Func<JToken, T> read) =>
            (Json[field] as JObject ?? new JObject()).Properties()
                .ToDictionary(item => item.Name, item => read(item.Value));

        private sealed class ListView<T> : IReadOnlyList<T>
        {
            private readonly JArray items;
            private readonly Func<JToken, T> read;

            public ListView(JArray items, Func<JToken, T> read) => (this.items, this.read) = (items, read);

            public int Count => items.Count;
            public T this[int index] => read(items[index]);
            public IEnumerator<T> GetEnumerator() => items.Children().Select(read).GetEnumerator();
            IEnumerator IEnumerable.GetEnumerator() => GetEnumerator();
        }
    }
}
