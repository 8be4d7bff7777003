#include "protocol/requests/scope.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "planner/play/direction_notes.hpp"
#include "planner/play/narration.hpp"
#include "planner/play/story_settings.hpp"
#include "planner/text/english.hpp"
#include "protocol/enum_names.hpp"
#include "protocol/limits.hpp"

namespace agley::protocol {
namespace {

pddl::Wording read_wording(Fields& entry) {
  pddl::Wording wording;
  if (const Field name = entry.optional("name"); name.is_present()) {
    wording.name = name.text(kMaxObjectNameBytes);
    if (std::ranges::any_of(*wording.name, [](unsigned char letter) { return letter < ' '; }))
      name.refuse("must be one line, with no control characters");
  }
  if (const auto pronoun = read_enum<std::size_t>(entry.optional("pronoun"), text::kPronounNames))
    wording.pronoun = text::kPronounNames.at(*pronoun);
  wording.plural = entry.optional("plural").boolean();
  return wording;
}

void read_object(std::string_view name, const Field& field, world::StateEdit& state) {
  if (!field.is_present()) field.refuse("needs the name of a type");
  if (field.is_text()) {
    state.objects.emplace_back(name, field.text());
    return;
  }
  field.object([&](Fields& entry) {
    state.objects.emplace_back(name, entry.required("type").text());
    if (pddl::Wording wording = read_wording(entry); wording != pddl::Wording())
      state.wordings.emplace(name, std::move(wording));
  });
}

}  // namespace

world::StateEdit read_state(Fields& fields) {
  world::StateEdit state;
  fields.optional("state").object([&](Fields& edit) {
    if (const Field facts = edit.optional("facts"); facts.is_present()) state.facts = facts.texts();
    state.remove = edit.optional("remove").texts();
    state.add = edit.optional("add").texts();
    state.set = edit.optional("set").texts();
    state.effects = edit.optional("effects").texts();
    state.remove_objects = edit.optional("remove_objects").texts();
    const Field objects = edit.optional("objects");
    if (objects.is_list())
      objects.refuse(R"(must map each name to its type, as in {"ogre": "creature"}, not be a list)");
    objects.map([&](std::string_view name, const Field& field) { read_object(name, field, state); });
  });
  return state;
}

std::uint64_t read_seed(Fields& fields) {
  return static_cast<std::uint64_t>(fields.optional("seed").whole().value_or(0));
}

std::vector<std::string> read_players(Fields& fields) {
  const Field field = fields.optional("players");
  std::vector<std::string> names = field.texts();
  if (field.is_present() && names.empty()) field.refuse("must name at least one character");
  if (names.size() > play::kMostPlayers)
    field.refuse(fmt::format("may have at most {} items", play::kMostPlayers), ErrorCode::TooLarge);
  return names;
}

RequestScope::RequestScope(const Context& context, const world::StateEdit& state, std::uint64_t seed)
    : RequestScope(context,
                   context.request.session.empty() ? std::nullopt : std::optional(context.sessions().resume(context)),
                   state, seed) {}

RequestScope::RequestScope(const Context& context, std::optional<ResumedSession> session, const world::StateEdit& state,
                           std::uint64_t seed)
    : session_(std::move(session)),
      loaded_(session_ ? session_->loaded : context.catalog.find(context.request.world)),
      narrator_(session_ ? session_->game.narrator()
                         : play::narrator_for(*loaded_, {.seed = seed}, context.request.language)),
      nodes_(context.request.nodes),
      deadline_(context.deadline()) {
  const world::Clock::time_point started = session_ ? session_->started : context.start_work();
  kept_waiting_ = started - context.arrival > deadline_.time - started;
  situation_ = session_ ? session_->game.situate(state, deadline_) : play::situate(*loaded_, state, deadline_);
}

play::TurnTransaction RequestScope::view() const {
  static const play::Snapshot no_history;
  return {*loaded_, session_ ? session_->game.snapshot() : no_history, situation_, deadline_, &narrator_};
}

story::Direction RequestScope::direction() const { return play::direction_in(*loaded_, description(), view().notes()); }

void RequestScope::refuse_if_hurried(const search::Budget& budget) const {
  if (budget.stopped_by() != search::Stop::Time || !kept_waiting_) return;
  throw Error(ErrorCode::Busy, "", "the request waited its turn for too long to find a story");
}

pddl::Formula RequestScope::goal(const std::string& text) const {
  if (text.empty()) return description().goal;
  const auto where = [] { return "/goal"; };
  pddl::Formula goal = world::read_or_refuse(world::Refusal::Code::BadRequest, where,
                                             [&] { return pddl::read_condition(description(), text); });
  world::read_or_refuse(world::Refusal::Code::TooLarge, where, [&] { return situation_.holds(goal); });
  return goal;
}

pddl::Formula RequestScope::goal_against_player(const std::string& text) const {
  return text.empty() ? play::authors_goal(description()) : goal(text);
}

world::Party RequestScope::party(std::span<const std::string> players) const {
  return players.empty() ? view().party() : play::read_party(*loaded_, situation_, players);
}

// A limit that no rule is to blame for is reported at the author's goal.
void RequestScope::refuse_large_goal(const std::string& goal, const pddl::InputError& fault) const {
  const pddl::Place& place = fault.diagnostics().front().place;
  const pddl::Place& authors = description().goal_place;
  if (goal.empty() || place.source != authors.source || place.offset != authors.offset) return;
  throw Error(ErrorCode::TooLarge, "/goal", fault.what());
}

void record(const Context& context, const SearchStats& stats) {
  context.summary.nodes += stats.nodes;
  if (context.summary.stopped_by.empty()) context.summary.stopped_by = stats.stopped_by.value_or("");
}

void send_steps(Reply& reply, const StoryWriter& story_writer, const story::Story& story) {
  for (std::size_t index = 0; index < story.steps.size(); ++index) {
    reply.send("step", Next::AtOnce, [&](Writer& out) { story_writer.write_step(out, story, index); });
  }
}

}  // namespace agley::protocol
