using System;

namespace Agley
{
    /// <summary>
    /// One connection that carries whole messages. The client polls it, and no member may block or throw.
    /// </summary>
    public interface ITransport : IDisposable
    {
        /// <summary>
        /// Null while the connection is opening or open. It is set after the last message has arrived.
        /// </summary>
        string? CloseReason { get; }

        /// <summary>Queues a message, also before the connection is open.</summary>
        void Send(string message);

        /// <summary>The next message that has arrived, or null.</summary>
        string? Receive();
    }
}
