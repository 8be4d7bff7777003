using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Reflection;
using System.Threading.Tasks;
using Agley.Samples;
using UnityEngine;

namespace Agley.Tests
{
    internal static class UnityTests
    {
        private const BindingFlags Private = BindingFlags.Instance | BindingFlags.NonPublic;

        public static async Task TheSampleShowsTheAmbushAndTakesTheNextPlanFromItsMenu(Stage stage)
        {
            var sample = new GoblinErrand();
            Set(sample, "secondsPerStep", 0f);
            var clicks = new Queue<string>(new[]
            {
                "Walk to the bridge", "Start the plan again", "Walk to the bridge", "Walk to the crossroads",
                "Walk to the Dark Tower",
            });
            GUILayout.Clicks = text => clicks.Count > 0 && clicks.Peek() == text && clicks.Dequeue() != null;
            using (new Scene(stage, sample, await Stage.SharedServer()))
            {
                static bool EndsAStory(string label) => label.StartsWith("Make your") || label.StartsWith("The game");
                await Stage.Until(() => GUILayout.Labels.Count(EndsAStory) == 2);
                Expect.Equal(0, clicks.Count);
                Expect.Has("kills the goblin", string.Join("\n", GUILayout.Labels));
            }
            await Stage.Until(() => stage.Running == 0);
        }

        public static async Task TheCovesPeopleWalkWhileThePlayerStandsStill(Stage stage)
        {
            var sample = new SmugglersCove();
            Set(sample, "secondsPerTurn", 0f);
            GUILayout.Clicks = _ => false;
            using (new Scene(stage, sample, await stage.Server("domains/cove")))
            {
                await Stage.Until(() => GUI.PlaceOf("the fisherman") == "cove");
                await Stage.Until(() => GUI.PlaceOf("the fisherman") == "inn");
                Expect.Equal("cottages", GUI.PlaceOf("you"));
                Expect.Has("Night falls", string.Join("\n", Debug.Logged));

                GUILayout.Clicks = text => text == "Walk to the church";
                await Stage.Until(() => GUI.PlaceOf("you") == "church");
            }
            await Stage.Until(() => stage.Running == 0);
        }

        public static async Task TheSampleSaysWhenThereIsNoServer(Stage stage)
        {
            var server = await stage.Server(new LocalServerOptions());
            server.Dispose();
            using var scene = new Scene(stage, new GoblinErrand(), server);
            await Stage.Until(() => stage.Running == 0);
            Expect.Has("no connection to the agley server", Debug.Logged.Single().ToString());
        }

        public static async Task TheManualsExamplesRun(Stage stage)
        {
            (Application.streamingAssetsPath, Application.persistentDataPath) = (Stage.NewFolder(), Stage.NewFolder());
            Stage.CopyWorld(Path.Combine(Application.streamingAssetsPath, "worlds"));
            var bin = Directory.CreateDirectory(Path.Combine(Application.streamingAssetsPath, "agley", "bin"));
            File.Copy(Stage.Agley, Path.Combine(bin.FullName, "agley"));
            var playtest = await stage.Server(new LocalServerOptions
            {
                Flags = { ["--designer-token"] = "designer-secret-0123", ["--max-player-ms"] = "2000" },
            });
            var examples = Assembly.GetExecutingAssembly().GetTypes()
                .Where(type => type.Namespace == null && type.IsSubclassOf(typeof(MonoBehaviour))).ToList();
            Expect.True(examples.Count > 0);
            foreach (var example in examples)
            {
                using var scene = new Scene(stage, (MonoBehaviour)Activator.CreateInstance(example), playtest);
                await Stage.Until(() => stage.Running == 0);
                Expect.True(Debug.Logged.Count > 0 && !Debug.Logged.OfType<Exception>().Any(), example);
            }
        }

        public static async Task TheManualsFirstPlanCanBeCommitted(Stage stage)
        {
            var session = await (await stage.Client()).OpenSessionAsync("goblin");
            var plan = (string[])Type.GetType("FirstStory").GetField("plan", Private)
                .GetValue(Activator.CreateInstance(Type.GetType("FirstStory")));
            Expect.Equal(1, (await session.CommitAsync(plan)).Changed.Seq);
        }

        public static async Task ARecompileInPlayModeEndsTheManagersServer(Stage stage)
        {
            var manager = new AgleyManager();
            var options = new LocalServerOptions { Worlds = Stage.Worlds, Store = ":memory:" };
            var unanswered = (await manager.StartLocalServerAsync(Stage.Agley, options)).WorldsAsync();
            var server = stage.Own((LocalServer)typeof(AgleyManager).GetField("server", Private).GetValue(manager));
            UnityEditor.AssemblyReloadEvents.Recompile();
            Expect.True(unanswered.IsCanceled);
            await Expect.Error(ErrorCode.Disconnected, stage.Client(server.Address).ConnectAsync());
        }

        private static void Set(Component component, string field, object value) =>
            component.GetType().GetField(field, Private).SetValue(component, value);

        /// <summary>One GameObject with a manager and a script, to which it sends Unity's messages.</summary>
        private sealed class Scene : IDisposable
        {
            private readonly Stage stage;
            private readonly List<Component> components;

            public Scene(Stage stage, MonoBehaviour script, LocalServer server)
            {
                this.stage = stage;
                components = script.Siblings = new List<Component> { new AgleyManager(), script };
                Set(components[0], "address", $"ws://127.0.0.1:{server.HttpPort}");
                Debug.Logged.Clear();
                Send("Start");
                stage.Frame += Frame;
            }

            public void Dispose()
            {
                stage.Frame -= Frame;
                Send("OnDestroy");
                components.ForEach(component => component.Destroyed = true);
            }

            private void Frame()
            {
                Send("Update");
                GUILayout.Labels.Clear();
                GUI.Drawn.Clear();
                Send("OnGUI");
            }

            private void Send(string message) =>
                components.ForEach(
                    component => component.GetType().GetMethod(message, Private)?.Invoke(component, null));
        }
    }
}
