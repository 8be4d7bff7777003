#if UNITY_WEBGL && !UNITY_EDITOR
using System;
using System.Runtime.InteropServices;

namespace Agley
{
    /// <summary>The browser's WebSocket, through Plugins/AgleyWebSocket.jslib.</summary>
    internal sealed class WebGlTransport : ITransport
    {
        private readonly int handle;

        public WebGlTransport(Uri address)
        {
            if (address.Scheme == "tcp") throw new NotSupportedException("a browser needs a ws:// or wss:// address");
            handle = AgleyOpen(address.AbsoluteUri);
        }

        public string? CloseReason => AgleyCloseReason(handle);

        public void Send(string message) => AgleySend(handle, message);

        public string? Receive() => AgleyReceive(handle);

        public void Dispose() => AgleyClose(handle);

        [DllImport("__Internal")] private static extern int AgleyOpen(string address);
        [DllImport("__Internal")] private static extern void AgleySend(int handle, string message);
        [DllImport("__Internal")] private static extern string? AgleyReceive(int handle);
        [DllImport("__Internal")] private static extern string? AgleyCloseReason(int handle);
        [DllImport("__Internal")] private static extern void AgleyClose(int handle);
    }
}
#endif
