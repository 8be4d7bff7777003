#include "planner/text/narrator.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cstdlib>

#include "planner/pddl/formula_builder.hpp"
#include "planner/text/english.hpp"
#include "planner/text/realiser.hpp"
#include "planner/text/sentence.hpp"
#include "planner/text/told_action.hpp"

namespace agley::text {
namespace {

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

Narrator::Narrator() : Narrator(Lexicon()) {}

Narrator::Narrator(const pddl::Description& description, std::span<const json::Value> files)
    : Narrator(read_lexicon(description, files)) {}

Narrator::Narrator(Lexicon lexicon)
    : lexicon_(std::make_shared<Lexicon>(std::move(lexicon))),
      languages_(std::make_shared<Languages>(Languages{.own = Language(), .tags = {Language().tag()}})) {}

const std::vector<std::string>& Narrator::language_tags() const { return languages_->tags; }

const std::string& Narrator::language() const {
  return (translation_ == nullptr ? languages_->own : translation_->language).tag();
}

std::string_view Narrator::full_stop() const {
  return (translation_ == nullptr ? languages_->own : translation_->language).full_stop();
}

Narrator Narrator::with_languages(Languages languages) const {
  Narrator other = *this;
  other.languages_ = std::make_shared<Languages>(std::move(languages));
  return other.speaking(other.languages_->own.tag());
}

Narrator Narrator::speaking(const std::string& tag) const {
  const std::vector<Translation>& translations = languages_->translations;
  Narrator other = *this;
  other.translation_ = nullptr;
  if (translations.empty()) return other;
  const std::string& closest = languages_->tags[closest_tag(tag, languages_->tags).value_or(0)];
  for (const Translation& each : translations) {
    if (each.language.tag() == closest) other.translation_ = &each;
  }
  return other;
}

Narrator Narrator::with_memory(WordingMemory memory) const {
  Narrator other = *this;
  other.memory_ = std::make_shared<WordingMemory>(std::move(memory));
  return other;
}

Phrasebook Narrator::phrasebook(Wording wording) const {
  return {*lexicon_, languages_->own, translation_, memory_.get(), wording};
}

// The facts that a step names keep their words, so that it reads the same when it is foretold and when it is taken.
Text Narrator::step(const world::Situation& before, const world::Action& action, Wording wording) const {
  Realiser realiser(before.description(), phrasebook(Wording::Fixed));
  Text text = ToldAction(phrasebook(wording), before, action).write_statement(realiser);
  text.text = realiser.take_sentence();
  return text;
}

Text Narrator::order(const world::Situation& before, const world::Action& action, pddl::ObjectId listener) const {
  Realiser realiser(before.description(), phrasebook(Wording::Fixed), {.listener = listener, .doer = listener});
  Text text = ToldAction(phrasebook(Wording::Fixed), before, action).write_order(realiser, listener);
  text.text = realiser.take_phrase();
  return text;
}

Text Narrator::title(const world::Situation& situation, const pddl::Formula& goal, pddl::ObjectId listener,
                     std::span<const world::Action> steps, bool is_to_keep) const {
  const Phrasebook words = phrasebook(Wording::Fixed);
  Realiser realiser(situation.description(), words, {.listener = listener, .doer = listener});
  if (steps.empty()) {
    realiser.frame(is_to_keep ? Frame::TitleKeep : Frame::Title, {{.formula = &goal}});
  } else {
    realiser.list(steps.size(), Frame::And, {}, [&](std::size_t index, std::string_view form) {
      ToldAction(words, situation, steps[index], true).write_order(realiser, listener, form, index > 0);
    });
  }
  Text text{.text = realiser.take_phrase(), .key = "goal"};
  add_goal_key(text, situation.description(), goal);
  return text;
}

Text Narrator::goal(const world::Symbols& symbols, const pddl::Formula& goal) const {
  Realiser realiser(symbols.description(), phrasebook(Wording::Fixed));
  realiser.condition(goal);
  Text text{.text = realiser.take_sentence(), .key = "goal"};
  add_goal_key(text, symbols.description(), goal);
  return text;
}

Text Narrator::reason(const world::Symbols& symbols, world::Intention intention,
                      std::span<const pddl::Formula> mistaken, Wording wording) const {
  const pddl::ObjectId character = intention.character;
  Realiser realiser(symbols.description(), phrasebook(wording));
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
  Realiser realiser(symbols.description(), phrasebook(Wording::Again));
  ToldAction(phrasebook(Wording::Again), before, action).write_statement(realiser);
  realiser.thinking(character, assumed);
  return {realiser.take_sentence(),
          "thinking",
          {{"self", symbols.text(character)},
           {"step", symbols.text(action)},
           {"mistaken", symbols.description().show(assumed)}}};
}

Text Narrator::request(const world::Symbols& symbols, const pddl::Formula& goal, pddl::ObjectId speaker,
                       pddl::ObjectId listener, Wording wording) const {
  Realiser realiser(symbols.description(), phrasebook(wording), {speaker, listener});
  realiser.wish(speaker, goal);
  Text text{.text = realiser.take_sentence(),
            .key = "request",
            .args = {{"self", symbols.text(speaker)}, {"player", symbols.text(listener)}}};
  add_goal_key(text, symbols.description(), goal);
  return text;
}

Text Narrator::line(const world::Situation& situation, const Template& words, std::string key, pddl::ObjectId speaker,
                    pddl::ObjectId listener, Wording wording) const {
  static const std::array<pddl::Variable, 2> parameters{{{.name = "?self"}, {.name = "?player"}}};
  return line(situation, words, std::move(key), parameters, world::bindings_of(speaker, listener), wording);
}

Text Narrator::line(const world::Situation& situation, const Template& words, std::string key,
                    std::span<const pddl::Variable> parameters, std::span<const world::Value> values,
                    Wording wording) const {
  const world::Symbols& symbols = *situation.symbols;
  Text text{.key = std::move(key)};
  for (std::size_t index = 0; index < parameters.size(); ++index) {
    text.args.emplace_back(bare_name(parameters[index].name), symbols.text(values[index]));
  }
  const Phrasebook book = phrasebook(wording);
  const auto text_key = [&]() -> const std::string& { return text.key; };
  const Template* translated = book.translated(text_key);
  // The names that an author chooses can give two texts one key, and then only the first is translated.
  const bool fits = translated != nullptr && translated->source == words.source && translated->arity <= values.size();
  const Template& said = book.worded(fits ? *translated : words, text_key);
  add_integer_args(text, fits ? words : said, situation, values);
  Realiser realiser(symbols.description(), book);  // the author writes "I" and "you", so these are names
  write_bound(realiser, said, {}, situation, values);
  text.text = realiser.take_sentence();
  return text;
}

std::string Narrator::label(const std::string& key, const std::string& own) const {
  const Template* translated = translation_ == nullptr ? nullptr : translation_->find(key);
  return translated == nullptr || translated->source != own ? own : filled_name(*translated, {});
}

Text Narrator::cannot(const world::Situation& before, const world::Action& action, pddl::ObjectId who) const {
  const world::Symbols& symbols = *before.symbols;
  Realiser realiser(symbols.description(), phrasebook(Wording::Fixed), {.doer = who});
  const PartWriter order = [&](std::string_view form) {
    ToldAction(phrasebook(Wording::Fixed), before, action).write_order(realiser, who, form, true);
  };
  realiser.frame(Frame::Cannot, {{.object = who}, {.part = &order}});
  return {realiser.take_sentence(), "conflict", {{"thwarted", symbols.text(who)}, {"blocked", symbols.text(action)}}};
}

std::string Narrator::cannot_happen(const world::Symbols& symbols) const {
  Realiser realiser(symbols.description(), phrasebook(Wording::Fixed));
  realiser.frame(Frame::Blocked, {});
  return realiser.take_sentence();
}

Text Narrator::change(const world::Symbols& symbols, const pddl::Formula& fluent, const std::string& before,
                      const std::string& after, bool rises) const {
  const pddl::Description& description = symbols.description();
  const pddl::Formula from{.kind = pddl::Kind::Number, .number = std::strtod(before.c_str(), nullptr)};
  const pddl::Formula to{.kind = pddl::Kind::Number, .number = std::strtod(after.c_str(), nullptr)};
  Realiser realiser(description, phrasebook(Wording::Next));
  realiser.frame(rises ? Frame::Rises : Frame::Falls, {Argument::of(fluent), Argument::of(from), Argument::of(to)});
  return {realiser.take_sentence(),
          "amount." + description.functions[fluent.index].name,
          {{"fluent", description.show(fluent)}, {"before", before}, {"after", after}}};
}

std::string Narrator::name(const world::Symbols& symbols, pddl::ObjectId object) const {
  Name made;
  return phrasebook(Wording::Fixed).name(symbols.description(), object, made).text;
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
