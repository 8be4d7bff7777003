using System.IO;
using System.Linq;
using System.Threading.Tasks;
using UnityEngine;

namespace Agley.Tests
{
    internal static class AuthoringTests
    {
        private const string Walk = "(walk hero cottages market)";

        private static readonly string[] ToTheInn =
            { "(walk hero home gate)", "(walk hero gate ford)", "(walk hero ford bridge)", "(walk hero bridge inn)" };

        public static async Task ASchemeIsFairAndPersists(Stage stage)
        {
            var client = stage.Client((await stage.Server("tests/sessions/downs")).Address);
            var session = await client.OpenSessionAsync(new OpenRequest { World = "downs", Seed = 1 });
            await session.SendAsync(new ReportRequest { Variety = 0.5, Fair = true, Suspense = true });
            var world = await session.DescribeAsync();
            Expect.Equal((0.5, true, true), (world.Variety, world.Fair, world.Suspense));

            Task<CommitReply> Commit(int done) => session.SendAsync(
                new CommitRequest { Plan = ToTheInn.Skip(done), Quests = 0, Budget = Stage.Ample });
            var told = await Commit(0);
            var scheme = told.Story.Scheme!;
            Expect.True(told.Steps[scheme.Blow].Agents.Contains(scheme.Character) && !scheme.Persisted, scheme);
            Expect.True(told.Steps.Any(step => step.Foreshadowing && step.Witnessed && step.Index < scheme.Blow));
            Expect.True(told.Story.Fair == true && told.Story.WaysOut > 0, told.Story);
            foreach (var step in told.Steps) await session.ReportAsync(step.Action);
            await session.RewindAsync(session.Standing.RewindDue);
            Expect.True((await session.ActionsAsync(told.Story.WayOut.Select(step => step.Action))).ReachesGoal);
            Expect.True((await Commit(session.Standing.Steps)).Story.Scheme!.Persisted);
        }

        public static async Task TheClientsLanguageGoesWithEveryRequestThatTakesOne(Stage stage)
        {
            var client = stage.Client((await stage.Server("domains/cove")).Address);
            client.Language = SystemLanguage.German.ToTag();
            Expect.Items(new[] { "en", "de" }, (await client.WorldsAsync()).Single().Languages);
            var session = await client.OpenSessionAsync(new OpenRequest { World = "cove", Mode = "live" });
            var english = await session.SendAsync(new ActionsRequest { Language = "en" });
            Expect.Equal("Walk to the market", english.Actions.Single(each => each.Action == Walk).Text);
            await client.ListSessionsAsync();

            client.Language = null;
            var changed = (await session.ReportAsync(Walk)).Changed;
            Expect.Has("Markt", changed.Text);
            Expect.Equal("de", (await session.StatusAsync()).Language);
            Expect.Equal(session.Goal!.Goal, changed.PredictedGoal!.Goal);
            Expect.Equal(("hi", null), (SystemLanguage.Hindi.ToTag(), SystemLanguage.Unknown.ToTag()));
        }

        public static async Task AWatchWaitsForTheNextReload(Stage stage)
        {
            var world = Stage.CopyWorld(Stage.NewFolder());
            var client = stage.Client((await stage.Server(new LocalServerOptions { Worlds = world })).Address);
            var before = await client.WatchAsync();
            var waiting = client.WatchAsync(before.Revision);
            await client.WorldsAsync();
            Expect.True(!waiting.IsCompleted);

            File.AppendAllText(Path.Combine(world, "domain.pddl"), "(");
            await Expect.Error(ErrorCode.WorldInvalid, client.ReloadAsync("goblin"));
            var status = (await waiting).Worlds.Single();
            Expect.Equal((true, before.Worlds[0].Version), (status.Broken, status.Version));
            Expect.Has("domain.pddl", status.Diagnostics[0].Rendered);
        }
    }
}
