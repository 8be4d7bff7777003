using System;
using System.Diagnostics;
using System.Threading;
using System.Threading.Tasks;

namespace Agley
{
    /// <summary>
    /// One connection to an agley server, which the first request opens and which is mended when it drops. Nothing
    /// happens between calls of <see cref="Poll"/>: it runs every handler and completes every task, on its caller's
    /// thread. The typed calls are beside their requests, in the Requests folder.
    /// </summary>
    public sealed partial class AgleyClient : RequestSender, IDisposable
    {
        // A longer gap between polls is a breakpoint or a suspended game, which must not count against the server.
        private static readonly TimeSpan LongestFrame = TimeSpan.FromSeconds(1);

        private readonly Stopwatch stopwatch = Stopwatch.StartNew();
        private readonly Connection connection;
        private readonly PendingCalls calls;
        private TimeSpan lastPoll;
        private bool polling;
        private bool disposed;

        /// <param name="address"><c>ws://HOST:7700</c>, <c>wss://HOST:7700</c> or <c>tcp://HOST:7701</c>.</param>
        /// <param name="options">The token, and how to reconnect.</param>
        public AgleyClient(string address, ClientOptions? options = null)
            : base(new object(), (options ??= new ClientOptions()).OnHandlerError)
        {
            Options = options;
            connection = new Connection(ServerAddress.Parse(address), options);
            calls = new PendingCalls(connection, options, Subscribers);
            connection.StateChanged += state => Subscribers.Invoke(StateChanged, state);
        }

        /// <summary>Raised when <see cref="State"/> changes, for a "reconnecting" sign.</summary>
        public event Action<ConnectionState>? StateChanged;

        public ConnectionState State => connection.State;

        /// <summary>
        /// A BCP 47 tag such as <c>pt-BR</c>, in which all later requests ask for their texts. With null, they come in
        /// the session's language or the world's own.
        /// </summary>
        public string? Language { get; set; }

        internal ClientOptions Options { get; }

        private protected override string? UsualLanguage => Language;

        /// <summary>Reads what has arrived, and sends what is due. It never blocks. Call it once a frame.</summary>
        public void Poll()
        {
            lock (Gate)
            {
                if (polling || disposed) return;
                polling = true;
                try
                {
                    var gap = stopwatch.Elapsed - lastPoll;
                    lastPoll += gap;
                    connection.Poll(gap < LongestFrame ? gap : LongestFrame, wanted: calls.Any);
                    calls.Poll();
                }
                finally
                {
                    polling = false;
                }
            }
        }

        /// <summary>
        /// Polls from the thread pool until the client is disposed, for a program that has no frames.
        /// </summary>
        public void PollInBackground() => Task.Run(async () =>
        {
            while (!Volatile.Read(ref disposed))
            {
                Poll();
                await Task.Delay(5);
            }
        });

        /// <summary>Closes the connection, and cancels the requests that have had no answer.</summary>
        public void Dispose()
        {
            lock (Gate)
            {
                if (disposed) return;
                disposed = true;
                connection.Close(new OperationCanceledException("The agley client was disposed."));
            }
        }

        internal override void Submit(Call call) => Submit(call, first: false);

        internal void Submit(Call call, bool first)
        {
            lock (Gate)
            {
                if (disposed) throw new ObjectDisposedException(nameof(AgleyClient));
                calls.Add(call, first);
            }
        }
    }
}
