#include "planner/text/plain.hpp"

#include "planner/text/english.hpp"

namespace agley::text {
namespace {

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

}  // namespace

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
  fluent.source.clear();
  fluent.other_wordings.clear();
  return fluent;
}

}  // namespace agley::text
