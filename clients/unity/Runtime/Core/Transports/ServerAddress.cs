using System;

namespace Agley
{
    internal static class ServerAddress
    {
        private const string Route = "/v1/ws";

        /// <summary>Gives a tcp, ws or wss address. The http address of the playtest page is taken too.</summary>
        public static Uri Parse(string address)
        {
            Uri.TryCreate(address?.Trim(), UriKind.Absolute, out var uri);
            return uri?.Scheme switch
            {
                "tcp" when uri.Port > 0 => uri,
                "ws" or "http" => WebSocket("ws", uri),
                "wss" or "https" => WebSocket("wss", uri),
                _ => throw new ArgumentException(
                    $"\"{address}\" is not an address such as ws://127.0.0.1:7700 or tcp://127.0.0.1:7701",
                        nameof(address)),
            };
        }

        private static Uri WebSocket(string scheme, Uri uri)
        {
            var path = uri.AbsolutePath.TrimEnd('/');
            var route = path.EndsWith(Route, StringComparison.Ordinal) ? "" : Route;
            return new Uri($"{scheme}://{uri.Authority}{path}{route}{uri.Query}");
        }
    }
}
