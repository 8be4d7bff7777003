using System;
using Newtonsoft.Json;
using Newtonsoft.Json.Linq;

namespace Agley
{
    /// <summary>
    /// Keeps a transport open: greets the server, notices silence, and reconnects. It knows no requests.
    /// </summary>
    internal sealed class Connection
    {
        private const int Protocol = 1;
        private const string GreetingId = "hello";

        private readonly Uri address;
        private readonly ClientOptions options;
        private ITransport? transport;
        private TimeSpan heardAt;
        private TimeSpan lostAt;
        private TimeSpan dialAt;
        private int retries;
        private bool pinged;

        public Connection(Uri address, ClientOptions options)
        {
            this.address = address;
            this.options = options;
            Backoff = new Backoff(options);
        }

        public event Action<JObject>? Received;
        public event Action<ConnectionState>? StateChanged;

        /// <summary>What was sent will get no answer, but another connection is on its way.</summary>
        public event Action<AgleyException>? Interrupted;

        /// <summary>Nothing more will be tried until a connection is wanted again.</summary>
        public event Action<Exception>? Closed;

        public ConnectionState State { get; private set; }
        public Backoff Backoff { get; }
        public long MaxMessageBytes { get; private set; }

        /// <summary>The time for which the client has been polled.</summary>
        public TimeSpan Now { get; private set; }

        public void Send(string message) => transport?.Send(message);

        public void Poll(TimeSpan elapsed, bool wanted)
        {
            Now += elapsed;
            if (transport != null) Listen(transport, wanted);
            else if (State == ConnectionState.Disconnected ? wanted : Now >= dialAt) Dial();
        }

        public void Close(Exception cause)
        {
            HangUp();
            retries = 0;
            Enter(ConnectionState.Disconnected);
            Closed?.Invoke(cause);
        }

        private void Dial()
        {
            try
            {
                transport = (options.OpenTransport ?? SocketTransport.Open)(address);
            }
            catch (Exception error)
            {
                Close(Unreachable(error.Message));
                return;
            }
            heardAt = Now;
            Greet();
            if (State == ConnectionState.Disconnected) Enter(ConnectionState.Connecting);
        }

        private void Greet()
        {
            var greeting = new HelloRequest { Token = options.Token }.ToMessage();
            greeting["id"] = GreetingId;
            Send(Wire.Write(greeting));
        }

        private void Listen(ITransport current, bool wanted)
        {
            var closeReason = current.CloseReason; // read first, so that no message can slip in behind it
            while (transport == current && current.Receive() is string message)
            {
                (heardAt, pinged) = (Now, false);
                Read(message);
            }
            if (transport != current) return;

            if (closeReason != null) Drop(Unreachable(closeReason));
            else if (State == ConnectionState.Connected && !wanted) heardAt = Now;
            else if (Now - heardAt > options.Timeout) Drop(Unreachable("it did not answer in time"));
            else if (State == ConnectionState.Connected && !pinged && (Now - heardAt).Ticks > options.Timeout.Ticks / 2)
            {
                pinged = true;
                Greet();
            }
        }

        private void Read(string text)
        {
            if (string.IsNullOrWhiteSpace(text)) return;
            JObject message;
            try
            {
                message = Wire.Read(text);
            }
            catch (JsonException)
            {
                Drop(Unreachable("its answer is not JSON; tcp:// takes the TCP port, and ws:// the HTTP port"));
                return;
            }
            if (State == ConnectionState.Connected) Received?.Invoke(message);
            else ReadGreeting(new AgleyEvent(message));
        }

        private void ReadGreeting(AgleyEvent received)
        {
            if (received.Is(out HelloEvent hello))
            {
                MaxMessageBytes = hello.Limits.TryGetValue("max_message_bytes", out var most) ? most : long.MaxValue;
                var spoken = hello.Protocol;
                if (spoken != Protocol) Close(Unreachable($"it speaks protocol {spoken}, not {Protocol}"));
            }
            else if (received.Is(out ErrorEvent error))
            {
                var refusal = new AgleyException(error);
                if (refusal.IsTransient) Drop(refusal);
                else Close(refusal);
            }
            else if (received.Is(out DoneEvent _))
            {
                Enter(ConnectionState.Connected);
            }
        }

        // A server that was never reached is most likely not running, and the developer should hear of that at once.
        private void Drop(AgleyException cause)
        {
            var wasConnected = State == ConnectionState.Connected;
            if (wasConnected) (lostAt, retries) = (Now, 0);
            var neverReached = State == ConnectionState.Connecting;
            var mayRetry = cause.IsTransient && retries < options.MaxRetries;
            if (neverReached ? !mayRetry : Now - lostAt >= options.ReconnectFor)
            {
                Close(cause);
                return;
            }
            HangUp();
            dialAt = Now + Backoff.After(retries++) + cause.RetryAfter;
            if (!wasConnected) return;
            Enter(ConnectionState.Reconnecting);
            Interrupted?.Invoke(cause);
        }

        private void HangUp()
        {
            transport?.Dispose();
            transport = null;
        }

        private void Enter(ConnectionState state)
        {
            if (State == state) return;
            State = state;
            StateChanged?.Invoke(state);
        }

        private AgleyException Unreachable(string reason) =>
            new AgleyException(ErrorCode.Disconnected, $"no connection to the agley server at {address}: {reason}");
    }
}
