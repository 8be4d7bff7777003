#include "planner/sabre/reader.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>
#include <map>
#include <utility>

#include "planner/pddl/object_fluents.hpp"
#include "planner/sabre/checker.hpp"
#include "planner/sabre/initial_state.hpp"
#include "planner/sabre/translator.hpp"

namespace agley::sabre {
namespace {

using pddl::Formula;
using pddl::Schema;

class ProblemReader {
 public:
  ProblemReader(Statements& statements, pddl::Description& description, pddl::DiagnosticSink& sink)
      : statements_(statements), description_(description), sink_(sink), vocabulary_(statements, description, sink) {}

  void read() {
    sink_.throw_if_failed();  // with a declaration missing, its uses would be reported too
    check_each(statements_.initial, [&](Expression& statement) { check_initial(statement); });
    check_each(statements_.actions, [&](Event& action) { check_event(action); });
    check_each(statements_.actions, [&](const Event& action) { check_unique(action); });
    check_each(statements_.triggers, [&](Event& trigger) { check_event(trigger); });
    check_each(statements_.utilities, [&](UtilityStatement& utility) { check_utility(utility); });
    sink_.throw_if_failed();
    for (const std::uint32_t property : checker_.numbers_that_may_be_unknown()) vocabulary_.allow_unknown(property);

    InitialState initial(vocabulary_, sink_);
    for (const Expression& statement : statements_.initial) initial.run(statement);
    description_.initial = initial.facts();
    description_.belief_depth = std::max(description_.belief_depth, initial.depth());
    for (const Event& action : statements_.actions) description_.actions.add(action_of(action));
    for (const Event& trigger : statements_.triggers) description_.axioms.push_back(rule_of(trigger));
    add_utilities();
  }

 private:
  template <typename Statement, typename Check>
  void check_each(std::vector<Statement>& statements, const Check& check) {
    for (Statement& statement : statements) {
      checker_.leave_scope();
      reporting(sink_, [&] { check(statement); });
    }
  }

  // Here the later of two values counts, so they are no contradiction.
  void check_initial(Expression& statement) {
    if (statement.form == Form::And) {
      for (Expression& part : statement.parts) check_initial(part);
    } else {
      checker_.check_effect(statement);
    }
  }

  pddl::TypeId type_of(const Parameter& parameter) {
    if (!parameter.type.empty()) return vocabulary_.variable_type(parameter.type);
    return description_.objects[vocabulary_.constant(parameter.name)].type;
  }

  void check_event(Event& event) {
    for (const Parameter& parameter : event.parameters)
      checker_.bind(parameter.type.empty() ? "" : parameter.name.text, type_of(parameter));
    checker_.check(event.precondition, Sort::Boolean);
    checker_.check_effect(event.effect);
    for (Expression& character : event.consenting) checker_.check_character(character);
    if (!event.observer) return;
    if (!description_.is_a(Vocabulary::kCharacter, type_of(*event.observer)))
      throw Mistake{event.observer->type,
                    R"(an observer is any character; narrow that with a test, as in "c : guard")"};
    checker_.bind(event.observer->name.text, type_of(*event.observer));
    checker_.check(event.observing, Sort::Boolean);
  }

  void check_unique(const Event& action) {
    std::vector<std::string_view> signature{action.name};
    for (const Parameter& each : action.parameters)
      signature.insert(signature.end(), {each.type, each.type.empty() ? each.name.text : ""});
    const auto [earlier, is_new] = signatures_.try_emplace(std::move(signature), action.name);
    if (is_new) return;
    throw Mistake{action.name, fmt::format(R"(the action "{}" already has these parameters (see {}))", action.name,
                                           pddl::brief(sink_.place(earlier->second)))};
  }

  void check_utility(UtilityStatement& utility) {
    if (Expression owner{.form = Form::Name, .text = utility.character, .name = utility.character}; !owner.name.empty())
      checker_.check_character(owner);
    checker_.check(utility.value);
    if (utility.value.sort != Sort::Boolean && utility.value.sort != Sort::Number)
      throw Mistake{utility.value.text, "a utility is a number or a condition"};
  }

  Schema rule_of(const Event& event) {
    Schema rule{.name = std::string(event.name), .place = sink_.place(event.name)};
    translator_.start(event.parameters.size());
    for (const Parameter& parameter : event.parameters) {
      const auto slot = static_cast<std::uint32_t>(rule.parameters.size());
      std::string name = fmt::format("?{}", parameter.name.text);
      // A step's `args` are listed by these names.
      if (std::ranges::count(rule.parameters, name, &pddl::Variable::name) > 0) name += fmt::format("-{}", slot + 1);
      rule.parameters.push_back({std::move(name), type_of(parameter), slot});
      if (!parameter.type.empty()) continue;
      rule.condition.parts.push_back(
          pddl::equality(pddl::variable_term(slot), pddl::object_term(vocabulary_.constant(parameter.name))));
    }
    for (Formula& part : pddl::conjuncts_of(translator_.condition(event.precondition)))
      rule.condition.parts.push_back(std::move(part));
    rule.effect = translator_.effect(event.effect);
    pddl::use_known_values(rule);
    return rule;
  }

  Schema action_of(const Event& event) {
    Schema action = rule_of(event);
    for (const Expression& character : event.consenting) {
      // An actor who is a parameter is the subject of the step's sentence.
      const auto named = std::ranges::find_if(event.parameters, [&](const Parameter& each) {
        return character.form == Form::Entity && each.name.text == character.name;
      });
      action.agents.push_back(named == event.parameters.end() ? translator_.term(character)
                                                              : pddl::variable_term(named - event.parameters.begin()));
    }
    const auto slot = static_cast<std::uint32_t>(event.parameters.size());
    translator_.start(slot + 1);
    pddl::Observers& observers = action.observers.emplace();
    observers.who = {fmt::format("?{}", event.observer ? event.observer->name.text : "observer"),
                     Vocabulary::kCharacter, slot};
    observers.condition = translator_.condition(event.observing);
    return action;
  }

  // The last that is given for someone counts.
  void add_utilities() {
    std::map<std::optional<pddl::ObjectId>, const Expression*> values;
    for (const UtilityStatement& utility : statements_.utilities) {
      if (!values.insert_or_assign(vocabulary_.find_entity(utility.character), &utility.value).second)
        sink_.warn(utility.value.text, "this replaces an earlier utility");
    }
    description_.utilities.emplace().characters = Vocabulary::kCharacter;
    for (const auto& [character, value] : values) {
      translator_.start(0);
      Formula amount = translator_.number(*value);
      if (character) {
        description_.utilities->of_characters.emplace_back(*character, std::move(amount));
      } else {
        description_.utilities->of_author = std::move(amount);
        description_.goal_place = sink_.place(value->text);
      }
    }
  }

  Statements& statements_;
  pddl::Description& description_;
  pddl::DiagnosticSink& sink_;
  Vocabulary vocabulary_;
  Checker checker_{vocabulary_};
  Translator translator_{vocabulary_, sink_};
  std::map<std::vector<std::string_view>, std::string_view> signatures_;  // of the actions, each with its name's place
};

}  // namespace

pddl::Description read_problem(const std::shared_ptr<const pddl::Source>& source, pddl::Diagnostics& warnings) {
  pddl::DiagnosticSink sink({source});
  const std::vector<Token> tokens = read_tokens(source->text, sink);
  Statements statements = parse_statements(tokens, sink);
  const auto is_authors = [](const UtilityStatement& utility) { return utility.character.empty(); };
  if (sink.errors() == 0 && std::ranges::none_of(statements.utilities, is_authors))
    sink.warn(source->text, R"*(this problem has no "utility():" for the author, so no story can raise it)*");

  pddl::Description description;
  description.domain_name = description.problem_name = std::filesystem::path(source->name).stem().string();
  description.goal_place = {source};
  ProblemReader(statements, description, sink).read();
  for (pddl::Diagnostic& warning : sink.finish()) warnings.push_back(std::move(warning));
  return description;
}

}  // namespace agley::sabre
