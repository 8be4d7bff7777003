using System;
using System.Collections.Concurrent;
using System.Collections.Generic;
using System.Diagnostics;
using System.IO;
using System.Linq;
using System.Reflection;
using System.Threading;
using System.Threading.Tasks;
using Newtonsoft.Json.Linq;

namespace Agley.Tests
{
    /// <summary>Stands in for Unity's main loop: one thread that polls the clients and runs what awaited.</summary>
    internal sealed class Stage : SynchronizationContext, IDisposable
    {
        private static readonly TimeSpan Patience = TimeSpan.FromSeconds(60); // only a failing test waits this long
        private static LocalServer? sharedServer;

        private readonly ConcurrentQueue<Action> posted = new ConcurrentQueue<Action>();
        private readonly Stack<IDisposable> owned = new Stack<IDisposable>();

        public event Action? Frame;

        public static string Agley { get; set; } = "";
        public static string Root { get; set; } = "";
        public static string Scratch { get; set; } = "";
        public static string Worlds => Path.Combine(Root, "domains", "goblin");
        public static SearchBudget Ample => new SearchBudget { Ms = 30000 };

        public static string[] Errand =>
            JObject.Parse(File.ReadAllText(Path.Combine(Worlds, "errand.json")))["plan"]!.ToObject<string[]>()!;

        /// <summary>How many <c>async void</c> methods are running.</summary>
        public int Running { get; private set; }

        public static async Task<LocalServer> SharedServer() =>
            sharedServer ??=
                await LocalServer.StartAsync(Agley, new LocalServerOptions { Worlds = Worlds, Store = ":memory:" });

        public static void StopSharedServer() => sharedServer?.Dispose();

        public static string NewFolder(string name = "") =>
            Directory.CreateDirectory(Path.Combine(Scratch, Guid.NewGuid() + name)).FullName;

        public static string CopyWorld(string into)
        {
            var copy = Directory.CreateDirectory(Path.Combine(into, "goblin")).FullName;
            foreach (var file in new DirectoryInfo(Worlds).GetFiles()) file.CopyTo(Path.Combine(copy, file.Name));
            return copy;
        }

        public static async Task Until(Func<bool> condition)
        {
            while (!condition()) await Task.Yield();
        }

        /// <summary>Moves on the clock by which the client gives up.</summary>
        public static void SkipTime(AgleyClient client, TimeSpan time)
        {
            var connection = typeof(AgleyClient).GetField("connection", BindingFlags.Instance | BindingFlags.NonPublic)
                .GetValue(client);
            var now = connection.GetType().GetProperty("Now");
            now.SetValue(connection, (TimeSpan)now.GetValue(connection) + time);
        }

        public T Own<T>(T disposable) where T : IDisposable
        {
            owned.Push(disposable);
            return disposable;
        }

        public async Task<LocalServer> Server(LocalServerOptions options)
        {
            options.Worlds ??= Worlds;
            options.Store ??= ":memory:";
            return Own(await LocalServer.StartAsync(Agley, options));
        }

        public AgleyClient Client(string address, ClientOptions? options = null)
        {
            options ??= new ClientOptions();
            options.FirstRetryDelay = TimeSpan.FromMilliseconds(2);
            options.MaxRetryDelay = TimeSpan.FromMilliseconds(50);
            options.OnHandlerError ??= error => posted.Enqueue(() => throw error);
            var client = Own(new AgleyClient(address, options));
            Frame += client.Poll;
            return client;
        }

        /// <summary>A server for one world, by its folder in the repository.</summary>
        public Task<LocalServer> Server(string world) =>
            Server(new LocalServerOptions { Worlds = Path.Combine(Root, world) });

        public async Task<AgleyClient> Client(ClientOptions? options = null) =>
            Client((await SharedServer()).Address, options);

        public void Run(Func<Task> test)
        {
            SetSynchronizationContext(this);
            var (clock, running) = (Stopwatch.StartNew(), test());
            while (!running.IsCompleted || !posted.IsEmpty)
            {
                Expect.True(clock.Elapsed < Patience, "the test ends");
                Frame?.Invoke();
                for (var due = posted.Count; due > 0 && posted.TryDequeue(out var next); due--) next();
                Thread.Sleep(1);
            }
            running.GetAwaiter().GetResult();
        }

        public override void Post(SendOrPostCallback callback, object state) => posted.Enqueue(() => callback(state));
        public override void OperationStarted() => Running++;
        public override void OperationCompleted() => Running--;

        public void Dispose()
        {
            while (owned.Count > 0) owned.Pop().Dispose();
        }
    }
}
