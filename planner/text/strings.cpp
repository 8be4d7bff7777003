#include "planner/text/strings.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "planner/text/frames.hpp"
#include "planner/text/plain.hpp"

namespace agley::text {
namespace {

using Parameters = std::span<const pddl::Variable>;

constexpr std::string_view kFormsNote =
    "Its gender and forms may follow, as in: der Hund | masculine | dative: dem Hund";

std::string with_doubled(std::string_view text, std::string_view marks) {
  std::string doubled;
  for (const char letter : text) doubled.append(marks.find(letter) == std::string_view::npos ? 1 : 2, letter);
  return doubled;
}

std::string piece_source(const Piece& piece, Parameters parameters) {
  switch (piece.kind) {
    case Piece::Kind::Words:
      return with_doubled(piece.words, "{}[]");
    case Piece::Kind::Markup:
      return with_doubled(piece.words, "{}");
    case Piece::Kind::Verb:
      return fmt::format("[{}{}{}]", piece.is_denied ? "not " : "", piece.words,
                         piece.singular == third_person(piece.words) ? "" : "|" + piece.singular);
    default:
      if (!piece.words.empty()) return piece.words;
      return fmt::format("{{{}{}}}", bare_name(parameters[piece.argument].name),
                         piece.kind == Piece::Kind::Possessive ? "'s" : "");
  }
}

std::string source_of(const Template& words, Parameters parameters) {
  if (!words.source.empty()) return words.source;
  std::string source;
  for (const Piece& piece : words.pieces) source += piece_source(piece, parameters);
  return source;
}

// English makes denials and orders by rule. Other languages must be given them, so each is a string of its own.
Template denial_of(Template words, Parameters parameters) {
  for (Template& other : words.other_wordings) other = denial_of(std::move(other), parameters);
  words.place = {};
  if (!words.verb) {
    words.source = "it is false that " + source_of(words, parameters);
    return words;
  }
  words.pieces[*words.verb].is_denied = !words.pieces[*words.verb].is_denied;
  words.source.clear();
  return words;
}

Template order_of(Template words) {
  words.place = {};
  words.other_wordings.clear();
  if (!words.subject) return words;
  words.source.clear();
  for (Piece& piece : words.pieces) {
    if (piece.kind == Piece::Kind::Verb) piece = {.words = piece.clause.follows_mood ? piece.words : piece.singular};
  }
  words.pieces[*words.subject] = {};
  Piece& next = words.pieces[*words.subject + 1];
  if (next.kind == Piece::Kind::Words) next.words.erase(0, next.words.find_first_not_of(", "));
  return words;
}

// "{who} (person), {to} (place)"
std::string placeholders_of(const pddl::Description& description, Parameters parameters) {
  std::vector<std::string> all;
  for (const pddl::Variable& each : parameters) {
    all.push_back(fmt::format("{{{}}} ({})", bare_name(each.name), description.types[each.type].name));
  }
  return all.empty() ? "" : fmt::format(" It may use {}.", fmt::join(all, ", "));
}

void list_names(const pddl::Description& description, const Lexicon& lexicon, StringList& strings) {
  for (pddl::ObjectId id = 0; id < description.objects.size(); ++id) {
    const pddl::Object& object = description.objects[id];
    const Name name = lexicon.make_name(description, id);
    const auto own = lexicon.object_rules.find(id);
    const std::string_view pronoun = pronoun_form(name.pronoun, GrammaticalCase::Subject);
    strings.add(
        {.key = name_key_of(object),
         .source = with_doubled(name.text, "{}"),
         .note = fmt::format("The name of {}, of type {}{}. {}", object.name, description.types[object.type].name,
                             name.pronoun == Pronoun::Unknown ? "" : fmt::format(" (\"{}\")", pronoun), kFormsNote),
         .kind = StringKind::Name,
         .place = own != lexicon.object_rules.end() && own->second.text ? own->second.text->place : pddl::Place{},
         .is_written = !name.plain || is_proper(object.name)});
  }
  const std::vector<pddl::Variable> own_words{{.name = "?name"}};
  for (const NameRule& rule : lexicon.type_rules) {
    if (!rule.text) continue;
    strings.add(type_name_key_of(description.types[rule.group.type]), *rule.text, own_words,
                "The name of an object of this type that the game adds, from the words of its own {name}.",
                StringKind::Name);
  }
  for (const pddl::Type& type : description.types) {
    if (type.name == description.types[pddl::kExpressionType].name) continue;
    strings.add({.key = noun_key_of(type),
                 .source = with_doubled(noun_for(type), "{}"),
                 .note = fmt::format(R"(A kind of object, after "a" or "every". {})", kFormsNote),
                 .kind = StringKind::Name});
  }
}

void list_steps(const pddl::Description& description, const Lexicon& lexicon, StringList& strings) {
  for (pddl::SchemaId id = 0; id < lexicon.actions.size(); ++id) {
    const pddl::Schema& action = description.actions[id];
    const std::string placeholders = placeholders_of(description, action.parameters);
    for (const ActionTemplate& variant : lexicon.actions[id]) {
      strings.add("step." + variant.key, variant.text, action.parameters,
                  fmt::format("Tells of a step of \"{}\".{}", action.name, placeholders));
      if (action.agents.empty()) continue;
      strings.add("order." + variant.key, variant.order ? *variant.order : order_of(variant.text), action.parameters,
                  fmt::format("Tells the player to take that step, in a menu or a quest.{}", placeholders));
    }
  }
}

void list_fact(const pddl::Description& description, const Lexicon& lexicon, pddl::PredicateId id,
               Parameters parameters, StringList& strings) {
  const pddl::Predicate& predicate = description.predicates[id];
  const std::size_t arity = parameters.size();
  const FactTemplate* written =
      lexicon.find_fact({.kind = pddl::Kind::Atom, .index = id, .parts = std::vector<pddl::Formula>(arity)});
  const Template words = written != nullptr ? written->text : plain_fact(description, id, arity);
  const std::string placeholders = placeholders_of(description, parameters);
  strings.add(fact_key_of(predicate, arity, true), words, parameters,
              fmt::format("The fact \"{}\", alone or in a goal, a reason or a belief.{}", predicate.name, placeholders),
              StringKind::Phrase);
  strings.add(fact_key_of(predicate, arity, false),
              written != nullptr && written->denial ? *written->denial : denial_of(words, parameters), parameters,
              "Denies that fact." + placeholders, StringKind::Phrase);
  if (!predicate.is_functional) return;
  strings.add(function_key_of(predicate.name),
              written != nullptr && written->fluent ? *written->fluent : plain_fluent(predicate.name, arity - 1),
              parameters.first(arity - 1), "A noun phrase for that fact's value.", StringKind::Phrase);
}

}  // namespace

std::string_view text_key_of(std::string_view key) {
  const std::size_t mark = key.find_last_not_of("0123456789");
  return mark != std::string_view::npos && key[mark] == '#' ? key.substr(0, mark) : key;
}

void StringList::add(SourceString string) {
  if (!string.source.empty() && arities_.emplace(pddl::name_key(string.key), string.parameters.size()).second)
    strings_.push_back(std::move(string));
}

void StringList::add(const std::string& key, const Template& words, std::span<const pddl::Variable> parameters,
                     std::string_view note, StringKind kind) {
  if (const auto earlier = arities_.find(pddl::name_key(key)); earlier != arities_.end()) {
    // Its translation may be asked to stand for this text too, and must not name a parameter that this one lacks.
    if (earlier->second <= parameters.size()) return;
    earlier->second = parameters.size();
    for (SourceString& string : strings_) {
      if (text_key_of(string.key) == key) string.parameters.resize(parameters.size());
    }
    return;
  }
  const std::size_t count = words.other_wordings.size() + 1;
  for (std::size_t index = 0; index < count; ++index) {
    const Template& wording = index == 0 ? words : words.other_wordings[index - 1];
    add({.key = index == 0 ? key : fmt::format("{}#{}", key, index + 1),
         .source = source_of(wording, parameters),
         .note = count == 1 ? std::string(note) : fmt::format("{} Wording {} of {}.", note, index + 1, count),
         .kind = kind,
         .parameters = {parameters.begin(), parameters.end()},
         .place = wording.place,
         .is_written = wording.place.source != nullptr});
  }
}

void StringList::add(const std::string& key, const std::optional<Template>& words,
                     std::span<const pddl::Variable> parameters, std::string_view note) {
  if (words) add(key, *words, parameters, note);
}

void StringList::add_plain(std::string key, std::string text, std::string note) {
  add({.key = std::move(key), .source = std::move(text), .note = std::move(note), .is_written = true});
}

std::string name_key_of(const pddl::Object& object) { return "name." + object.name; }
std::string type_name_key_of(const pddl::Type& type) { return "new." + type.name; }
std::string noun_key_of(const pddl::Type& type) { return "noun." + (type.options.empty() ? type.name : "thing"); }
std::string function_key_of(std::string_view function) { return fmt::format("function.{}", function); }

std::string pronoun_key_of(Pronoun pronoun) {
  return fmt::format("pronoun.{}", pronoun_form(pronoun, GrammaticalCase::Subject));
}

std::string fact_key_of(const pddl::Predicate& predicate, std::size_t arity, bool truth) {
  const bool is_first_form = predicate.signatures.empty() || predicate.signatures.front().size() == arity;
  return fmt::format("goal.{}{}{}", truth ? "" : "not.", predicate.name,
                     is_first_form ? "" : fmt::format("/{}", arity));
}

std::string noun_for(const pddl::Type& type) {
  return type.options.empty() ? pddl::lower_case(spaced(type.name)) : "thing";
}

Template literal_template(std::string_view words) {
  Template literal{.source = with_doubled(words, "{}[]")};
  literal.add_words(words);
  return literal;
}

void list_lexicon(const pddl::Description& description, const Lexicon& lexicon, StringList& strings) {
  list_names(description, lexicon, strings);
  list_steps(description, lexicon, strings);
  for (pddl::PredicateId id = 0; id < description.predicates.size(); ++id) {
    for (const auto& signature : description.predicates[id].signatures)
      list_fact(description, lexicon, id, signature, strings);
  }
  for (pddl::FunctionId id = 0; id < description.functions.size(); ++id) {
    const pddl::Function& function = description.functions[id];
    const bool is_written = id < lexicon.integers.size() && lexicon.integers[id];
    strings.add(function_key_of(function.name),
                is_written ? *lexicon.integers[id] : plain_fluent(function.name, function.parameters.size()),
                function.parameters, "A noun phrase for a number." + placeholders_of(description, function.parameters),
                StringKind::Phrase);
  }
}

void list_frames(StringList& strings) {
  for (std::size_t index = 0; index < kFrameCount; ++index) {
    const FrameText& frame = frame_text(static_cast<Frame>(index));
    strings.add(frame.key, frame.text, frame.parameters, frame.note, StringKind::Phrase);
    if (frame.denial_key.empty()) continue;
    strings.add(frame.denial_key, denial_of(frame.text, frame.parameters), frame.parameters, "Denies that.",
                StringKind::Phrase);
  }
  for (const Pronoun pronoun : {Pronoun::I, Pronoun::You, Pronoun::He, Pronoun::She, Pronoun::It, Pronoun::They}) {
    strings.add({.key = pronoun_key_of(pronoun),
                 .source = std::string(pronoun_form(pronoun, GrammaticalCase::Subject)),
                 .note = "Takes the place of a name. Give it the same forms as the names.",
                 .kind = StringKind::Name});
  }
}

}  // namespace agley::text
