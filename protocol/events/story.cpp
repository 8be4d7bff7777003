#include "protocol/events/story.hpp"

#include <ranges>

#include "planner/story/carried_out.hpp"

namespace agley::protocol {
namespace {

void write_conflict(Writer& out, const world::Symbols& symbols, const story::Conflict& conflict) {
  out.field("step", conflict.step);
  conflict.by ? out.field("by", symbols.text(*conflict.by)) : out.field("by", nullptr);
  out.field("thwarted", symbols.text(conflict.thwarted));
  out.field("blocked", symbols.text(conflict.blocked));
  out.field("plan_index", conflict.plan_index);
  out.field("intended_index", conflict.intended);
  out.field("fact", conflict.fact);
}

void write_step_texts(Writer& out, const StoryWriter& story_writer, const story::Story& story,
                      const story::IntendedWorld& intended) {
  world::Situation now = intended.after == 0 ? story.steps.front().before : story.steps[intended.after - 1].after;
  for (const world::ObjectId believer : intended.believers) now = now.believed_by(believer);
  out.objects("step_texts", intended.steps, [&](const world::Action& action) {
    write_text(out, story_writer.narrator.step(now, action, text::Wording::Again));
    now.apply(action);
  });
}

void write_reason(Writer& out, const StoryWriter& story_writer, const story::Step& step, std::size_t index) {
  const world::Symbols& symbols = story_writer.symbols;
  const world::Intention reason = step.reasons[index];
  const auto mistaken = index < step.mistaken.size() ? step.mistaken[index] : std::span<const pddl::Formula>();
  out.field("character", symbols.text(reason.character));
  out.field("goal", symbols.text(reason.goal));
  write_text(out, story_writer.narrator.reason(symbols, reason, mistaken));
  out.list("mistaken", mistaken, [&](const pddl::Formula& literal) { out.value(symbols.description().show(literal)); });
  if (mistaken.empty()) {
    out.field("thinking", nullptr);
    return;
  }
  out.object("thinking", [&] {
    write_text(out, story_writer.narrator.thinking(step.before, step.action, reason.character, mistaken));
  });
}

}  // namespace

void write_text(Writer& out, const text::Text& text) {
  out.field("text", text.text);
  out.field("text_key", text.key);
  out.pairs("text_args", text.args);
}

void write_scores(Writer& out, std::span<const play::NamedScore> scores) {
  out.object("scores", [&] {
    for (const play::NamedScore& score : scores) out.field(score.name, score.value);
  });
}

void write_amounts(Writer& out, std::span<const play::Amount> amounts) {
  out.objects("amounts", amounts, [&](const play::Amount& amount) {
    out.field("fluent", amount.fluent);
    out.field("before", amount.before);
    out.field("after", amount.after);
    write_text(out, amount.text);
  });
}

void write_action(Writer& out, const world::Symbols& symbols, const world::Action& action) {
  const pddl::Schema& schema = symbols.schema(action);
  out.field("action", symbols.text(action));
  out.field("name", schema.name);
  out.object("args", [&] {
    for (std::size_t slot = 0; slot < schema.parameters.size(); ++slot) {
      const std::string_view variable = schema.parameters[slot].name;
      out.field(variable.substr(1), symbols.text(action.arguments[slot]));
    }
  });
  out.list("agents", symbols.agents(action), [&](world::ObjectId agent) { out.value(symbols.text(agent)); });
}

void StoryWriter::write_step(Writer& out, const story::Story& story, std::size_t index) const {
  const story::Step& step = story.steps[index];
  const world::Difference change = world::difference(step.before, step.after, listed_depth);
  out.field("index", index);
  write_action(out, symbols, step.action);
  out.list("add", change.add);
  out.list("remove", change.remove);
  out.list("depends_on", step.depends_on);
  write_text(out, narrator.step(step.before, step.action, text::Wording::Ahead));
  out.field("player", step.by_player);
  out.field("witnessed", step.witnessed);
  if (step.foreshadows) out.field("foreshadowing", true);
  if (step.prevents) out.field("prevents", symbols.text(*step.prevents));
  out.objects("reasons", std::views::iota(std::size_t{0}, step.reasons.size()),
              [&](std::size_t reason) { write_reason(out, *this, step, reason); });
}

void StoryWriter::write_structure(Writer& out, const story::Story& story, const pddl::Formula& goal, bool texts) const {
  out.objects("intended", story.intended, [&](const story::IntendedWorld& intended) {
    out.field("after", intended.after);
    out.list("steps", symbols.texts(intended.steps));
    out.list("believers", intended.believers, [&](world::ObjectId believer) { out.value(symbols.text(believer)); });
    if (!texts) return;
    write_step_texts(out, *this, story, intended);
    out.list("done_at", story::carried_out(story, intended));
  });
  out.objects("conflicts", story.conflicts, [&](const story::Conflict& conflict) {
    write_conflict(out, symbols, conflict);
    if (texts) write_text(out, narrator.cannot(story.steps[conflict.step].before, conflict.blocked, conflict.thwarted));
  });
  out.object_or_null("ending", story.ending, [&](auto ending) {
    const pddl::Formula& branch = goal.parts.at(ending);
    out.field("index", ending);
    out.field("goal", symbols.description().show(branch));
    write_text(out, narrator.goal(symbols, branch));
  });
}

void StoryWriter::write_scheme(Writer& out, const story::Scheme& scheme) const {
  if (!scheme.motive) return;
  out.object("scheme", [&] {
    out.field("character", symbols.text(scheme.motive->character));
    out.field("goal", symbols.text(scheme.motive->goal));
    out.field("blow", scheme.blow);
    out.field("persisted", scheme.persisted);
    write_text(out, narrator.reason(symbols, *scheme.motive, {}, text::Wording::Again));
  });
}

void StoryWriter::write_ways_out(Writer& out, const story::WaysOut& ways) const {
  out.field("fair", !ways.plans.empty());
  out.field("ways_out", ways.plans.size());
  if (ways.plans.empty()) return;
  world::Situation now = ways.start;
  out.objects("way_out", ways.plans.front(), [&](const world::Action& action) {
    out.field("action", symbols.text(action));
    write_text(out, narrator.step(now, action, text::Wording::Again));
    now.apply(action);
  });
}

void StoryWriter::write_solution(Writer& out, const story::Story& story, const pddl::Formula& goal) const {
  out.decimal("cost", story::cost_of(story));
  write_structure(out, story, goal);
  write_links(out, story);
}

void StoryWriter::write_links(Writer& out, const story::Story& story) {
  out.objects("links", story.links, [&](const story::CausalLink& link) {
    out.field("from", link.from);
    out.field("to", link.to);
    out.field("fact", link.fact);
  });
}

std::string_view name(search::Outcome outcome) {
  if (outcome == search::Outcome::Solved) return "solved";
  return outcome == search::Outcome::Impossible ? "impossible" : "out_of_budget";
}

std::optional<std::string_view> name(search::Stop stop) {
  switch (stop) {
    case search::Stop::Nodes:
      return "nodes";
    case search::Stop::Time:
      return "ms";
    case search::Stop::Memory:
      return "memory";
    case search::Stop::None:
      break;
  }
  return std::nullopt;
}

SearchStats::SearchStats(const search::Budget& budget, world::Clock::time_point start)
    : nodes(budget.used()),
      ms(std::chrono::duration<double, std::milli>(world::Clock::now() - start).count()),
      stopped_by(name(budget.stopped_by())) {}

void write_search(Writer& out, const SearchStats& stats) {
  out.object("search", [&] {
    out.field("nodes", stats.nodes);
    out.field("ms", stats.ms);
    out.field("stopped_by", stats.stopped_by);
  });
}

void write_verdict(Writer& out, const story::Solution& solution, const SearchStats& stats) {
  out.field("outcome", name(solution.outcome));
  out.field("proven", solution.proven || solution.outcome == search::Outcome::Impossible);
  write_search(out, stats);
}

}  // namespace agley::protocol
