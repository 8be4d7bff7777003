using System;
using System.Collections.Generic;

namespace Agley
{
    /// <summary>What a <see cref="LocalServer"/> is started with.</summary>
    public sealed class LocalServerOptions
    {
        /// <summary>A folder of worlds, or one world's folder. Null for the server's default.</summary>
        public string? Worlds { get; set; }

        /// <summary>The file that keeps sessions, or <c>:memory:</c>. Null for the server's default.</summary>
        public string? Store { get; set; }

        /// <summary>Other flags of <c>agley serve</c>, such as <c>["--workers"] = "1"</c>.</summary>
        public IDictionary<string, string> Flags { get; } = new Dictionary<string, string>();

        /// <summary>How long the server may take to load its worlds.</summary>
        public TimeSpan StartTimeout { get; set; } = TimeSpan.FromSeconds(60);

        /// <summary>Gets each line of the server's log, on another thread.</summary>
        public Action<string>? OnLog { get; set; }
    }
}
