#include <algorithm>
#include <random>

#include "planner/pddl/suggest.hpp"
#include "tests/pddl/fixture.hpp"

namespace agley::pddl {
namespace {

class Properties : public testing::TestWithParam<unsigned> {
 protected:
  std::size_t below(std::size_t count) { return random_() % count; }
  std::string one_of(std::initializer_list<const char*> options) { return options.begin()[below(options.size())]; }

  // Replaces each C with a random condition and each N with a random number, in canonical text.
  std::string expand(const std::string& form, int depth) {
    std::string text;
    for (const char letter : form) {
      if (letter == 'C') {
        text += expand(depth > 0 ? compound_form() : one_of({"(raining)", "(at tonic inn)", "()", "(and)", "(or)"}),
                       depth - 1);
      } else if (letter == 'N') {
        text += expand(depth > 0 ? one_of({"(+ N N N)", "(- N)", "(- N N)", "(* N N)", "(/ N N)"})
                                 : one_of({"0", "-7", "(day)", "(gold witch)"}),
                       depth - 1);
      } else {
        text += letter;
      }
    }
    return text;
  }

  // The same text as another editor or author would have it.
  std::string retyped(const std::string& text) {
    std::string result = one_of({"", "\xEF\xBB\xBF"});
    const std::string line_end = one_of({"\n", "\r\n", "\r"});
    for (const char letter : text) {
      if (letter == '\n') {
        result += one_of({"", "; (\xFF"}) + line_end;
      } else if (letter == ' ') {
        result += one_of({" ", "\t", "  ", "\xC2\xA0"});
      } else {
        result += letter >= 'a' && letter <= 'z' && below(2) == 0 ? static_cast<char>(letter - 'a' + 'A') : letter;
      }
    }
    return result;
  }

 private:
  std::string compound_form() {
    return one_of({"(and C)", "(and C C C)", "(or C C)", "(not C)", "(imply C C)", "(intends witch C)",
                   "(delegated witch C witch)", "(forall (?a ?b - trader) (and (= ?a ?b) C))", "(exists () C)",
                   "(exists (?a - trader ?b - trader ?c) (or C (alive ?a)))", "(forall (?a - object) C)",
                   "(exists (?a - (either character item)) C)", "(= N N)", "(< N N)", "(<= N N)", "(> N N)",
                   "(>= N N)"});
  }

  std::mt19937 random_{GetParam()};
};

std::string summary_of(const Description& world) {
  std::string text = world.show(world.goal);
  for (const Object& object : world.objects) text += object.name + world.types[object.type].name;
  for (const Formula& fact : world.initial) text += world.show(fact);
  for (const Schema& action : world.actions)
    text += action.name + world.show(action.condition) + world.show(action.effect);
  return lower_case(text);
}

std::size_t edit_distance(const std::string& a, const std::string& b) {
  std::vector table(a.size() + 1, std::vector<std::size_t>(b.size() + 1));
  for (std::size_t i = 0; i <= a.size(); ++i) {
    for (std::size_t j = 0; j <= b.size(); ++j) {
      table[i][j] = i + j;
      if (i == 0 || j == 0) continue;
      table[i][j] =
          std::min({table[i - 1][j] + 1, table[i][j - 1] + 1, table[i - 1][j - 1] + (a[i - 1] == b[j - 1] ? 0 : 1)});
      if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) {
        table[i][j] = std::min(table[i][j], table[i - 2][j - 2] + 1);
      }
    }
  }
  return table[a.size()][b.size()];
}

TEST_P(Properties, ShowGivesBackWhatWasRead) {
  const Description world = market();
  for (int round = 0; round < 40; ++round) {
    const std::string text = expand("C", round % 5);
    EXPECT_EQ(world.show(read_condition(world, text)), text);
  }
}

TEST_P(Properties, CaseSpacingLineEndsAndByteOrderMarksChangeNothing) {
  const std::string domain = market_domain(expand("(:action a :precondition C :effect (when C (assign (day) N)))", 3));
  const std::string problem = market_problem(expand("(:init (intends witch C) (= (day) 3))\n(:goal C)", 3));
  const std::string other_domain = retyped(domain);
  const std::string other_problem = retyped(problem);
  EXPECT_THAT(located(other_domain, other_problem), IsEmpty());
  EXPECT_EQ(summary_of(read_texts(other_domain, other_problem)), summary_of(read_texts(domain, problem)));
}

TEST_P(Properties, DamagedFilesAreReadOrRefusedWithAPlace) {
  for (int round = 0; round < 20; ++round) {
    std::string domain = market_domain("(:derived (wet) (not (raining))) (:axiom :implies (increase (day) 1))");
    const std::size_t at = below(domain.size());
    const std::size_t length = below(6);
    domain.replace(at, length, one_of({"", "(", ")", "()", " - ", " ?x ", " :effect ", ";", "\xFF", " 1 "}));
    for (const std::string& line : located(domain, market_problem())) {
      EXPECT_TRUE(line.starts_with("domain:") || line.starts_with("problem:")) << line;
    }
  }
}

TEST_P(Properties, ALostParenthesisIsAlwaysAnError) {
  std::string domain = market_domain();
  domain.erase(domain.find(')', below(domain.size())), 1);
  EXPECT_THAT(located(domain, market_problem()), ElementsAre(HasSubstr("error: a \")\" is missing")));
}

TEST_P(Properties, StrataAreTheLeastThatPutNegationsBelow) {
  constexpr std::size_t kPredicates = 6;
  struct Use {
    std::size_t by, of, negated;
  };
  std::vector<Use> uses(7);
  std::string definitions = repeated("(:derived (p#) (raining))", kPredicates);
  for (Use& use : uses) {
    use = {below(kPredicates), below(kPredicates), below(3) / 2};
    definitions += "(:derived (p" + std::to_string(use.by) + (use.negated == 1 ? ") (not (p" : ") (and (p") +
                   std::to_string(use.of) + ")))";
  }
  std::vector<std::size_t> strata(kPredicates);
  for (std::size_t round = 0; round < kPredicates * kPredicates; ++round) {
    for (const Use& use : uses) strata[use.by] = std::max(strata[use.by], strata[use.of] + use.negated);
  }
  if (std::ranges::max(strata) >= kPredicates) {
    EXPECT_THAT(refusal_of([&] { market(definitions); }), HasSubstr("negation"));
    return;
  }
  const Description world = market(definitions);
  for (std::size_t i = 0; i < kPredicates; ++i) EXPECT_EQ(world.definitions[i].stratum, strata[i]) << definitions;
}

TEST_P(Properties, ASuggestionIsTheFirstOfTheNearestNames) {
  const auto word = [&] {
    std::string text;
    for (std::size_t length = 1 + below(9); length > 0; --length) text += one_of({"a", "b", "c"});
    return text;
  };
  for (int round = 0; round < 20; ++round) {
    const std::string name = word();
    const Lines known{word(), word(), word()};
    std::string expected;
    std::size_t nearest = std::min<std::size_t>(3, (name.size() + 1) / 3) + 1;
    for (const std::string& candidate : known) {
      if (candidate == name || edit_distance(name, candidate) >= nearest) continue;
      nearest = edit_distance(name, candidate);
      expected = "; did you mean \"" + candidate + "\"?";
    }
    EXPECT_EQ(did_you_mean(name, known), expected) << name;
  }
}

INSTANTIATE_TEST_SUITE_P(Seeds, Properties, testing::Range(0U, 30U));

}  // namespace
}  // namespace agley::pddl
