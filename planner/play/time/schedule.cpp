#include "planner/play/time/schedule.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <optional>

#include "planner/json/names.hpp"
#include "planner/pddl/formula_builder.hpp"
#include "planner/pddl/reader.hpp"
#include "planner/play/time/routines.hpp"

namespace agley::play {
namespace {

bool is_happening_at(const json::Value& value, const pddl::Schema& action) {
  if (!action.agents.empty()) value.error(fmt::format(R"("{}" has :agents, so it is no happening)", action.name));
  return action.agents.empty();
}

pddl::Formula is_time(const TurnClock& clock, std::int32_t at, std::optional<std::int32_t> every) {
  using pddl::compound;
  using pddl::Kind;
  if (!every) return compound(Kind::Equal, {clock.fluent(), pddl::number_term(at)});
  const pddl::Formula since = compound(Kind::Subtract, {clock.fluent(), pddl::number_term(at)});
  const pddl::Formula periods = compound(Kind::Quotient, {since, pddl::number_term(*every)});
  return pddl::conjunction(
      {compound(Kind::GreaterOrEqual, {clock.fluent(), pddl::number_term(at)}),
       compound(Kind::Equal, {since, compound(Kind::Multiply, {periods, pddl::number_term(*every)})})});
}

class EventReader {
 public:
  EventReader(pddl::Description& description, const TurnClock& clock, std::vector<Schedule::Event>& events)
      : description_(description), clock_(clock), events_(events), first_own_(description.functions.size()) {}

  void read(const json::Value& entry) {
    entry.with_keys({"at", "every", "do", "note"});
    entry["note"].string();
    const auto at = entry.required("at").integer(1, pddl::kLargestInteger);
    const auto every = entry["every"].integer(1, pddl::kLargestInteger);
    const json::Value action = entry.required("do");
    const auto call = action.parse([&](std::string_view text) { return pddl::read_call(description_, text); });
    if (!at || !call || !is_happening_at(action, description_.actions[call->schema])) return;
    const std::optional<pddl::Formula> last = last_time_of(*call, action);
    if (!last) return;

    pddl::Schema& happening = description_.actions[call->schema];
    happening.is_withheld = true;
    const pddl::Formula has_happened = pddl::compound(pddl::Kind::Equal, {*last, clock_.fluent()});
    description_.axioms.push_back(
        {.name = happening.name,
         .condition = pddl::conjunction({is_time(clock_, *at, every), pddl::negation(has_happened),
                                         pddl::rescope(happening.condition, call->arguments, 0)}),
         .effect = pddl::conjunction({pddl::rescope(happening.effect, call->arguments, 0),
                                      pddl::compound(pddl::Kind::Assign, {*last, clock_.fluent()})}),
         .place = entry.place()});
    // If the game sets the clock back, the event is to come again.
    description_.axioms.push_back({.condition = pddl::compound(pddl::Kind::Greater, {*last, clock_.fluent()}),
                                   .effect = pddl::compound(pddl::Kind::Assign, {*last, pddl::number_term(0)}),
                                   .place = entry.place()});
    note(*call, *last);
  }

 private:
  // Without it, an effect such as raising the rent would apply for ever within its turn.
  std::optional<pddl::Formula> last_time_of(const pddl::Call& call, const json::Value& value) {
    const pddl::Schema& happening = description_.actions[call.schema];
    const std::string name = "last-" + happening.name;
    const std::optional<pddl::FunctionId> known = description_.functions.find(name);
    if (!std::ranges::all_of(call.arguments, &pddl::Formula::is_term)) {
      value.error("a timed event's arguments must be objects");
    } else if (description_.predicates.find(name) || (known && *known < first_own_)) {
      value.error(fmt::format(R"(this event keeps its time in "{}", but the world has that name already)", name));
    } else {
      return pddl::fluent(known ? *known : description_.functions.add({name, happening.parameters, 0}), call.arguments);
    }
    return std::nullopt;
  }

  void note(const pddl::Call& call, const pddl::Formula& last) {
    world::Action happening{call.schema, {}};
    for (const pddl::Formula& argument : call.arguments) happening.arguments.push_back(argument.index);
    if (std::ranges::count(events_, happening, &Schedule::Event::happening) > 0) return;
    events_.push_back({happening, {world::head_of(last), happening.arguments}});
  }

  pddl::Description& description_;
  const TurnClock& clock_;
  std::vector<Schedule::Event>& events_;
  pddl::FunctionId first_own_;
};

std::vector<json::Value> items_within(const json::Value& list, std::size_t most, std::string_view what) {
  std::vector<json::Value> items = list.items();
  if (items.size() <= most) return items;
  list.error(fmt::format("over the limit of {} {}", most, what));
  return {};
}

}  // namespace

std::vector<world::Action> Schedule::between(const world::Situation& before, const world::Situation& after) const {
  std::vector<world::Action> happened;
  for (const Event& event : events) {
    const world::Content last = after.state.get(event.last);
    if (last > 0 && last != before.state.get(event.last)) happened.push_back(event.happening);
  }
  return happened;
}

std::vector<world::Action> Schedule::past(const world::Situation& now) const {
  std::vector<world::Action> happened;
  for (const Event& event : events) {
    if (now.state.get(event.last) > 0) happened.push_back(event.happening);
  }
  return happened;
}

Schedule read_schedule(pddl::Description& description, const TurnClock& clock, const json::Value& file) {
  file.with_keys({"events", "routines"});
  Schedule schedule;
  const std::vector<json::Value> events = items_within(file["events"], kMaxTimedEvents, "timed events");
  if (!events.empty() && !clock.function) {
    file["events"].error(R"(timed events go by (clock), but this domain has a "clock" of its own; rename that)");
  } else {
    EventReader reader(description, clock, schedule.events);
    for (const json::Value& entry : events) reader.read(entry);
  }
  const std::vector<json::Value> routines = items_within(file["routines"], kMaxRoutines, "routines");
  add_routines(description, routines);
  schedule.has_routines = !routines.empty();
  return schedule;
}

void withhold_happenings(pddl::Description& description, const json::Value& names) {
  for (const json::Value& name : names.items()) {
    const auto id = json::read_name(name, description.actions, "action");
    if (id && is_happening_at(name, description.actions[*id])) description.actions[*id].is_withheld = true;
  }
}

}  // namespace agley::play
