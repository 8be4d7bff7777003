using System;
using System.Collections.Generic;
using System.Linq;
using Newtonsoft.Json.Linq;

namespace Agley
{
    /// <summary>
    /// What a request does to the server, which decides whether it is sent again after a lost connection.
    /// </summary>
    public enum RequestKind
    {
        /// <summary>Sent twice, it would act twice. So it fails if the connection drops before its answer.</summary>
        Once,

        /// <summary>It changes nothing. It is sent again, unless part of its answer has been delivered.</summary>
        Read,

        /// <summary>It changes a session under a <c>seq</c>, which makes it safe to send again.</summary>
        Change,

        /// <summary>It makes a session under a <c>key</c>, which makes it safe to send again.</summary>
        Keyed,
    }

    /// <summary>Any request. Its fields are copied when it is sent, and those that are null are left out.</summary>
    public abstract class Request
    {
        private readonly string type;

        private protected Request(string type, RequestKind kind) => (this.type, Kind) = (type, kind);

        public RequestKind Kind { get; }

        /// <summary>Fields that have no property, such as those of a later release.</summary>
        public JObject Extra { get; } = new JObject();

        /// <summary>Its events tell of the past, so no handler gets them.</summary>
        internal virtual bool IsHistory => false;

        internal JObject ToMessage(string? usualLanguage = null)
        {
            // The id stands first, where the server finds it even in a message that it cannot read to the end.
            var message = new JObject { ["id"] = "", ["type"] = type };
            Write(message);
            WriteLanguage(message, usualLanguage);
            foreach (var field in Extra.Properties()) message[field.Name] = field.Value.DeepClone();
            return WithoutNulls(message);
        }

        protected internal static JArray? List(IEnumerable<string>? items) => items == null ? null : new JArray(items);

        internal static string NewKey() => Guid.NewGuid().ToString("N");

        internal static JObject WithoutNulls(JObject fields)
        {
            foreach (var field in fields.Properties().Where(IsNull).ToList()) field.Remove();
            return fields;
        }

        protected virtual void Write(JObject fields) { }

        private protected virtual void WriteLanguage(JObject fields, string? usual) { }

        private static bool IsNull(JProperty field) => field.Value is JValue { Value: null };
    }

    /// <summary>A request whose reply is read as a <typeparamref name="TResult"/>.</summary>
    public abstract class Request<TResult> : Request
    {
        protected Request(string type, RequestKind kind) : base(type, kind) { }

        public abstract TResult Read(Reply reply);
    }

    /// <summary>A request about a world or a session, whose texts may be asked for in another language.</summary>
    public abstract class LocalizedRequest<TResult> : Request<TResult>
    {
        protected LocalizedRequest(string type, RequestKind kind) : base(type, kind) { }

        /// <summary>
        /// A BCP 47 tag such as <c>pt-BR</c>, in place of <see cref="AgleyClient.Language"/>. A session keeps that of
        /// its opening or of a change.
        /// </summary>
        public string? Language { get; set; }

        private protected override void WriteLanguage(JObject fields, string? usual) =>
            fields["language"] = Language ?? usual;
    }

    /// <summary>A request of any type, with its fields as JSON.</summary>
    public sealed class RawRequest : Request<Reply>
    {
        public RawRequest(string type, JObject? fields = null, RequestKind kind = RequestKind.Once) : base(type, kind)
        {
            foreach (var field in fields ?? new JObject()) Extra[field.Key] = field.Value;
        }

        public override Reply Read(Reply reply) => reply;
    }
}
