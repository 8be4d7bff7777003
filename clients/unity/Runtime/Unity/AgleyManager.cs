using System;
using System.Threading.Tasks;
using UnityEngine;

namespace Agley
{
    /// <summary>
    /// Owns an <see cref="AgleyClient"/> and polls it each frame, so that every handler and every <c>await</c> goes on
    /// in the main thread. It works while the time scale is 0, but not while it is disabled.
    /// </summary>
    [AddComponentMenu("agley/Agley Manager")]
    [DisallowMultipleComponent]
    public sealed class AgleyManager : MonoBehaviour
    {
        // Nobody starts it again if it dies, so the game must hear of that.
        private static readonly TimeSpan WaitForOwnServer = TimeSpan.FromMinutes(1);

        [Tooltip("ws://HOST:7700, wss://HOST:7700 or, outside WebGL, tcp://HOST:7701")]
        [SerializeField] private string address = "ws://127.0.0.1:7700";

        [Tooltip("The server's --token, if it has one")]
        [SerializeField] private string token = "";

        [Tooltip("Ask for texts in the operating system's language, where the world has a translation")]
        [SerializeField] private bool useSystemLanguage = false;

        private AgleyClient? client;
        private LocalServer? server;
        private bool destroyed;

        /// <summary>The client for the Inspector's address, unless <see cref="Connect"/> gave another.</summary>
        public AgleyClient Client => client ?? Connect(address);

        /// <summary>Replaces the client. Options that have no token get the Inspector's.</summary>
        public AgleyClient Connect(string serverAddress, ClientOptions? options = null)
        {
            if (destroyed) throw new ObjectDisposedException(nameof(AgleyManager));
            options ??= new ClientOptions();
            options.Token ??= token;
            options.OnHandlerError ??= Debug.LogException;
#if UNITY_WEBGL && !UNITY_EDITOR
            options.OpenTransport ??= uri => new WebGlTransport(uri);
#endif
            var (replaced, made) = (client, new AgleyClient(serverAddress, options));
            client = made;
            made.Language = replaced?.Language ?? (useSystemLanguage ? Application.systemLanguage.ToTag() : null);
#if UNITY_EDITOR
            // A recompile in Play mode drops these fields, and calls no OnDestroy.
            if (replaced == null) UnityEditor.AssemblyReloadEvents.beforeAssemblyReload += Release;
#endif
            replaced?.Dispose();
            return made;
        }

        /// <summary>Starts a server that ends with this component, and connects to it.</summary>
        public async Task<AgleyClient> StartLocalServerAsync(string executable, LocalServerOptions? options = null)
        {
            var started = await LocalServer.StartAsync(executable, options);
            server?.Dispose();
            server = started;
            if (!destroyed) return Connect(started.Address, new ClientOptions { ReconnectFor = WaitForOwnServer });
            started.Dispose();
            throw new OperationCanceledException("The agley manager was destroyed.");
        }

        private void Update() => client?.Poll();

        private void OnDestroy()
        {
            destroyed = true;
            Release();
        }

        private void Release()
        {
#if UNITY_EDITOR
            UnityEditor.AssemblyReloadEvents.beforeAssemblyReload -= Release;
#endif
            client?.Dispose();
            server?.Dispose();
        }
    }
}
