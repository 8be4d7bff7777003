using System;
using System.IO;
using System.Net.WebSockets;
using System.Text;
using System.Threading;
using System.Threading.Tasks;

namespace Agley
{
    /// <summary>The WebSocket of every platform but WebGL.</summary>
    internal sealed class WebSocketTransport : SocketTransport
    {
        private readonly ClientWebSocket socket = new ClientWebSocket();
        private readonly byte[] buffer = new byte[16 * 1024];

        public override void Dispose() => socket.Dispose();

        protected override Task ConnectAsync(Uri address)
        {
            if (address.IsLoopback) socket.Options.Proxy = null;
            return socket.ConnectAsync(address, CancellationToken.None);
        }

        protected override Task WriteAsync(string message) => socket.SendAsync(
            new ArraySegment<byte>(Encoding.UTF8.GetBytes(message)), WebSocketMessageType.Text, true,
                CancellationToken.None);

        protected override async Task<string?> ReadAsync()
        {
            using var message = new MemoryStream();
            WebSocketReceiveResult part;
            do
            {
                part = await socket.ReceiveAsync(new ArraySegment<byte>(buffer), CancellationToken.None);
                if (part.MessageType == WebSocketMessageType.Close) return null;
                message.Write(buffer, 0, part.Count);
            } while (!part.EndOfMessage);
            return Encoding.UTF8.GetString(message.GetBuffer(), 0, (int)message.Length);
        }
    }
}
