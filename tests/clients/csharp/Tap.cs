using System;
using System.Collections.Generic;
using System.Linq;
using Newtonsoft.Json.Linq;

namespace Agley.Tests
{
    /// <summary>Sits between a client and its real connections, to watch, edit, hold back or cut what passes.</summary>
    internal sealed class Tap
    {
        public List<JObject> Sent { get; } = new List<JObject>();
        public List<JObject> Received { get; } = new List<JObject>();
        public int Connections { get; private set; }

        /// <summary>Loses the message, and the connection with it.</summary>
        public Func<JObject, bool> CutAt { get; set; } = _ => false;

        /// <summary>What the client gets in place of a message.</summary>
        public Func<JObject, IEnumerable<JObject>> Edit { get; set; } = message => new[] { message };

        /// <summary>Answers a request in the server's place, unless it gives null.</summary>
        public Func<JObject, JObject?> Answer { get; set; } = _ => null;

        public ClientOptions Options => new ClientOptions { OpenTransport = Open };

        public static string TypeOf(JObject message) => (string)message["type"]!;

        public int Count(string type) => Sent.Count(message => TypeOf(message) == type);

        public void CutOnceAt(string type)
        {
            var cuts = 0;
            CutAt = message => TypeOf(message) == type && cuts++ == 0;
        }

        private ITransport Open(Uri address)
        {
            Connections++;
            return new Line(this, SocketTransport.Open(address));
        }

        private sealed class Line : ITransport
        {
            private readonly Queue<JObject> edited = new Queue<JObject>();
            private readonly Tap tap;
            private readonly ITransport real;
            private bool cut;

            public Line(Tap tap, ITransport real) => (this.tap, this.real) = (tap, real);

            public string? CloseReason => cut ? "the test cut it" : real.CloseReason;

            public void Send(string text)
            {
                var message = JObject.Parse(text);
                tap.Sent.Add(message);
                cut = cut || tap.CutAt(message);
                if (cut) return;
                if (tap.Answer(message) is JObject answer)
                {
                    answer["id"] = message["id"];
                    edited.Enqueue(answer);
                }
                else
                {
                    real.Send(text);
                }
            }

            public string? Receive()
            {
                while (edited.Count == 0 && !cut && real.Receive() is string text)
                {
                    var message = JObject.Parse(text);
                    tap.Received.Add(message);
                    cut = tap.CutAt(message);
                    if (!cut) tap.Edit(message).ToList().ForEach(edited.Enqueue);
                }
                return edited.Count > 0 ? edited.Dequeue().ToString() : null;
            }

            public void Dispose() => real.Dispose();
        }
    }
}
