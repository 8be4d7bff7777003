#include "planner/text/translation.hpp"

#include <algorithm>
#include <ranges>

#include "planner/text/strings.hpp"

namespace agley::text {

const Template* Translation::find(const std::string& key) const {
  const auto found = texts.find(key);
  return found == texts.end() ? nullptr : &found->second;
}

void Translation::translate(const std::string& key, Name& name, std::string_view words) const {
  const Template* translated = find(key);
  if (translated == nullptr) return;
  name.is_translation = true;
  name.text = filled_name(*translated, words);
  for (const Branch& form : translated->forms) name.forms.emplace_back(form.label, filled_name(form.text, words));
  name.tags = translated->tags;
  const auto* const gender = std::ranges::find_first_of(kGenders, name.tags);
  if (gender != kGenders.end() || name.has_tag("singular")) name.plural = false;
  if (std::ranges::count(name.tags, "plural") > 0) name.plural = true;
  if (name.pronoun == Pronoun::You) return;
  if (gender != kGenders.end()) name.pronoun = static_cast<Pronoun>(gender - kGenders.begin());
  if (name.plural) name.pronoun = Pronoun::They;
}

Name Translation::make_name(const pddl::Description& description, const Lexicon& lexicon, pddl::ObjectId object) const {
  const pddl::Object& declared = description.objects[object];
  Name name = lexicon.make_name(description, object);
  if (declared.wording && declared.wording->name) return name;
  const auto gives_name = [&](const NameRule& rule) { return rule.text && rule.group.includes(description, object); };
  const auto narrowest_first = std::views::reverse(lexicon.type_rules);
  const auto rule = std::ranges::find_if(narrowest_first, gives_name);
  const Name given = name;
  if (object < lexicon.names.size() || find(name_key_of(declared)) != nullptr) {
    translate(name_key_of(declared), name);
  } else if (rule != narrowest_first.end()) {
    translate(type_name_key_of(description.types[rule->group.type]), name, spaced(declared.name));
  }
  // The game knows best what it has asked for, such as the gender that a player chose.
  if (declared.wording && declared.wording->pronoun) {
    name.pronoun = given.pronoun;
    std::erase_if(name.tags, [](const std::string& tag) { return std::ranges::count(kGenders, tag) > 0; });
  }
  return name;
}

}  // namespace agley::text
