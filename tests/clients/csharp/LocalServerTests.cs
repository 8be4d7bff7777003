using System;
using System.Collections.Generic;
using System.Diagnostics;
using System.IO;
using System.Linq;
using System.Threading.Tasks;

namespace Agley.Tests
{
    internal static class LocalServerTests
    {
        internal const string CrashingGame = "--crashing-game";

        public static async Task TakesAwkwardPathsAndEndsWhenDisposed(Stage stage)
        {
            var (folder, log) = (Stage.NewFolder(" My \"Game\" ü\\"), new List<string>());
            Stage.CopyWorld(folder);
            var store = Path.Combine(folder, "a b.db");
            var server = await stage.Server(new LocalServerOptions { Worlds = folder, Store = store, OnLog = log.Add });
            var client = stage.Client(server.Address);
            await client.OpenSessionAsync("goblin");
            await Stage.Until(() => log.Count > 0);
            Expect.True(File.Exists(store) && server.IsRunning);

            server.Dispose();
            await Stage.Until(() => client.State == ConnectionState.Reconnecting);
            Expect.True(!server.IsRunning);
        }

        public static async Task AFailedStartSaysWhy(Stage stage)
        {
            var world = Stage.CopyWorld(Stage.NewFolder());
            File.WriteAllText(Path.Combine(world, "domain.pddl"), "(define");
            var broken = await Expect.Error(ErrorCode.StartFailed,
                stage.Server(new LocalServerOptions { Worlds = world }));
            Expect.Has("domain.pddl:1:", broken.Message);
            var missing = Path.Combine(world, "agley");
            Expect.Has(missing, (await Expect.Error(ErrorCode.StartFailed, LocalServer.StartAsync(missing))).Message);
        }

        public static async Task EndsWithAGameThatCrashes(Stage stage)
        {
            var words =
                new[] { typeof(Stage).Assembly.Location, Stage.Agley, Stage.Root, Stage.Scratch, CrashingGame };
            var command = new ProcessStartInfo(Process.GetCurrentProcess().MainModule.FileName,
                $"\"{string.Join("\" \"", words)}\"")
            {
                UseShellExecute = false,
                RedirectStandardInput = true,
                RedirectStandardOutput = true,
            };
            using var game = Process.Start(command);
            var client = stage.Client(await game.StandardOutput.ReadLineAsync());
            await client.ConnectAsync();
            game.StandardInput.Close();
            await Stage.Until(() => client.State == ConnectionState.Reconnecting);
        }

        public static async Task IgnoresTheGamesAgleyVariables(Stage stage)
        {
            Environment.SetEnvironmentVariable("AGLEY_TOKEN", "meant-for-another-server");
            var starting = stage.Server(new LocalServerOptions());
            Environment.SetEnvironmentVariable("AGLEY_TOKEN", null);
            Expect.Equal("designer", (await stage.Client((await starting).Address).ConnectAsync()).Role);
        }

        public static async Task TokensAdmitPlayersAndDesigners(Stage stage)
        {
            var server = await stage.Server(new LocalServerOptions
            {
                Flags = { ["--token"] = "player-secret-0123", ["--designer-token"] = "designer-secret-0123" },
            });
            foreach (var address in new[] { server.Address, $"ws://127.0.0.1:{server.HttpPort}" })
            {
                AgleyClient With(string? token) => stage.Client(address, new ClientOptions { Token = token });
                await Expect.Error(ErrorCode.Unauthorized, With(null).DescribeAsync("goblin"));
                await Expect.Error(ErrorCode.Unauthorized, With("wrong").DescribeAsync("goblin"));
                await Expect.Error(ErrorCode.Forbidden, With("player-secret-0123").ReloadAsync("goblin"));
                Expect.Equal("goblin", (await With("designer-secret-0123").ReloadAsync("goblin")).World);
                Expect.Equal("player", (await With(" player-secret-0123\r\n").ConnectAsync()).Role);
            }

            var tap = new Tap();
            var options = tap.Options;
            options.Token = "player-secret-0123";
            var session = await stage.Client(server.Address, options).OpenSessionAsync("goblin");
            tap.CutOnceAt("changed");
            Expect.Equal(1, (await session.ReportAsync(Stage.Errand[0])).Changed.Seq);
        }

        public static async Task WaitsOutTheRateLimit(Stage stage)
        {
            var options = new LocalServerOptions { Flags = { ["--max-rate"] = "20", ["--max-burst"] = "1" } };
            var (server, tap) = (await stage.Server(options), new Tap());
            var client = stage.Client(server.Address, tap.Options);
            var session = await client.OpenSessionAsync("goblin");
            var reports = Stage.Errand.Take(3).Select(action => session.ReportAsync(action)).ToList();
            await Task.WhenAll(Enumerable.Range(0, 8).Select(_ => client.WorldsAsync()).Concat<Task>(reports));
            Expect.True(tap.Received.Any(message => (string?)message["code"] == ErrorCode.RateLimited));
            Expect.Equal(3, session.Seq);
        }

        /// <summary>The whole life of the game that <see cref="EndsWithAGameThatCrashes"/> starts.</summary>
        internal static int StartAndCrash()
        {
            Console.WriteLine(Stage.SharedServer().Result.Address);
            Console.In.ReadToEnd();
            Process.GetCurrentProcess().Kill();
            return 1;
        }
    }
}
