using System;
using System.Collections.Generic;
using System.Threading.Tasks;
using UnityEngine;

namespace Agley.Samples
{
    /// <summary>
    /// A whole game in the example world. The goblin sets out for hair tonic, is thwarted, and goes back to the moment
    /// before; then you make the next plan from a menu. Add this to any GameObject, start a server, and press Play.
    /// </summary>
    [RequireComponent(typeof(AgleyManager))]
    public sealed class GoblinErrand : MonoBehaviour
    {
        private static readonly string[] Errand =
        {
            "(walk goblin tower crossroads)", "(walk goblin crossroads bridge)", "(walk goblin bridge junction)",
            "(walk goblin junction town)", "(walk goblin town shop)", "(buy goblin tonic chemist copper shop)",
            "(walk goblin shop town)", "(walk goblin town junction)", "(walk goblin junction bridge)",
            "(walk goblin bridge crossroads)", "(walk goblin crossroads tower)",
        };

        [SerializeField] private float secondsPerStep = 0.8f;

        private readonly List<string> lines = new List<string>();
        private readonly List<string> buttons = new List<string>();
        private int clicked;
        private Vector2 scroll;

        private async void Start()
        {
            try
            {
                await PlayAsync(await GetComponent<AgleyManager>().Client.OpenSessionAsync("goblin"));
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
            session.On<QuestEvent>(quest => Say($"The {quest.Giver} asks: {quest.Text}"));
            session.On<ChangedEvent>(changed =>
            {
                foreach (var achievement in changed.Earned) Say($"Achievement: {achievement.Title}");
            });

            await WatchAsync(session, Errand);
            while (session.Standing.Status == GameStatus.Playing) await WatchAsync(session, await PlanAsync(session));
            Say($"The game is {session.Standing.Status}, with a score of {session.Standing.Score}.");
        }

        private async Task WatchAsync(AgleySession session, IEnumerable<string> plan)
        {
            var story = await session.CommitAsync(plan);
            foreach (var step in story.Steps)
            {
                if (step.Witnessed)
                {
                    Say(step.Text);
                    foreach (var reason in step.Reasons) Say($"    {reason.Text}");
                    if (step.Foreshadowing) Say("    Something is afoot.");
                    var until = Time.unscaledTime + secondsPerStep * (step.Foreshadowing ? 3 : 1);
                    await WaitAsync(() => Time.unscaledTime >= until);
                }
                await session.ReportAsync(step.Action);
            }
            if (session.Standing.Outcome is GameOutcome outcome) Say(outcome.Text);
            if (session.Standing.RewindDue == 0) return;
            await session.RewindAsync(session.Standing.RewindDue);
            if (story.Story is { Scheme: { } scheme, Fair: not false }) Say($"{scheme.Text} That has not changed.");
        }

        private async Task<List<string>> PlanAsync(AgleySession session)
        {
            Say("Make your plan: bring the hair tonic to the Dark Tower.");
            var plan = new List<string>();
            while (true)
            {
                var menu = await session.ActionsAsync(plan);
                if (menu.ReachesGoal) return plan;

                foreach (var choice in menu.Actions) buttons.Add(choice.Text);
                buttons.Add("Start the plan again");
                clicked = -1;
                await WaitAsync(() => clicked >= 0);
                Say($"> {buttons[clicked]}");
                buttons.Clear();
                if (clicked < menu.Actions.Count) plan.Add(menu.Actions[clicked].Action);
                else plan.Clear();
            }
        }

        // Task.Delay would never end in WebGL. Task.Yield comes back in the next frame.
        private async Task WaitAsync(Func<bool> isOver)
        {
            while (!isOver())
            {
                await Task.Yield();
                if (!this) throw new OperationCanceledException();
            }
        }

        private void Say(string line)
        {
            Debug.Log(line);
            lines.Add(line);
            scroll.y = float.MaxValue;
        }

        private void OnGUI()
        {
            GUILayout.BeginArea(new Rect(20, 20, Screen.width - 40, Screen.height - 40));
            scroll = GUILayout.BeginScrollView(scroll);
            foreach (var line in lines) GUILayout.Label(line);
            GUILayout.EndScrollView();
            for (var index = 0; index < buttons.Count; index++)
            {
                if (GUILayout.Button(buttons[index])) clicked = index;
            }
            GUILayout.EndArea();
        }
    }
}
