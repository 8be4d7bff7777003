#include "planner/text/narrator.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "planner/pddl/formula_builder.hpp"
#include "planner/text/english.hpp"
#include "planner/text/realiser.hpp"
#include "planner/text/sentence.hpp"

namespace agley::text {
namespace {

// A name that is taken gets a number, so that the arguments can be a JSON object.
void add_text_arg(Text& text, std::string_view name, std::string value) {
  std::string unique(name);
  const auto name_of = [](const auto& arg) -> const std::string& { return arg.first; };
  for (int number = 2; std::ranges::find(text.args, unique, name_of) != text.args.end(); ++number) {
    unique = fmt::format("{}{}", name, number);
  }
  text.args.emplace_back(std::move(unique), std::move(value));
}

// Writes a template whose parameters have these values, and adds the integers that it shows to the text's arguments.
void write_bound(Realiser& realiser, const Template& words, Mood mood, const world::Situation& situation,
                 std::span<const world::Value> values, Text& text) {
  Arguments arguments;
  for (const world::Value value : values) {
    const pddl::Formula* goal = world::is_expression(value) ? &situation.symbols->expression(value) : nullptr;
    arguments.push_back({.formula = goal, .object = value});
  }
  std::vector<pddl::Formula> numbers;
  for (const pddl::Formula& fluent : words.integers) {
    numbers.push_back({.kind = pddl::Kind::Number, .number = situation.value(fluent, values)});
    add_text_arg(text, situation.description().functions[fluent.index].name, pddl::number_text(numbers.back().number));
  }
  for (const pddl::Formula& number : numbers) arguments.push_back({.formula = &number});
  realiser.clause(words, arguments, mood);
}

// A step as an order if there is someone to give it to, and otherwise as a statement. The words stay in the realiser.
Text write_step(Realiser& realiser, const Lexicon& lexicon, const world::Situation& before, const world::Action& action,
                std::optional<pddl::ObjectId> listener) {
  const world::Symbols& symbols = *before.symbols;
  const std::span<const world::Value> values = world::view(action.arguments);
  const pddl::Schema& schema = symbols.schema(action);

  const auto applies = [&](const ActionTemplate& option) { return !option.when || before.holds(*option.when, values); };
  std::optional<ActionTemplate> plain;
  const ActionTemplate& action_template = action.schema < lexicon.actions.size()
                                              ? *std::ranges::find_if(lexicon.actions[action.schema], applies)
                                              : plain.emplace(plain_action_template(schema));

  Text text{.key = (listener ? "order." : "step.") + action_template.key};
  text.args.reserve(values.size());
  for (std::size_t index = 0; index < values.size(); ++index) {
    text.args.emplace_back(bare_name(schema.parameters[index].name), symbols.text(values[index]));
  }
  const bool own_order = listener && action_template.order;
  const auto mood = listener && (!own_order || action_template.order->verb) ? Mood::Order : Mood::Statement;
  write_bound(realiser, own_order ? *action_template.order : action_template.text, mood, before, values, text);
  return text;
}

Text tell_step(const Lexicon& lexicon, const world::Situation& before, const world::Action& action,
               std::optional<pddl::ObjectId> listener) {
  Realiser realiser(before.description(), lexicon, {.listener = listener});
  Text text = write_step(realiser, lexicon, before, action, listener);
  text.text = listener ? realiser.take_phrase() : realiser.take_sentence();
  return text;
}

pddl::Formula all_together(std::span<const pddl::Formula> literals) {
  return literals.size() == 1 ? literals.front() : pddl::conjunction({literals.begin(), literals.end()});
}

// `KIND.has` or `KIND.not.has` with the fact's arguments; for any other goal, `KIND` with the goal as PDDL.
void add_goal_key(Text& text, const pddl::Description& description, const pddl::Formula& goal) {
  const bool denied = goal.kind == pddl::Kind::Not;
  const pddl::Formula& atom = denied ? goal.parts[0] : goal;
  if (atom.kind != pddl::Kind::Atom) {
    add_text_arg(text, "goal", description.show(goal));
    return;
  }
  const pddl::Predicate& predicate = description.predicates[atom.index];
  text.key.append(denied ? ".not." : ".").append(predicate.name);
  const auto signature =
      std::ranges::find_if(predicate.signatures, [&](const auto& form) { return form.size() == atom.parts.size(); });
  for (std::size_t index = 0; signature != predicate.signatures.end() && index < atom.parts.size(); ++index) {
    add_text_arg(text, bare_name((*signature)[index].name), description.show(atom.parts[index]));
  }
}

void note_missing(const pddl::Description& description, const Lexicon& lexicon, const pddl::Formula& goal,
                  std::vector<std::string>& missing) {
  if (goal.kind == pddl::Kind::Atom && goal.index > pddl::kDelegated && lexicon.find_fact(goal) == nullptr) {
    const pddl::Predicate& predicate = description.predicates[goal.index];
    missing.push_back(fmt::format("{} \"{}\"", predicate.is_functional ? "function" : "predicate", predicate.name));
  }
  if (goal.kind == pddl::Kind::Fluent && (goal.index >= lexicon.integers.size() || !lexicon.integers[goal.index])) {
    missing.push_back(fmt::format("function \"{}\"", description.functions[goal.index].name));
  }
  for (const pddl::Formula& part : goal.parts) note_missing(description, lexicon, part, missing);
}

}  // namespace

Narrator::Narrator() : lexicon_(std::make_shared<Lexicon>()) {}

Narrator::Narrator(const pddl::Description& description, std::span<const json::Value> files)
    : lexicon_(std::make_shared<Lexicon>(read_lexicon(description, files))) {}

Text Narrator::step(const world::Situation& before, const world::Action& action) const {
  return tell_step(*lexicon_, before, action, std::nullopt);
}

Text Narrator::order(const world::Situation& before, const world::Action& action, pddl::ObjectId listener) const {
  return tell_step(*lexicon_, before, action, listener);
}

Text Narrator::goal(const world::Symbols& symbols, const pddl::Formula& goal) const {
  Realiser realiser(symbols.description(), *lexicon_);
  realiser.condition(goal);
  Text text{.text = realiser.take_sentence(), .key = "goal"};
  add_goal_key(text, symbols.description(), goal);
  return text;
}

Text Narrator::reason(const world::Symbols& symbols, world::Intention intention,
                      std::span<const pddl::Formula> mistaken) const {
  const pddl::ObjectId character = intention.character;
  Realiser realiser(symbols.description(), *lexicon_);
  realiser.wish(character, symbols.expression(intention.goal));
  if (!mistaken.empty()) realiser.thinking(character, all_together(mistaken));
  Text text{.text = realiser.take_sentence(), .key = "reason", .args = {{"self", symbols.text(character)}}};
  add_goal_key(text, symbols.description(), symbols.expression(intention.goal));
  if (!mistaken.empty()) add_text_arg(text, "mistaken", symbols.description().show(all_together(mistaken)));
  return text;
}

Text Narrator::thinking(const world::Situation& before, const world::Action& action, pddl::ObjectId character,
                        std::span<const pddl::Formula> mistaken) const {
  const world::Symbols& symbols = *before.symbols;
  const pddl::Formula assumed = all_together(mistaken);
  Realiser realiser(symbols.description(), *lexicon_);
  write_step(realiser, *lexicon_, before, action, std::nullopt);
  realiser.thinking(character, assumed);
  return {realiser.take_sentence(),
          "thinking",
          {{"self", symbols.text(character)},
           {"step", symbols.text(action)},
           {"mistaken", symbols.description().show(assumed)}}};
}

Text Narrator::request(const world::Symbols& symbols, const pddl::Formula& goal, pddl::ObjectId speaker,
                       pddl::ObjectId listener) const {
  Realiser realiser(symbols.description(), *lexicon_, {speaker, listener});
  realiser.wish(speaker, goal);
  Text text{.text = realiser.take_sentence(),
            .key = "request",
            .args = {{"self", symbols.text(speaker)}, {"player", symbols.text(listener)}}};
  add_goal_key(text, symbols.description(), goal);
  return text;
}

Text Narrator::line(const world::Situation& situation, const Template& words, std::string key, pddl::ObjectId speaker,
                    pddl::ObjectId listener) const {
  static const std::array<pddl::Variable, 2> parameters{{{.name = "?self"}, {.name = "?player"}}};
  return line(situation, words, std::move(key), parameters, world::bindings_of(speaker, listener));
}

Text Narrator::line(const world::Situation& situation, const Template& words, std::string key,
                    std::span<const pddl::Variable> parameters, std::span<const world::Value> values) const {
  const world::Symbols& symbols = *situation.symbols;
  Text text{.key = std::move(key)};
  for (std::size_t index = 0; index < parameters.size(); ++index) {
    text.args.emplace_back(bare_name(parameters[index].name), symbols.text(values[index]));
  }
  Realiser realiser(symbols.description(), *lexicon_);  // the author writes "I" and "you", so these are names
  write_bound(realiser, words, Mood::Statement, situation, values, text);
  text.text = realiser.take_sentence();
  return text;
}

Text Narrator::cannot(const world::Situation& before, const world::Action& action, pddl::ObjectId who) const {
  const world::Symbols& symbols = *before.symbols;
  std::string deed = order(before, action, who).text;
  uncapitalize(deed);
  std::string words = name(symbols, who) + " cannot " + deed;
  capitalize(words);
  if (!is_closed(words)) add_full_stop(words);
  return {words, "conflict", {{"thwarted", symbols.text(who)}, {"blocked", symbols.text(action)}}};
}

Text Narrator::change(const world::Symbols& symbols, const pddl::Formula& fluent, const std::string& before,
                      const std::string& after, bool rises) const {
  const pddl::Description& description = symbols.description();
  Template words;
  words.add_name(0).add_words(" ").add_verb(rises ? "rise" : "fall");
  words.add_words(fmt::format(" from {} to {}", before, after)).as_one_clause();
  Realiser realiser(description, *lexicon_);
  realiser.clause(words, {Argument::of(fluent)});
  return {realiser.take_sentence(),
          "amount." + description.functions[fluent.index].name,
          {{"fluent", description.show(fluent)}, {"before", before}, {"after", after}}};
}

std::string Narrator::name(const world::Symbols& symbols, pddl::ObjectId object) const {
  return lexicon_->make_name(symbols.description(), object).text;
}

std::vector<std::string> Narrator::missing(const world::Situation& start) const {
  const world::Symbols& symbols = *start.symbols;
  const pddl::Description& description = symbols.description();
  std::vector<std::string> missing;
  for (pddl::SchemaId action = 0; action < description.actions.size(); ++action) {
    if (action < lexicon_->actions.size() && !lexicon_->actions[action].back().plain) continue;
    missing.push_back(fmt::format("action \"{}\"", description.actions[action].name));
  }
  for (pddl::ObjectId object = 0; object < description.objects.size(); ++object) {
    if (is_proper(symbols.text(object)) || !lexicon_->make_name(description, object).plain) continue;
    missing.push_back(fmt::format("object \"{}\"", symbols.text(object)));
  }
  for (const world::Intention intention : start.intentions()) {
    note_missing(description, *lexicon_, symbols.expression(intention.goal), missing);
  }
  for (const world::Occurrence* gives : symbols.rules().writers(world::predicate_head(pddl::kIntends))) {
    if (gives->formula->parts.size() == 2) note_missing(description, *lexicon_, gives->formula->parts[1], missing);
  }
  std::ranges::sort(missing);
  missing.erase(std::ranges::unique(missing).begin(), missing.end());
  return missing;
}

}  // namespace agley::text
