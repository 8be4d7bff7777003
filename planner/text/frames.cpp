#include "planner/text/frames.hpp"

#include <fmt/core.h>

#include <array>
#include <mutex>

namespace agley::text {
namespace {

struct FrameSource {
  std::string_view name;
  std::array<std::string_view, 3> parameters;
  std::string_view text;
  std::string_view note;
  bool can_be_denied = false;
};

constexpr std::string_view kNounNote =
    "Any object of a type, in a goal. The form that is asked of this phrase is passed on to {noun}.";
constexpr std::string_view kListNote = "Joins facts or orders. The form that is asked of the list is passed on.";
constexpr std::string_view kComparisonNote = "A fact that compares two numbers, such as \"your gold\" and 3.";
constexpr std::string_view kArithmeticNote = "Arithmetic in a goal.";

// In the order of Frame.
constexpr std::array<FrameSource, kFrameCount> kFrameSources{{
    {"reason",
     {"self", "goal"},
     "{self} [want] {goal:wish}",
     "Why a character acts: \"The thief wants to have the ruby\". Ask for any form that you give the facts."},
    {"request", {"self", "goal"}, "I want {goal:wish}", "What a character asks of the player."},
    {"thinking",
     {"self", "sentence", "belief"},
     "{sentence}, thinking that {belief}",
     "A step or a reason, and the mistake behind it. {self} is the one who is mistaken."},
    {"thinks", {"self", "belief"}, "{self} [think] that {belief}", "A mistake, after someone else's step."},
    {"cannot", {"self", "order"}, "{self} cannot {order}", "A step that is blocked. {order} is its wording for menus."},
    {"blocked", {}, "what was to happen next no longer can", "A happening that is blocked."},
    {"rises",
     {"amount", "before", "after"},
     "{amount} [rise] from {before} to {after}",
     "\"Your gold rises from 1 to 3\""},
    {"falls",
     {"amount", "before", "after"},
     "{amount} [fall] from {before} to {after}",
     "\"Your gold falls from 3 to 1\""},
    {"title", {"goal"}, "see that {goal}", "The title of a quest, or of a way to complete one."},
    {"title-keep", {"goal"}, "make sure that {goal}", "The title of a quest to keep something true."},
    {"make-happen", {"step"}, "make this happen: {step}", "An order for a step that someone else leads."},
    {"wish-true", {"fact"}, "it to be true that {fact}", "{goal:wish}, for a fact that has no such form."},
    {"wish-false", {"fact"}, "it to be false that {fact}", "{goal:wish}, for the denial of such a fact."},
    {"false", {"fact"}, "it is false that {fact}", "Denies a fact that has no denial of its own."},
    {"comma", {"first", "second"}, "{first}, {second}", kListNote},
    {"and", {"first", "second"}, "{first} and {second}", kListNote},
    {"or", {"first", "second"}, "{first} or {second}", kListNote},
    {"both", {"first", "second"}, "both {first} and {second}", "A list inside another."},
    {"either", {"first", "second"}, "either {first} or {second}", "A list inside another."},
    {"if", {"fact", "condition"}, "{fact} if {condition}", "A goal with a condition."},
    {"while", {"fact", "condition"}, "{fact} while {condition}", "Two things that are so at once."},
    {"nothing", {}, "nothing [be] needed", "A goal that always holds."},
    {"impossible", {}, "the impossible [be] needed", "A goal that never holds."},
    {"believes", {"who", "belief"}, "{who} [believe] that {belief}", "A fact about a belief.", true},
    {"holds", {"goal"}, "{goal} [hold]", "That some goal is met.", true},
    {"known", {"amount"}, "{amount} [be] known", "That a number has a value.", true},
    {"equal", {"first", "second"}, "{first} [be] {second}", "That two numbers, or two objects, are the same.", true},
    {"less", {"first", "second"}, "{first} [be] less than {second}", kComparisonNote},
    {"at-most", {"first", "second"}, "{first} [be] at most {second}", kComparisonNote},
    {"more", {"first", "second"}, "{first} [be] more than {second}", kComparisonNote},
    {"at-least", {"first", "second"}, "{first} [be] at least {second}", kComparisonNote},
    {"plus", {"first", "second"}, "{first} plus {second}", kArithmeticNote},
    {"minus", {"first", "second"}, "{first} minus {second}", kArithmeticNote},
    {"times", {"first", "second"}, "{first} times {second}", kArithmeticNote},
    {"divided", {"first", "second"}, "{first} divided by {second}", kArithmeticNote},
    {"negative", {"amount"}, "minus {amount}", kArithmeticNote},
    {"sum", {"amount"}, "the sum of {amount}", kArithmeticNote},
    {"weighted", {"amount", "condition"}, "{amount} if {condition}", "A number that counts only on a condition."},
    {"as-seen", {"amount", "who"}, "{amount} as {who} [see] it", "What someone believes a value to be."},
    {"some", {"noun"}, "{noun, select, vowel {an} other {a}} {noun}", kNounNote},
    {"every", {"noun"}, "every {noun}", kNounNote},
    {"any", {"noun"}, "any {noun}", kNounNote},
    {"no", {"noun"}, "no {noun}", kNounNote},
    {"that", {"noun"}, "that {noun}", kNounNote},
    {"something", {}, "something", "An object or a goal that is not named."},
}};

FrameText compile_frame(const FrameSource& source) {
  FrameText frame{.key = fmt::format("frame.{}", source.name), .note = source.note};
  for (const std::string_view name : source.parameters) {
    const auto slot = static_cast<std::uint32_t>(frame.parameters.size());
    if (!name.empty()) frame.parameters.push_back({.name = fmt::format("?{}", name), .slot = slot});
  }
  frame.text = read_template(source.text, frame.parameters);
  if (source.can_be_denied) frame.denial_key = fmt::format("frame.not.{}", source.name);
  return frame;
}

}  // namespace

// Each is compiled when it is first needed, since most processes need few.
const FrameText& frame_text(Frame frame) {
  static std::array<std::once_flag, kFrameCount> compiled;
  static std::array<FrameText, kFrameCount> frames;
  const auto index = static_cast<std::size_t>(frame);
  std::call_once(compiled.at(index), [&] { frames.at(index) = compile_frame(kFrameSources.at(index)); });
  return frames.at(index);
}

}  // namespace agley::text
