using System.Collections.Generic;

namespace Agley
{
    /// <summary>The last event of a request that succeeded.</summary>
    public sealed class DoneEvent : AgleyEvent
    {
        public DoneEvent() : base("done") { }

        /// <summary>What cut the quest offers short: <c>nodes</c>, <c>ms</c> or <c>memory</c>.</summary>
        public string? StoppedBy => ReadOptionalString("stopped_by");

        /// <summary>How many goals were <c>offered</c>, <c>impossible</c> and so on.</summary>
        public IReadOnlyDictionary<string, long> Offers => ReadMap("offers", count => (long)count);

        /// <summary>Where a transcript goes on.</summary>
        public long? Next => ReadOptionalLong("next");

        /// <summary>What the next <c>watch</c> waits after.</summary>
        public string? Revision => ReadOptionalString("revision");
    }
}
