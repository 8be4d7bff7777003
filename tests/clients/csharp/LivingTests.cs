using System.Linq;
using System.Threading.Tasks;

namespace Agley.Tests
{
    internal static class LivingTests
    {
        private const string BakersWalk = "(walk baker cottages market)";

        public static async Task TurnsPassAndStepsAreBatchedFailedOrApplied(Stage stage)
        {
            var client = stage.Client((await stage.Server("domains/cove")).Address);
            var session = await client.OpenSessionAsync(new OpenRequest { World = "cove", Mode = "live" });
            Expect.True((await session.DescribeAsync()).Scheduled);
            Expect.True((await session.TickAsync()).Steps.Any(step => step.Action == BakersWalk));

            var failed = await session.ReportFailedAsync(BakersWalk);
            Expect.True(failed.Changed.Failed && failed.Steps.All(step => step.Action != BakersWalk));
            var batch = await session.ReportAsync(failed.Steps.Select(step => step.Action));
            Expect.Items(failed.Steps.Select(step => (step.Action, step.Text, step.Witnessed)),
                batch.Changed.Actions.Select(step => (step.Action, step.Text, step.Witnessed)));

            var turn = await session.SendAsync(new TickRequest { ApplyUnseen = true });
            Expect.True(turn.Changed.Applied.Count > 0 && turn.Steps.All(step => step.Witnessed));
            while (turn.Changed.Happened.Count == 0) turn = await session.TickAsync();
            Expect.Equal((8L, "(nightfall)"), (session.Standing.Clock, turn.Changed.Happened.Single().Action));
            var entries = (await session.TranscriptAsync(1, 3)).Entries.Select(each => each.Entry).ToList();
            Expect.Items(new[] { "tick", "failure", "batch" }, entries.Select(entry => entry.Kind));
            Expect.Equal(failed.Steps.Count, entries[2].Actions.Count);
            await Expect.InStep(client, session);
        }

        public static async Task TheSessionFollowsChaptersGoalsAndTheEnginesEdits(Stage stage)
        {
            var client = stage.Client((await stage.Server("domains/cove")).Address);
            var party = new[] { "hero", "Wenna" };
            var session = await client.OpenSessionAsync(new OpenRequest { World = "cove", Players = party });
            Expect.Equal(("The Landing", "(laden hero)"), (session.Chapter!.Title, session.Goal!.Goal));
            await session.ReportAsync(new WorldState
            {
                NamedObjects = { ["tam"] = new NamedObject("villager", "Old Tam") { Pronoun = "they" } },
                Set = new[] { "(at hero cove)", "(at tam inn)" },
                Effects = new[] { "(laden hero)" },
            });
            Expect.True(session.Chapter!.Number == 2 && !session.Holds("(at hero cottages)"));
            Expect.Has("Old Tam", (await session.ReportAsync("(walk tam inn quay)")).Changed.Text);
            Expect.Equal("(paid hero)", session.Goal!.Goal);
            await session.RewindAsync(2);
            Expect.Equal(1, session.Chapter!.Number);

            await session.ReportGoalAsync("(at Wenna quay)");
            await session.SendAsync(new ReportRequest { Heading = "(at hero inn)", MaxCast = 1, Thwart = "plan" });
            var status = await session.StatusAsync();
            Expect.Equal(("(at Wenna quay)", "(at hero inn)"), (status.Goal!.Goal, status.Heading));
            Expect.Items(party, status.Players);
            await session.CommitAsync(new[] { "(walk Wenna cottages market)", "(walk Wenna market quay)" });
            Expect.True((await session.ReportAsync("(walk Wenna cottages church)")).Changed.Stale);
        }

        public static async Task AMistakenGuardSaysWhatHeThinks(Stage stage)
        {
            var client = stage.Client((await stage.Server("tests/web/worlds/alibi")).Address);
            var session = await client.OpenSessionAsync(new OpenRequest { World = "alibi", Mode = "live" });
            const string mistake = "(= (location thief) mill)";
            Expect.True((await session.DescribeAsync(new[] { "guard" })).Facts.Contains(mistake));
            Expect.True(!session.Holds(mistake));
            var reason = (await session.TickAsync()).Steps.Single().Reasons.Single();
            Expect.Equal(mistake, reason.Mistaken.Single());
            Expect.Has("thinking that", reason.Thinking!.Text);
        }
    }
}
