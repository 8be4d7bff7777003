using System;
using System.Collections.Concurrent;
using System.Collections.Generic;
using System.ComponentModel;
using System.Diagnostics;
using System.Globalization;
using System.Linq;
using System.Text;
using System.Text.RegularExpressions;
using System.Threading;
using System.Threading.Tasks;

namespace Agley
{
    /// <summary>
    /// An agley server that the game starts for itself, on free loopback ports. It ends when this object is disposed,
    /// when the Unity editor reloads its scripts, or when the game's process ends in any way.
    /// </summary>
    public sealed class LocalServer : IDisposable
    {
        private const int LogLinesKept = 20;

        private readonly Process process;
        private readonly ConcurrentQueue<string> firstLog = new ConcurrentQueue<string>();
        private readonly ConcurrentQueue<string> lastLog = new ConcurrentQueue<string>();
        private readonly TaskCompletionSource<bool> logEnded = new TaskCompletionSource<bool>();
        private bool disposed;

        private LocalServer(Process process, Action<string>? onLog)
        {
            this.process = process;
            AppDomain.CurrentDomain.DomainUnload += OnDomainUnload; // the editor's process outlives its scripts

            // The log is always read, since a full pipe would stall the server.
            process.ErrorDataReceived += (_, line) =>
            {
                if (line.Data == null)
                {
                    logEnded.TrySetResult(true);
                    return;
                }
                // Of a world's many errors, the first is the likeliest cause of the rest.
                (firstLog.Count < LogLinesKept ? firstLog : lastLog).Enqueue(line.Data);
                if (lastLog.Count > LogLinesKept) lastLog.TryDequeue(out string _);
                onLog?.Invoke(line.Data);
            };
            process.BeginErrorReadLine();
        }

        public int TcpPort { get; private set; }

        /// <summary>The port of WebSocket, HTTP and the playtest page.</summary>
        public int HttpPort { get; private set; }

        /// <summary>What to give an <see cref="AgleyClient"/>.</summary>
        public string Address => $"tcp://127.0.0.1:{TcpPort}";

        public bool IsRunning => !disposed && !process.HasExited;

        /// <summary>Starts the program at <paramref name="executable"/>, and waits until it listens.</summary>
        /// <exception cref="AgleyException">It did not start. The message has both ends of its log.</exception>
        public static async Task<LocalServer> StartAsync(string executable, LocalServerOptions? options = null,
            CancellationToken cancellation = default)
        {
            options ??= new LocalServerOptions();
            var server = new LocalServer(Launch(executable, options), options.OnLog);
            try
            {
                await server.ReadPortsAsync(options.StartTimeout, cancellation);
                return server;
            }
            catch
            {
                server.Dispose();
                throw;
            }
        }

        /// <summary>Ends the server at once. Every change that it has acknowledged is in its store.</summary>
        public void Dispose()
        {
            if (disposed) return;
            disposed = true;
            AppDomain.CurrentDomain.DomainUnload -= OnDomainUnload;
            try
            {
                process.Kill();
                process.WaitForExit(5000);
            }
            catch (Exception error) when (error is InvalidOperationException or Win32Exception)
            {
                // It has ended already.
            }
            process.Dispose();
        }

        private static Process Launch(string executable, LocalServerOptions options)
        {
            using var game = Process.GetCurrentProcess();
            var flags = new Dictionary<string, string?>
            {
                ["--host"] = "127.0.0.1",
                ["--http-port"] = "0",
                ["--tcp-port"] = "0",
                ["--parent-pid"] = game.Id.ToString(CultureInfo.InvariantCulture),
                ["--worlds"] = options.Worlds,
                ["--store"] = options.Store,
            };
            foreach (var flag in options.Flags) flags[flag.Key] = flag.Value;
            var words = flags.Where(flag => flag.Value != null).Select(flag => Quote($"{flag.Key}={flag.Value}"));
            var command = new ProcessStartInfo(executable, "serve " + string.Join(" ", words))
            {
                UseShellExecute = false,
                CreateNoWindow = true,
                RedirectStandardOutput = true,
                RedirectStandardError = true,
                StandardErrorEncoding = Encoding.UTF8,
            };

            // The server reads each flag from a variable too, and those of the game were meant for some other server.
            foreach (var name in command.Environment.Keys.ToList())
            {
                if (name.StartsWith("AGLEY_", StringComparison.OrdinalIgnoreCase)) command.Environment.Remove(name);
            }
            try
            {
                return Process.Start(command);
            }
            catch (Win32Exception error)
            {
                throw new AgleyException(ErrorCode.StartFailed, $"cannot run {executable}: {error.Message}");
            }
        }

        // .NET Standard 2.0 has no ArgumentList. Backslashes are special only before a quotation mark.
        private static string Quote(string word) =>
            "\"" + Regex.Replace(word, @"(\\*)(""|\z)", found => found.Groups[1].Value + found.Groups[1].Value
                + (found.Groups[2].Length > 0 ? "\\\"" : "")) + "\"";

        private void OnDomainUnload(object sender, EventArgs arguments) => Dispose();

        private async Task ReadPortsAsync(TimeSpan timeout, CancellationToken cancellation)
        {
            var line = process.StandardOutput.ReadLineAsync();
            var deadline = Task.Delay(timeout, cancellation);
            var inTime = await Task.WhenAny(line, deadline) == line;
            cancellation.ThrowIfCancellationRequested();
            if (!inTime) throw Failure("the server was not ready in time");
            if (!(await line is string text))
            {
                await Task.WhenAny(logEnded.Task, deadline);
                throw Failure("the server ended");
            }
            var ready = Wire.Read(text);
            (TcpPort, HttpPort) = (ready.Value<int>("tcp_port"), ready.Value<int>("http_port"));
        }

        private AgleyException Failure(string what) =>
            new AgleyException(ErrorCode.StartFailed, string.Join("\n", firstLog.Concat(lastLog).Prepend(what)));
    }
}
