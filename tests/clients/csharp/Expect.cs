using System;
using System.Collections.Generic;
using System.Linq;
using System.Threading.Tasks;

namespace Agley.Tests
{
    internal static class Expect
    {
        public static void True(bool holds, object? detail = null)
        {
            if (!holds) throw new InvalidOperationException($"not true: {detail}");
        }

        public static void Equal<T>(T expected, T actual) =>
            True(Equals(expected, actual), $"expected <{expected}>, got <{actual}>");

        public static void Items<T>(IEnumerable<T> expected, IEnumerable<T> actual) =>
            Equal(string.Join(" | ", expected), string.Join(" | ", actual));

        public static void Has(string part, string text) => True(text.Contains(part), $"<{part}> is not in <{text}>");

        public static async Task<TException> Throws<TException>(Func<Task> action) where TException : Exception
        {
            try
            {
                await action();
            }
            catch (TException error)
            {
                return error;
            }
            throw new InvalidOperationException($"no {typeof(TException).Name} was thrown");
        }

        public static async Task<AgleyException> Error(string code, Task task)
        {
            var error = await Throws<AgleyException>(() => task);
            True(error.Code == code, $"expected {code}, got {error.Message}");
            return error;
        }

        /// <summary>The session's own copy is what the server has.</summary>
        public static async Task InStep(AgleyClient client, AgleySession session)
        {
            var truth = await client.ResumeSessionAsync(session.Id);
            Items(truth.Facts.OrderBy(fact => fact), session.Facts.OrderBy(fact => fact));
            Equal((truth.Seq, truth.Standing.Status), (session.Seq, session.Standing.Status));
        }
    }
}
