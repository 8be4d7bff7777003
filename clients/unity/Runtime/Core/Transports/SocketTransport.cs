using System;
using System.Collections.Concurrent;
using System.Threading;
using System.Threading.Tasks;

namespace Agley
{
    /// <summary>A socket that is worked from the thread pool, between two queues.</summary>
    public abstract class SocketTransport : ITransport
    {
        private readonly ConcurrentQueue<string> inbox = new ConcurrentQueue<string>();
        private Task lastWrite = Task.CompletedTask;
        private volatile string? closeReason;

        private protected SocketTransport() { }

        public string? CloseReason => closeReason;

        /// <summary>Starts a TCP connection or a WebSocket, as the address says.</summary>
        public static ITransport Open(Uri address)
        {
            var transport = address.Scheme == "tcp" ? (SocketTransport)new TcpTransport() : new WebSocketTransport();
            transport.Start(address);
            return transport;
        }

        // A write that fails breaks the socket, and the reader reports that.
        public void Send(string message) => lastWrite = lastWrite.ContinueWith(async before =>
        {
            if (before.Exception == null) await WriteAsync(message);
        }, CancellationToken.None, TaskContinuationOptions.None, TaskScheduler.Default).Unwrap();

        public string? Receive() => inbox.TryDequeue(out var message) ? message : null;

        public abstract void Dispose();

        private void Start(Uri address)
        {
            var connected = lastWrite = Task.Run(() => ConnectAsync(address));
            Task.Run(async () =>
            {
                try
                {
                    await connected;
                    while (await ReadAsync() is string message) inbox.Enqueue(message);
                    closeReason = "it closed the connection";
                }
                catch (Exception error)
                {
                    closeReason = error.GetBaseException().Message;
                }
            });
        }

        protected abstract Task ConnectAsync(Uri address);

        protected abstract Task WriteAsync(string message);

        /// <summary>The next whole message, or null at the end.</summary>
        protected abstract Task<string?> ReadAsync();
    }
}
