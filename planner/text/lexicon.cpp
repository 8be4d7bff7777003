#include "planner/text/lexicon.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <iterator>

#include "planner/pddl/characters.hpp"
#include "planner/pddl/library.hpp"
#include "planner/text/markup.hpp"
#include "planner/text/plain.hpp"
#include "planner/text/wordings.hpp"

namespace agley::text {
namespace {

// An entry is either its main text alone, or an object with that text under `keys`' first.
json::Value main_text(const json::Value& entry, std::initializer_list<std::string_view> keys) {
  return entry.is(json::Kind::Object) ? entry.with_keys(keys).required(*keys.begin()) : entry;
}

// The library's text for an action goes with its action, which a world may have dropped or replaced.
bool is_for_lost_action(const pddl::Description& description, const json::Value& key) {
  if (!pddl::is_from_library(key.place())) return false;
  const auto action = description.actions.find(key.string().value_or(""));
  return !action || !pddl::is_from_library(description.actions[*action].place);
}

// Those of one section in each file in turn, so that the last entry for a name counts.
std::vector<json::Member> entries_of(std::span<const json::Value> files, std::string_view section) {
  std::vector<json::Member> entries;
  for (const json::Value& file : files) std::ranges::copy(file[section].members(), std::back_inserter(entries));
  return entries;
}

NameRule read_name_rule(const json::Group& group, const json::Value& entry) {
  const std::array<pddl::Variable, 1> parameters = {{{.name = "?name"}}};
  const json::Value name =
      entry.is(json::Kind::Object) ? entry.with_keys({"name", "pronoun", "plural"})["name"] : entry;

  NameRule rule{.group = group, .plural = entry["plural"].boolean()};
  rule.text = name.parse([&](std::string_view text) {
    Template read = read_template(text, parameters);
    read.place = name.place();
    if (read.verb) throw pddl::InputError({}, R"(a name has no verb; write "[[" and "]]" for brackets)");
    if (std::ranges::any_of(read.pieces, [](const Piece& piece) { return !piece.branches.empty(); }))
      throw pddl::InputError({}, "a name has no choices");
    return read;
  });
  if (const auto pronoun = entry["pronoun"].one_of(kPronounNames)) rule.pronoun = static_cast<Pronoun>(*pronoun);
  return rule;
}

void read_name_rules(const pddl::Description& description, std::span<const json::Value> files, Lexicon& lexicon) {
  for (const auto& [key, entry] : entries_of(files, "names")) {
    const auto group = json::read_group(key, description);
    NameRule rule = read_name_rule(group.value_or(json::Group{}), entry);
    if (!group) continue;
    if (group->object) {
      lexicon.object_rules.insert_or_assign(*group->object, std::move(rule));
    } else {
      lexicon.type_rules.push_back(std::move(rule));
    }
  }
  std::ranges::stable_sort(lexicon.type_rules, {},
                           [&](const NameRule& each) { return each.group.narrowness(description); });
}

void apply_name_rule(const NameRule& rule, const std::string& words, Name& name) {
  name.pronoun = rule.pronoun.value_or(name.pronoun);
  name.plural = rule.plural.value_or(name.plural);
  if (!rule.text) return;
  name.plain = false;
  name.text = filled_name(*rule.text, words);
}

// A player may have typed the name, so it is no template.
void apply_wording(const pddl::Wording& wording, Name& name) {
  name.plural = wording.plural.value_or(name.plural);
  const auto* const pronoun = std::ranges::find(kPronounNames, wording.pronoun.value_or(""));
  if (pronoun != kPronounNames.end()) name.pronoun = static_cast<Pronoun>(pronoun - kPronounNames.begin());
  if (!wording.name) return;
  name.text = *wording.name;
  name.plain = false;
}

ActionTemplate read_action_template(const pddl::Description& description, const pddl::Schema& action,
                                    const Variant& variant) {
  const json::Value& entry = variant.entry;
  if (entry.is(json::Kind::Object)) entry.with_keys({"text", "when", "key", "order"});
  ActionTemplate action_template{
      .when = json::read_condition(entry["when"], description, action.parameters),
      .key = action.name,
      .text = read_wordings(variant.wordings, action.parameters, &description).value_or(Template{}),
      .order = read_text(entry["order"], action.parameters, &description)};
  const json::Value key = entry["when"] ? entry.required("key") : entry["key"];
  if (const auto suffix = key.string()) action_template.key += fmt::format(".{}", *suffix);
  return action_template;
}

std::vector<ActionTemplate> read_action_templates(const pddl::Description& description, const pddl::Schema& action,
                                                  const json::Value& entries) {
  std::vector<ActionTemplate> action_templates;
  bool complete = false;
  for (const Variant& variant : variants_in(entries)) {
    const json::Value& entry = variant.entry;
    if (complete) entry.error("this text would never be used, because an earlier one has no \"when\"");
    complete = complete || !entry["when"];
    ActionTemplate action_template = read_action_template(description, action, variant);
    if (entry["key"] &&
        std::ranges::find(action_templates, action_template.key, &ActionTemplate::key) != action_templates.end()) {
      entry["key"].error("an earlier text of this action has the same key");
    }
    action_templates.push_back(std::move(action_template));
  }
  if (!complete) action_templates.push_back(plain_action_template(description, action));
  return action_templates;
}

bool fits_parameters(const json::Value& wording, std::span<const pddl::Variable> parameters) {
  try {
    if (wording.is(json::Kind::String)) read_template(*wording.string(), parameters);
    return true;
  } catch (const pddl::InputError&) {
    return false;
  }
}

// For an overloaded predicate, this is the first form whose parameters the text fits.
std::optional<FactTemplate> read_fact_template(const pddl::Predicate& predicate, const json::Value& entry) {
  const std::vector<json::Value> wordings = wordings_in(main_text(entry, {"text", "not"}));
  const auto fits = [&](const std::vector<pddl::Variable>& signature) {
    return predicate.signatures.size() == 1 ||
           std::ranges::all_of(wordings, [&](const json::Value& each) { return fits_parameters(each, signature); });
  };
  const auto found = std::ranges::find_if(predicate.signatures, fits);
  const auto& parameters = found == predicate.signatures.end() ? predicate.signatures.front() : *found;
  auto text = read_wordings(wordings, parameters);
  auto denial = read_text(entry["not"], parameters);
  if (!text) return std::nullopt;
  return FactTemplate{.arity = parameters.size(), .text = std::move(*text), .denial = std::move(denial)};
}

// A noun phrase, unless it names the value and so is a whole clause.
std::optional<FactTemplate> read_object_fluent_template(const pddl::Predicate& fluent, const json::Value& entry) {
  std::optional<FactTemplate> read = read_fact_template(fluent, entry);
  const auto is_value = [&](const Piece& piece) {
    return (piece.kind == Piece::Kind::Name || piece.kind == Piece::Kind::Possessive) &&
           piece.argument + 1 == read->arity;
  };
  if (!read || std::ranges::any_of(read->text.pieces, is_value)) return read;
  if (read->text.verb) entry.error("a clause for an object fluent must name its {value}");
  read->fluent = read->text;
  read->text = plain_value(std::move(read->text), read->arity - 1);
  return read;
}

}  // namespace

Name Lexicon::make_name(const pddl::Description& description, pddl::ObjectId object) const {
  const std::string words = spaced(description.objects[object].name);
  Name name{.text = words};
  for (const NameRule& rule : type_rules) {
    if (rule.group.includes(description, object)) apply_name_rule(rule, words, name);
  }
  if (const auto own = object_rules.find(object); own != object_rules.end()) apply_name_rule(own->second, words, name);
  const pddl::Wording* given = description.objects[object].wording.get();
  if (given != nullptr) apply_wording(*given, name);
  if (name.plural && name.pronoun == Pronoun::Unknown) name.pronoun = Pronoun::They;
  const bool is_authors = given == nullptr || !given->name;
  if (is_authors && pddl::same_name(without_markup(name.text), "you")) name.pronoun = Pronoun::You;
  return name;
}

const FactTemplate* Lexicon::find_fact(const pddl::Formula& atom) const {
  if (atom.index >= facts.size()) return nullptr;
  const auto& fact = facts[atom.index];
  return fact && fact->arity == atom.parts.size() ? &*fact : nullptr;
}

const std::string* Name::in_form(std::string_view form) const {
  const auto found = std::ranges::find(forms, form, &decltype(forms)::value_type::first);
  return found == forms.end() ? nullptr : &found->second;
}

bool Name::has_tag(std::string_view tag) const {
  if (std::ranges::count(tags, tag) > 0) return true;
  if (tag == "plural") return plural;
  return std::ranges::find_first_of(tags, kGenders) == tags.end() && pronoun < Pronoun::They &&
         kGenders.at(static_cast<std::size_t>(pronoun)) == tag;
}

std::string filled_name(const Template& name, std::string_view words) {
  std::string text;
  for (const Piece& piece : name.pieces) {
    text += piece.kind == Piece::Kind::Words || piece.kind == Piece::Kind::Markup ? piece.words : words;
    if (piece.kind == Piece::Kind::Possessive) text += "'s";
  }
  return name.had_full_stop ? text + '.' : text;  // as in "Acme Inc."
}

ActionTemplate plain_action_template(const pddl::Description& description, const pddl::Schema& action) {
  return {.key = action.name, .text = plain_action(description, action), .plain = true};
}

Lexicon read_lexicon(const pddl::Description& description, std::span<const json::Value> files) {
  for (const json::Value& file : files) file.with_keys({"names", "actions", "predicates", "functions"});
  Lexicon lexicon;
  read_name_rules(description, files, lexicon);
  for (pddl::ObjectId object = 0; object < description.objects.size(); ++object) {
    lexicon.names.push_back(lexicon.make_name(description, object));
  }

  for (const pddl::Schema& action : description.actions)
    lexicon.actions.push_back({plain_action_template(description, action)});
  for (const auto& [key, entry] : entries_of(files, "actions")) {
    if (is_for_lost_action(description, key)) continue;
    if (const auto action = json::read_name(key, description.actions, "action")) {
      lexicon.actions[*action] = read_action_templates(description, description.actions[*action], entry);
    }
  }

  lexicon.facts.resize(description.predicates.size());
  for (const auto& [key, entry] : entries_of(files, "predicates")) {
    if (const auto predicate = json::read_name(key, description.predicates, "predicate")) {
      lexicon.facts[*predicate] = read_fact_template(description.predicates[*predicate], entry);
    }
  }

  lexicon.integers.resize(description.functions.size());
  for (const auto& [key, entry] : entries_of(files, "functions")) {
    const auto fluent = description.predicates.find(key.string().value_or(""));
    if (fluent && description.predicates[*fluent].is_functional) {
      lexicon.facts[*fluent] = read_object_fluent_template(description.predicates[*fluent], entry);
    } else if (const auto function = json::read_name(key, description.functions, "function")) {
      lexicon.integers[*function] = read_text(entry, description.functions[*function].parameters);
    }
  }
  return lexicon;
}

}  // namespace agley::text
