#include "planner/text/plain.hpp"

#include "planner/text/english.hpp"
#include "planner/text/sentence.hpp"

namespace agley::text {
namespace {

std::vector<std::string> lower_case_words(std::string_view name) {
  std::vector<std::string> words = split_name(name);
  for (std::string& word : words) word = in_small_letters(word);
  return words;
}

void add_phrase(Template& result, std::span<const std::string> words) {
  for (const std::string& word : words) result.add_words(" ").add_words(word);
}

// " a, b and c"
void add_arguments(Template& result, std::size_t first, std::size_t count) {
  for (std::size_t argument = first; argument < count; ++argument) {
    if (argument > first) result.add_words(argument + 1 == count ? " and" : ",");
    result.add_words(" ").add_name(argument);
  }
}

// " (weapon: sword, helper: troll)"
void add_labelled(Template& result, const pddl::Schema& action, std::span<const std::size_t> parameters) {
  for (const std::size_t parameter : parameters) {
    result.add_words(parameter == parameters.front() ? " (" : ", ");
    result.add_words(spaced(bare_name(action.parameters[parameter].name))).add_words(": ").add_name(parameter);
  }
  if (!parameters.empty()) result.add_words(")");
}

}  // namespace

Template plain_action(const pddl::Schema& action) {
  const std::vector<std::string> words = lower_case_words(action.name);
  const bool has_actor = !action.agents.empty() && action.agents[0].kind == pddl::Kind::Variable;
  Template result;
  if (has_actor) {
    result.add_name(action.agents[0].index).add_words(" ").add_verb(base_form(words[0]));
  } else {
    result.add_words(words[0]);
  }
  add_phrase(result, std::span(words).subspan(1));

  bool wants_object = has_actor && (words.size() == 1 || is_preposition(words.back()) || words.back() == "up");
  std::vector<std::size_t> others;
  for (std::size_t parameter = 0; parameter < action.parameters.size(); ++parameter) {
    if (has_actor && parameter == action.agents[0].index) continue;
    const std::string label = pddl::lower_case(bare_name(action.parameters[parameter].name));
    if (has_actor && is_preposition(label) && !is_preposition(words.back())) {
      result.add_words(" " + label + " ").add_name(parameter);
    } else if (wants_object && action.parameters[parameter].type != pddl::kExpressionType) {
      result.add_words(" ").add_name(parameter);
    } else if (label == "here" || label == "where" || label == "place" || label == "location") {
      result.add_words(" at ").add_name(parameter);
    } else {
      others.push_back(parameter);
    }
    wants_object = false;
  }
  add_labelled(result, action, others);
  return result.as_one_clause();
}

Template plain_fact(const pddl::Description& description, pddl::PredicateId predicate, std::size_t arity) {
  Template result;
  if (predicate == pddl::kIntends && arity == 2) {
    return result.add_name(0).add_words(" ").add_verb("intend").add_words(" to see that ").add_name(1).as_one_clause();
  }
  if (predicate == pddl::kDelegated && arity == 3) {
    result.add_name(0).add_words(" ").add_verb("count").add_words(" on ").add_name(2);
    return result.add_words(" to see that ").add_name(1).as_one_clause();
  }

  if (description.predicates[predicate].is_functional) {
    return plain_value(plain_fluent(description.predicates[predicate].name, arity - 1), arity - 1);
  }

  const std::vector<std::string> words = lower_case_words(description.predicates[predicate].name);
  const std::string verb = base_form(words[0]);
  const bool is_verb = arity > 0 && verb != words[0];
  const bool is_relation = is_preposition(words.back()) || words[0].ends_with("ing");
  if (is_verb || arity == 1 || (arity > 1 && is_relation)) {
    result.add_name(0).add_words(" ").add_verb(is_verb ? verb : "be");
    add_phrase(result, std::span(words).subspan(is_verb ? 1 : 0));
    add_arguments(result, 1, arity);
    return result.as_one_clause();
  }
  result.add_words("\"" + spaced(description.predicates[predicate].name) + "\" ").add_verb("be").add_words(" true");
  if (arity > 0) add_arguments(result.add_words(" of"), 0, arity);
  return result.as_one_clause();
}

Template plain_fluent(std::string_view name, std::size_t arity) {
  Template result;
  if (arity == 1) return result.add_name(0, Piece::Kind::Possessive).add_words(" " + spaced(name));
  result.add_words("the " + spaced(name));
  if (arity > 0) add_arguments(result.add_words(" of"), 0, arity);
  return result;
}

// The whole phrase is the subject, even if it begins with a name.
Template plain_value(Template fluent, std::size_t arity) {
  fluent.add_words(" ").add_verb("be").add_words(" ").add_name(arity);
  for (Piece& piece : fluent.pieces) piece.clause = {.follows_mood = true};
  return fluent;
}

}  // namespace agley::text
