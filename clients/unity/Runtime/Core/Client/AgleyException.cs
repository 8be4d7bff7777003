using System;
using System.Collections.Generic;
using Newtonsoft.Json.Linq;

namespace Agley
{
    /// <summary>A request that the server refused, or that could not reach it. Act on <see cref="Code"/>.</summary>
    public sealed class AgleyException : Exception
    {
        internal AgleyException(ErrorEvent error)
            : base($"{error.Code}{(error.Where == "" ? "" : " at ")}{error.Where}: {error.Message}") => Event = error;

        internal AgleyException(string code, string message)
            : this(JsonView.Of<ErrorEvent>(new JObject { ["type"] = "error", ["code"] = code, ["message"] = message }))
        {
        }

        /// <summary>The whole error, with its <c>diagnostics</c> and any fields that later releases add.</summary>
        public ErrorEvent Event { get; }

        /// <summary>One of <see cref="ErrorCode"/>, or one that a later release adds.</summary>
        public string Code => Event.Code;

        /// <summary>A JSON pointer into the request, such as <c>/plan/2</c>.</summary>
        public string Where => Event.Where;

        /// <summary>The conditions that keep a step from running.</summary>
        public IReadOnlyList<string> Unmet => Event.Unmet;

        /// <summary>Nothing was changed, and the same request may succeed later.</summary>
        public bool IsTransient => Code is ErrorCode.Busy or ErrorCode.RateLimited or ErrorCode.StoreFailed;

        /// <summary>How long the server asks for before the next try; zero if it does not say.</summary>
        public TimeSpan RetryAfter => TimeSpan.FromMilliseconds(Event.RetryAfterMs ?? 0);
    }
}
