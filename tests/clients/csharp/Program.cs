using System;
using System.Globalization;
using System.Linq;
using System.Reflection;
using System.Threading.Tasks;

namespace Agley.Tests
{
    /// <summary>Runs every public method of the classes named *Tests, each with a new <see cref="Stage"/>.</summary>
    internal static class Program
    {
        private static int Main(string[] arguments)
        {
            // Turkish has a decimal comma, and an I whose small form is not i.
            CultureInfo.DefaultThreadCurrentCulture = CultureInfo.CurrentCulture = new CultureInfo("tr-TR");
            Expect.Equal("0,5ı", 0.5 + "I".ToLower());
            (Stage.Agley, Stage.Root, Stage.Scratch) = (arguments[0], arguments[1], arguments[2]);
            if (arguments[3] == LocalServerTests.CrashingGame) return LocalServerTests.StartAndCrash();

            var tests = Assembly.GetExecutingAssembly().GetTypes().Where(type => type.Name.EndsWith("Tests"))
                .SelectMany(type => type.GetMethods(BindingFlags.Public | BindingFlags.Static))
                .Where(test => NameOf(test).Contains(arguments[3])).ToList();
            var failed = tests.Count(test => !Passes(test));
            Stage.StopSharedServer();
            Console.WriteLine($"\n{tests.Count - failed} passed, {failed} failed");
            return failed == 0 ? 0 : 1;
        }

        private static string NameOf(MethodInfo test) => $"{test.DeclaringType.Name}.{test.Name}";

        private static bool Passes(MethodInfo test)
        {
            try
            {
                using var stage = new Stage();
                stage.Run(() => (Task)test.Invoke(null, new object[] { stage }));
                return true;
            }
            catch (Exception error)
            {
                Console.WriteLine($"FAILED {NameOf(test)}: {error}");
                return false;
            }
        }
    }
}
