using System;
using System.Collections.Generic;
using System.Linq;
using System.Threading.Tasks;
using UnityEngine;

namespace Agley.Samples
{
    /// <summary>
    /// A game in real time. The village goes about its day whether you press anything or not. Add this to any
    /// GameObject, start a server, and press Play.
    /// </summary>
    [RequireComponent(typeof(AgleyManager))]
    public sealed class SmugglersCove : MonoBehaviour
    {
        private const int MostLines = 8;

        [SerializeField] private float secondsPerTurn = 1.5f;

        private readonly VillageMap map = new VillageMap();
        private readonly List<string> lines = new List<string>();
        private IReadOnlyList<ActionChoice> menu = Array.Empty<ActionChoice>();
        private string heading = "";
        private string? chosen;

        private async void Start()
        {
            try
            {
                var client = GetComponent<AgleyManager>().Client;
                await PlayAsync(await client.OpenSessionAsync(new OpenRequest { World = "cove", Mode = "live" }));
            }
            catch (AgleyException error)
            {
                Say(error.Message);
            }
            catch (Exception error) when (error is OperationCanceledException or ObjectDisposedException)
            {
                // Play mode has ended.
            }
        }

        private async Task PlayAsync(AgleySession session)
        {
            map.Populate(await session.DescribeAsync());
            Say(session.Chapter?.Text);
            session.On<ChangedEvent>(changed => Show(changed, session));
            while (session.Standing.Status == GameStatus.Playing)
            {
                await PlayTurnAsync(session);
                if (session.Standing.RewindDue > 0) await RewindAsync(session);
            }
            menu = Array.Empty<ActionChoice>();
        }

        private async Task PlayTurnAsync(AgleySession session)
        {
            // The others may have moved since the click.
            var action = menu.Any(choice => choice.Action == chosen) ? chosen : null;
            chosen = null;
            var turn = await (action == null ? session.TickAsync() : session.ReportAsync(action));
            menu = (await session.ActionsAsync()).Actions;

            foreach (var step in turn.Steps)
            {
                if (step.Name == "walk") map.Send(step.Args["who"], step.Args["to"]);
                if (step.Witnessed) Say(step.Text);
            }
            var until = Time.unscaledTime + secondsPerTurn;
            await WaitAsync(() => Time.unscaledTime >= until);
            if (turn.Steps.Count == 0) return;
            await session.ReportAsync(turn.Steps.Select(step => step.Action));
            menu = (await session.ActionsAsync()).Actions;
        }

        private async Task RewindAsync(AgleySession session)
        {
            await session.RewindAsync(session.Standing.RewindDue);
            Say("Time runs back, and waits for you to do something else.");
            chosen = null;
            menu = (await session.ActionsAsync()).Actions;
            await WaitAsync(() => chosen != null);
        }

        private void Show(ChangedEvent changed, AgleySession session)
        {
            map.Follow(changed.Add);
            Say(changed.Text);
            foreach (var happening in changed.Happened) Say(happening.Text);
            Say(changed.Chapter?.Text);
            Say(changed.Outcome?.Text);
            heading = $"Turn {changed.Clock}, {(session.Holds("(night)") ? "night" : "day")}. {session.Goal?.Text}";
        }

        // Task.Delay would never end in WebGL. Task.Yield comes back in the next frame.
        private async Task WaitAsync(Func<bool> isOver)
        {
            do
            {
                await Task.Yield();
                if (!this) throw new OperationCanceledException();
            }
            while (!isOver());
        }

        private void Say(string? line)
        {
            if (line is null or "") return;
            Debug.Log(line);
            lines.Add(line);
            if (lines.Count > MostLines) lines.RemoveAt(0);
        }

        private void Update() => map.Walk(secondsPerTurn > 0 ? Time.unscaledDeltaTime / secondsPerTurn : 1);

        private void OnGUI()
        {
            map.Draw();
            const float left = VillageMap.Width;
            GUILayout.BeginArea(new Rect(left, 20, Screen.width - left - 20, Screen.height - 40));
            GUILayout.Label(heading);
            foreach (var choice in menu)
            {
                if (GUILayout.Button(choice.Text)) chosen = choice.Action;
            }
            foreach (var line in lines) GUILayout.Label(line);
            GUILayout.EndArea();
        }
    }
}
