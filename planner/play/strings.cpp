#include "planner/play/strings.hpp"

#include "planner/play/menu.hpp"
#include "planner/play/rules/outcome.hpp"
#include "planner/text/locale/compile.hpp"

namespace agley::play {

std::vector<text::SourceString> world_strings(const LoadedWorld& loaded) {
  text::StringList strings;
  text::list_lexicon(loaded.world.description(), loaded.narrator.lexicon(), strings);
  list_outcome_strings(loaded.rules, strings);
  list_remark_strings(loaded.rules, strings);
  for (const System* system : loaded.systems.used()) system->list_strings(strings);
  text::list_frames(strings);
  return strings.all();
}

std::string read_own_language(const json::Value& value) {
  const auto tag = value.parse([](std::string_view written) {
    if (auto canonical = text::canonical_tag(written)) return *canonical;
    throw pddl::InputError({}, R"(expected a language tag, such as "de" or "pt-BR")");
  });
  return tag.value_or(text::Language().tag());
}

void load_translations(LoadedWorld& loaded, const std::filesystem::path& folder, const std::string& own_language,
                       pddl::Diagnostics& diagnostics) {
  const std::vector<text::LocaleFile> files = text::read_locale_folder(folder, own_language, diagnostics);
  const std::vector<text::SourceString> strings =
      files.empty() ? std::vector<text::SourceString>() : world_strings(loaded);
  loaded.narrator = loaded.narrator.with_languages(
      text::compile_languages(loaded.world.description(), loaded.narrator.lexicon(), strings, own_language, files));
}

}  // namespace agley::play
