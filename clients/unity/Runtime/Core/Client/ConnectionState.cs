namespace Agley
{
    public enum ConnectionState
    {
        /// <summary>Not connected yet, or given up. The next request tries once.</summary>
        Disconnected,
        Connecting,
        Connected,

        /// <summary>The connection dropped. Requests wait while it is mended.</summary>
        Reconnecting,
    }
}
