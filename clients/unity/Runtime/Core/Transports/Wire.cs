using System.IO;
using Newtonsoft.Json;
using Newtonsoft.Json.Linq;

namespace Agley
{
    /// <summary>JSON text, untouched by the game's culture and its JsonConvert.DefaultSettings.</summary>
    internal static class Wire
    {
        public static string Write(JObject message) => message.ToString(Formatting.None);

        public static JObject Read(string text)
        {
            // By default, a label that looks like a date would come back rewritten.
            using var reader =
                new JsonTextReader(new StringReader(text)) { DateParseHandling = DateParseHandling.None };
            return JObject.Load(reader);
        }
    }
}
