using System;
using System.Linq;

namespace Agley
{
    /// <summary>
    /// Handlers by event type. One that throws does not keep the others, or the client, from going on.
    /// </summary>
    internal sealed class Subscribers
    {
        private readonly object gate;
        private readonly Action<Exception> onHandlerError;

        // Replaced and never edited, so that a handler may subscribe or leave.
        private Subscription[] subscriptions = Array.Empty<Subscription>();

        public Subscribers(object gate, Action<Exception> onHandlerError)
        {
            this.gate = gate;
            this.onHandlerError = onHandlerError;
        }

        public IDisposable Add(string type, Action<AgleyEvent> handler)
        {
            var subscription = new Subscription(this, type, handler);
            lock (gate) subscriptions = subscriptions.Append(subscription).ToArray();
            return subscription;
        }

        public void Publish(AgleyEvent received)
        {
            foreach (var subscription in subscriptions)
            {
                if (subscription.Type == received.Type) Invoke(subscription.Handler, received);
            }
        }

        public void Invoke<T>(Action<T>? handler, T value)
        {
            try
            {
                handler?.Invoke(value);
            }
            catch (Exception error)
            {
                onHandlerError(error);
            }
        }

        private sealed class Subscription : IDisposable
        {
            private readonly Subscribers owner;

            public Subscription(Subscribers owner, string type, Action<AgleyEvent> handler) =>
                (this.owner, Type, Handler) = (owner, type, handler);

            public string Type { get; }
            public Action<AgleyEvent>? Handler { get; private set; }

            public void Dispose()
            {
                lock (owner.gate)
                {
                    Handler = null;
                    owner.subscriptions = Array.FindAll(owner.subscriptions, other => other != this);
                }
            }
        }
    }
}
