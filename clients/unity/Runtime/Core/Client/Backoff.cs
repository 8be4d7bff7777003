using System;

namespace Agley
{
    /// <summary>Delays that double, with jitter so that a server's players do not all come back at once.</summary>
    internal sealed class Backoff
    {
        private readonly Random random = new Random(Guid.NewGuid().GetHashCode());
        private readonly ClientOptions options;

        public Backoff(ClientOptions options) => this.options = options;

        public TimeSpan After(int retries)
        {
            var doubled = options.FirstRetryDelay.TotalSeconds * Math.Pow(2, Math.Min(retries, 30));
            var capped = Math.Min(doubled, options.MaxRetryDelay.TotalSeconds);
            return TimeSpan.FromSeconds(capped * (1 - random.NextDouble() / 2));
        }
    }
}
