using System;
using System.Collections.Generic;
using System.Diagnostics;
using System.Linq;

namespace UnityEngine
{
    // The part of Unity's API that the package and the manual use, with the signatures of Unity's reference source.
    // Members marked internal are the tests' own way in.

    public class Object
    {
        internal bool Destroyed { get; set; }

        public static implicit operator bool(Object? exists) => exists is { Destroyed: false };
    }

    public class Component : Object
    {
        internal List<Component> Siblings { get; set; } = new List<Component>();

        public T GetComponent<T>() => (T)(object)Siblings.Find(sibling => sibling is T);
    }

    public class Behaviour : Component { }

    public class MonoBehaviour : Behaviour { }

    [AttributeUsage(AttributeTargets.Field)]
    public sealed class SerializeField : Attribute { }

    [AttributeUsage(AttributeTargets.Class)]
    public sealed class DisallowMultipleComponent : Attribute { }

    [AttributeUsage(AttributeTargets.Class)]
    public sealed class AddComponentMenu : Attribute
    {
        public AddComponentMenu(string menuName) { }
    }

    [AttributeUsage(AttributeTargets.Class)]
    public sealed class RequireComponent : Attribute
    {
        public RequireComponent(Type requiredComponent) { }
    }

    [AttributeUsage(AttributeTargets.All)]
    public class TooltipAttribute : Attribute
    {
        public TooltipAttribute(string tooltip) { }
    }

    public class Debug
    {
        internal static List<object> Logged { get; } = new List<object>();

        public static void Log(object message) => Logged.Add(message);
        public static void LogException(Exception exception) => Logged.Add(exception);
        public static void LogException(Exception exception, Object context) => Logged.Add(exception);
    }

    public enum SystemLanguage
    {
        Afrikaans, Arabic, Basque, Belarusian, Bulgarian, Catalan, Chinese, ChineseSimplified, ChineseTraditional,
        Czech, Danish, Dutch, English, Estonian, Faroese, Finnish, French, German, Greek, Hebrew, Hindi, Hungarian,
        Icelandic, Indonesian, Italian, Japanese, Korean, Latvian, Lithuanian, Norwegian, Polish, Portuguese, Romanian,
        Russian, SerboCroatian, Slovak, Slovenian, Spanish, Swedish, Thai, Turkish, Ukrainian, Vietnamese, Unknown,
    }

    public class Application
    {
        public static SystemLanguage systemLanguage { get; internal set; } = SystemLanguage.English;
        public static string streamingAssetsPath { get; internal set; } = "";
        public static string persistentDataPath { get; internal set; } = "";
    }

    public class Time
    {
        private static readonly Stopwatch Clock = Stopwatch.StartNew();

        public static float unscaledTime => (float)Clock.Elapsed.TotalSeconds;
        public static float unscaledDeltaTime => 0.02f;
    }

    public sealed class Screen
    {
        public static int width => 800;
        public static int height => 600;
    }

    public struct Vector2
    {
        public float x;
        public float y;

        public Vector2(float x, float y) => (this.x, this.y) = (x, y);

        public static Vector2 MoveTowards(Vector2 current, Vector2 target, float maxDistanceDelta)
        {
            var (across, down) = (target.x - current.x, target.y - current.y);
            var share = maxDistanceDelta / (float)Math.Sqrt(across * across + down * down);
            return share < 1 ? new Vector2(current.x + across * share, current.y + down * share) : target;
        }
    }

    public struct Rect
    {
        public Rect(float x, float y, float width, float height) =>
            (Left, Top, Right, Bottom) = (x, y, x + width, y + height);

        internal float Left { get; }
        internal float Top { get; }
        internal float Right { get; }
        internal float Bottom { get; }

        internal bool Surrounds(Rect other) =>
            Left < other.Left && Top < other.Top && other.Right < Right && other.Bottom < Bottom;
    }

    public class GUI
    {
        internal static Dictionary<string, Rect> Drawn { get; } = new Dictionary<string, Rect>();

        public static void Box(Rect position, string text) => Drawn[text] = position;
        public static void Label(Rect position, string text) => Drawn[text] = position;

        /// <summary>The text of the box that a label was drawn in.</summary>
        internal static string? PlaceOf(string label) =>
            Drawn.TryGetValue(label, out var at) ? Drawn.FirstOrDefault(box => box.Value.Surrounds(at)).Key : null;
    }

    public sealed class GUILayoutOption { }

    public class GUILayout
    {
        internal static List<string> Labels { get; } = new List<string>();
        internal static Func<string, bool> Clicks { get; set; } = _ => false;

        public static void Label(string text, params GUILayoutOption[] options) => Labels.Add(text);
        public static bool Button(string text, params GUILayoutOption[] options) => Clicks(text);
        public static void BeginArea(Rect screenRect) { }
        public static void EndArea() { }
        public static Vector2 BeginScrollView(Vector2 scrollPosition, params GUILayoutOption[] options) =>
            scrollPosition;
        public static void EndScrollView() { }
    }
}
