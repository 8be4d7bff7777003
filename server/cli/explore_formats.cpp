#include "server/cli/explore_formats.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "planner/pddl/diagnostic_sink.hpp"
#include "protocol/json/writer.hpp"

namespace agley::cli {
namespace {

constexpr std::size_t kSafePlansInProse = 3;

std::string_view director_of(const analysis::ExploreOptions& options) {
  return play::kDirectorNames.at(static_cast<std::size_t>(options.directing.director));
}

void write_player_results(protocol::Writer& out, const analysis::PlayerResults& player) {
  out.field("runs", player.runs);
  out.field("won", player.won);
  out.field("thwarts", player.thwarts);
  out.field("best", player.best_score());
  out.field("mean", player.mean_score());
  out.field("worst", player.worst_score());
}

void write_liveliness(protocol::Writer& out, const analysis::Liveliness& life) {
  out.object("live", [&] {
    out.field("turns", life.turns);
    out.field("steps", life.steps);
    out.field("idle", life.idle);
    out.field("longest_idle", life.longest_idle);
    out.field("undone", life.undone);
  });
}

std::string liveliness_in_prose(const analysis::Liveliness& life) {
  return fmt::format(
      "  {} in {}\n"
      "  {} of more than {} turns idle with a goal in reach; the longest wait was {}\n"
      "  {} undone without a new reason\n",
      pddl::counted(life.steps, "step"), pddl::counted(life.turns, "turn"), pddl::counted(life.idle, "spell"),
      analysis::kLongestIdleness, pddl::counted(life.longest_idle, "turn"), pddl::counted(life.undone, "step"));
}

void write_schemes(protocol::Writer& out, const analysis::SchemeCounts& counts) {
  out.field("schemes", counts.told.size());
  out.field("commonest_share", counts.commonest_share());
  out.field("fair_share", counts.share_of(counts.fair()));
  out.field("foreshadowed_share", counts.share_of(counts.foreshadowed));
  out.field("median_ways_out", counts.median_ways_out());
  out.field("repeated_thwarts", counts.repeated);
  out.objects("told", counts.commonest_first(), [&](const auto& scheme) {
    out.field("character", scheme.first.first);
    out.field("goal", scheme.first.second);
    out.field("thwarts", scheme.second);
  });
}

std::string schemes_in_prose(const analysis::SchemeCounts& counts) {
  if (counts.thwarts == 0) return "";
  const auto percent = [&](std::int64_t part) { return 100 * counts.share_of(part).value_or(0); };
  std::string text = fmt::format(
      "  {} in {}, and {} more for sending the same steps again\n"
      "  {:.0f}% fair, {:.0f}% foreshadowed; the median number of ways out was {}\n",
      pddl::counted(counts.told.size(), "scheme"), pddl::counted(counts.thwarts, "thwart"), counts.repeated,
      percent(counts.fair()), percent(counts.foreshadowed), counts.median_ways_out().value_or(0));
  for (const auto& [scheme, thwarts] : counts.commonest_first())
    text += fmt::format("  {:>5.0f}%  {} {}\n", percent(thwarts), scheme.first, scheme.second);
  return text;
}

// Of the kinds that played.
std::vector<std::pair<std::string_view, analysis::PlayerResults>> by_kind(const analysis::ExploreResults& findings) {
  std::vector<std::pair<std::string_view, analysis::PlayerResults>> kinds;
  kinds.reserve(findings.players.size() + findings.guests.size());
  for (const analysis::PlayerResults& player : findings.players)
    kinds.emplace_back(analysis::kPlayerKindNames.at(kinds.size()), player);
  kinds.insert(kinds.end(), findings.guests.begin(), findings.guests.end());
  std::erase_if(kinds, [](const auto& kind) { return kind.second.runs == 0; });
  return kinds;
}

std::string score_table(const analysis::ExploreResults& findings) {
  constexpr std::string_view kRow = "  {:<10}{:>8}{:>8}{:>9}{:>7}{:>7}{:>7}\n";
  const auto cell = [](const auto& score, int decimals) {
    return score ? fmt::format("{:.{}f}", static_cast<double>(*score), decimals) : "-";
  };
  std::string text = fmt::format(kRow, "player", "games", "won", "thwarts", "best", "mean", "worst");
  for (const auto& [kind, player] : by_kind(findings)) {
    text += fmt::format(kRow, kind, player.runs, player.won, player.thwarts, cell(player.best_score(), 0),
                        cell(player.mean_score(), 1), cell(player.worst_score(), 0));
  }
  return text;
}

std::string unreached_line(const std::string& kind, const std::string& name) {
  constexpr std::string_view kRow = "  {:<12} {}{}\n";
  if (kind == play::kGoalSuccessKind) return fmt::format(kRow, play::kGoalKind, name, ": acted on, but never achieved");
  return fmt::format(kRow, kind, name, kind == play::kGoalKind ? ": never acted on" : "");
}

std::string safe_plan_list(const std::vector<analysis::Unthwartable>& plans) {
  std::string text;
  for (const analysis::Unthwartable& safe : std::span(plans).first(std::min(plans.size(), kSafePlansInProse))) {
    text += fmt::format("  {}, in {}, {}:\n    {}\n", pddl::counted(safe.plan.size(), "step"),
                        pddl::counted(safe.games, "game"), safe.proven ? "proven" : "not proven",
                        fmt::join(safe.plan, "\n    "));
  }
  if (plans.size() > kSafePlansInProse) {
    text += fmt::format("  and {} more, which --json lists\n", plans.size() - kSafePlansInProse);
  }
  return text;
}

}  // namespace

std::string findings_as_json(const play::LoadedWorld& loaded, const analysis::ExploreOptions& options,
                             const analysis::ExploreResults& findings, const CommandExtensions& extensions) {
  return protocol::json_line([&](protocol::Writer& out) {
    out.field("world", loaded.name);
    out.field("director", director_of(options));
    out.field("seed", options.seed);
    out.field("runs", findings.runs);
    out.field("finished", findings.finished);
    out.field("won", findings.won);
    out.field("stuck", findings.stuck);
    if (options.directing.is_live) write_liveliness(out, findings.liveliness);
    write_schemes(out, findings.schemes);
    out.pairs("endings", findings.endings);
    out.object("scores", [&] {
      for (const auto& kind : by_kind(findings))
        out.object(kind.first, [&] { write_player_results(out, kind.second); });
    });
    for (const auto& extension : extensions) extension->write_json(out);
    out.objects("unreached", findings.unreached, [&](const analysis::ContentItem& item) {
      out.field("kind", item.first);
      out.field("name", item.second);
    });
    out.objects("unthwartable", findings.unthwartable, [&](const analysis::Unthwartable& safe) {
      out.list("plan", safe.plan);
      out.field("proven", safe.proven);
      out.field("games", safe.games);
    });
  });
}

std::string findings_as_prose(const play::LoadedWorld& loaded, const analysis::ExploreOptions& options,
                              const analysis::ExploreResults& findings, const CommandExtensions& extensions) {
  std::string text =
      fmt::format("{} of {}, director {}, seed {}: {} finished, {} won.\n", pddl::counted(findings.runs, "game"),
                  loaded.name, director_of(options), options.seed, findings.finished, findings.won);
  if (!loaded.rules.goal) text += "Nobody can win, because game.json gives the player no goal.\n";
  if (findings.finished < findings.runs && !options.directing.is_live) {
    text += fmt::format("Unfinished: {} where the player found no plan, {} stopped after {} plans or {} turns.\n",
                        findings.stuck, findings.runs - findings.finished - findings.stuck, analysis::kMostPlansInAGame,
                        analysis::kMostTurnsInAGame);
  }
  const auto add_section = [&](std::string_view title, const std::string& body) {
    text += fmt::format("\n{}\n{}", title, body.empty() ? "  none\n" : body);
  };
  std::string endings;
  for (const auto& [name, games] : findings.endings) endings += fmt::format("  {:>6}  {}\n", games, name);
  std::string unreached;
  for (const auto& [kind, name] : findings.unreached) unreached += unreached_line(kind, name);

  add_section("Endings", endings);
  if (options.directing.is_live) add_section("The others' lives", liveliness_in_prose(findings.liveliness));
  if (!options.directing.is_live) add_section("Schemes", schemes_in_prose(findings.schemes));
  add_section("Scores of the games won (lower is better)", score_table(findings));
  for (const auto& extension : extensions) text += extension->prose();
  add_section("Never reached", unreached);
  if (options.directing.director != play::Director::None && !options.directing.is_live) {
    add_section("First plans that were not thwarted", safe_plan_list(findings.unthwartable));
  }
  return text;
}

}  // namespace agley::cli
