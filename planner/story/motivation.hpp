// "Would this character want that step?" The Explainer asks, and a Motivation answers with a plan that the step begins.
// There are two: by the character's intentions, as in Glaive, and by their utility, as in Sabre. Either puts the other
// steps of its plan back to the Explainer.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "planner/story/state_space.hpp"

namespace agley::story {

class Explainer;

enum class Verdict : std::uint8_t { Explained, Refuted, Unknown };

inline constexpr std::uint32_t kAnyLength = ~0U;

// What the plan that a step is part of means for that step's own reasons.
struct Frame {
  std::optional<world::ObjectId> planner;  // whose steps in it need no further reason
  std::uint32_t room = kAnyLength;         // the most steps in a plan that explains this one, itself included

  Frame after(std::size_t steps) const {
    return {planner, room == kAnyLength ? room : room - static_cast<std::uint32_t>(steps)};
  }
};

struct Question {
  VertexId vertex = 0;  // as the agent believes it to be
  task::ActionId action = 0;
  world::ObjectId agent = 0;
  std::uint32_t room = kAnyLength;

  bool operator==(const Question&) const = default;
  friend std::size_t hash_value(const Question& question) {
    return (std::size_t{question.vertex} << 32U) ^ (std::size_t{question.agent} << 20U) ^
           (std::size_t{question.room & 0xFFU} << 56U) ^ question.action;
  }
};

struct Explanation {
  task::IntentionId intention = 0;    // if the reason is one
  std::vector<task::ActionId> steps;  // those after the explained one, up to the one that achieves the goal
  Frame frame;                        // of the first of them
};

struct Answer {
  Verdict verdict = Verdict::Unknown;
  Explanation explanation;
};

class Motivation {
 public:
  Motivation() = default;
  Motivation(const Motivation&) = delete;
  Motivation& operator=(const Motivation&) = delete;
  virtual ~Motivation() = default;

  virtual StateSpace& space() = 0;

  // A verdict that is cheaper to reach than to keep. If it is Explained, the step needs no others.
  virtual std::optional<Verdict> at_a_glance(const Question& /*question*/) { return std::nullopt; }

  // `sequel` is what might come next. Nodes are paid for through the explainer.
  virtual Answer would_want(Explainer& explainer, const Question& question, Steps sequel) = 0;

  // A question that another one raises may spend the nodes that the other has left, divided by this.
  virtual std::int64_t nested_divisor() const { return 1; }

  // Called with each verdict that is kept.
  virtual void learn(const Question& /*question*/, Verdict /*verdict*/) {}

  // Gives up whatever short cuts could have left a verdict Unknown. Returns whether it took any.
  virtual bool be_thorough() = 0;

  // The shortest explanation that the steps which follow give, supposing that they are all explained themselves.
  virtual std::optional<Explanation> explanation_in(const Question& question, Steps sequel) = 0;

  // The explanation to tell, given one that was found.
  virtual Explanation best_explanation(Explainer& /*explainer*/, const Question& /*question*/, Explanation found,
                                       Steps /*sequel*/) {
    return found;
  }
};

}  // namespace agley::story
