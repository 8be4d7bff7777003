using System;
using System.IO;
using System.Net.Sockets;
using System.Text;
using System.Threading.Tasks;

namespace Agley
{
    /// <summary>One message a line.</summary>
    internal sealed class TcpTransport : SocketTransport
    {
        private readonly TcpClient socket = new TcpClient();
        private readonly byte[] buffer = new byte[16 * 1024];
        private readonly MemoryStream line = new MemoryStream();
        private Stream stream = Stream.Null;
        private int start;
        private int end;

        public override void Dispose() => socket.Dispose();

        protected override async Task ConnectAsync(Uri address)
        {
            await socket.ConnectAsync(address.DnsSafeHost, address.Port);
            socket.NoDelay = true;
            stream = socket.GetStream();
        }

        protected override Task WriteAsync(string message)
        {
            var bytes = Encoding.UTF8.GetBytes(message + "\n");
            return stream.WriteAsync(bytes, 0, bytes.Length);
        }

        // Not a StreamReader, which takes the half line of a server that died for a whole one.
        protected override async Task<string?> ReadAsync()
        {
            line.SetLength(0);
            int newline;
            while ((newline = Array.IndexOf(buffer, (byte)'\n', start, end - start)) < 0)
            {
                line.Write(buffer, start, end - start);
                (start, end) = (0, await stream.ReadAsync(buffer, 0, buffer.Length));
                if (end == 0) return null;
            }
            line.Write(buffer, start, newline - start);
            start = newline + 1;
            return Encoding.UTF8.GetString(line.GetBuffer(), 0, (int)line.Length);
        }
    }
}
