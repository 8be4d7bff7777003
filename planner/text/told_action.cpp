#include "planner/text/told_action.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace agley::text {

void add_text_arg(Text& text, std::string_view name, std::string value) {
  std::string unique(name);
  const auto name_of = [](const auto& arg) -> const std::string& { return arg.first; };
  for (int number = 2; std::ranges::find(text.args, unique, name_of) != text.args.end(); ++number) {
    unique = fmt::format("{}{}", name, number);
  }
  text.args.emplace_back(std::move(unique), std::move(value));
}

void add_integer_args(Text& text, const Template& words, const world::Situation& situation,
                      std::span<const world::Value> values) {
  for (const pddl::Formula& fluent : words.integers) {
    add_text_arg(text, situation.description().functions[fluent.index].name,
                 pddl::number_text(situation.value(fluent, values)));
  }
}

void write_bound(Realiser& realiser, const Template& words, std::string_view form, const world::Situation& situation,
                 std::span<const world::Value> values) {
  if (const Template* own_form = words.in_form(form)) {
    write_bound(realiser, *own_form, {}, situation, values);
    return;
  }
  Arguments arguments;
  for (const world::Value value : words.integers.empty() ? values : values.first(words.arity)) {
    const pddl::Formula* goal = world::is_expression(value) ? &situation.symbols->expression(value) : nullptr;
    arguments.push_back({.formula = goal, .object = value});
  }
  std::vector<pddl::Formula> numbers;
  numbers.reserve(words.integers.size());
  for (const pddl::Formula& fluent : words.integers) {
    numbers.push_back({.kind = pddl::Kind::Number, .number = situation.value(fluent, values)});
    arguments.push_back({.formula = &numbers.back()});
  }
  realiser.clause(words, arguments, form);
}

ToldAction::ToldAction(const Phrasebook& phrasebook, const world::Situation& before, const world::Action& action,
                       bool is_general)
    : phrasebook_(phrasebook),
      before_(before),
      schema_(before.symbols->schema(action)),
      values_(world::view(action.arguments)) {
  const auto& actions = phrasebook.lexicon.actions;
  const auto applies = [&](const ActionTemplate& option) {
    return !option.when || (!is_general && before.holds(*option.when, values_));
  };
  variant_ = action.schema < actions.size() ? &*std::ranges::find_if(actions[action.schema], applies)
                                            : &plain_.emplace(plain_action_template(before.description(), schema_));
}

Text ToldAction::write_statement(Realiser& realiser) const {
  const Template& words = phrasebook_.find(variant_->text, [&] { return key("step."); });
  write_bound(realiser, words, {}, before_, values_);
  if (const auto who = subject(); who && words.is_translation) realiser.note_subject(*who);
  return described("step.", words.is_translation ? variant_->text : words);
}

Text ToldAction::write_order(Realiser& realiser, pddl::ObjectId doer, std::string_view form, bool follows_words) const {
  const auto order_key = [&] { return key("order."); };
  const Template* translated = phrasebook_.translated(order_key);
  const Template* step = phrasebook_.translated([&] { return key("step."); });
  const bool is_anothers = !variant_->order && subject().value_or(doer) != doer;
  if (is_anothers && step != nullptr && !step->verb) {
    const PartWriter statement = [&](std::string_view asked) { write_bound(realiser, *step, asked, before_, values_); };
    realiser.frame(Frame::MakeHappen, {{.part = &statement}}, form);
  } else if (translated != nullptr && !is_anothers) {
    const Template& words = phrasebook_.worded(*translated, order_key);
    write_bound(realiser, words, words.verb ? kOrderForm : form, before_, values_);
  } else if (variant_->order) {
    const Template& words = phrasebook_.worded(*variant_->order, order_key);
    const auto write = [&] { write_bound(realiser, words, words.verb ? kOrderForm : "", before_, values_); };
    follows_words ? realiser.in_lower_case(write) : write();
  } else {
    write_bound(realiser, step != nullptr && step->verb ? *step : variant_->text, kOrderForm, before_, values_);
  }
  return described("order.", variant_->order ? *variant_->order : variant_->text);
}

std::optional<pddl::ObjectId> ToldAction::subject() const {
  const Template& words = variant_->text;
  if (!words.subject) return std::nullopt;
  const world::Value value = values_[words.pieces[*words.subject].argument];
  return world::is_expression(value) ? std::nullopt : std::optional<pddl::ObjectId>(value);
}

Text ToldAction::described(const char* kind, const Template& words) const {
  Text text{.key = key(kind)};
  text.args.reserve(values_.size());
  for (std::size_t index = 0; index < values_.size(); ++index) {
    text.args.emplace_back(bare_name(schema_.parameters[index].name), before_.symbols->text(values_[index]));
  }
  add_integer_args(text, words, before_, values_);
  return text;
}

}  // namespace agley::text
