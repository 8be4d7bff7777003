#include "planner/systems/plot/seeker.hpp"

#include <algorithm>
#include <cmath>
#include <deque>
#include <random>
#include <utility>

#include "planner/analysis/explore/random_steps.hpp"
#include "planner/analysis/explore/roamer.hpp"
#include "planner/systems/plot/system.hpp"
#include "planner/systems/plot/view.hpp"

namespace agley::plot {
namespace {

constexpr double kDistanceUnits = 1e6;
constexpr int kMostEasyEndings = 8;
constexpr std::size_t kTurnsForAPastime = 2;
constexpr std::size_t kErrandsForARandomTurn = 4;

class Seeker final : public analysis::TurnPlayer {
 public:
  // `playstyle` means nothing in a world that has none. The references must outlive the seeker.
  Seeker(std::size_t playstyle, std::uint64_t seed, const play::Playthrough& game, analysis::SearchCache& searches,
         SeekerResults& results)
      : playstyle_(playstyle), random_(seed), game_(game), searches_(searches), results_(results) {
    for (int tried = 0; tried < kMostEasyEndings; ++tried) {
      const analysis::Steps easy = searches_.plan_to_goal(game_, game_.situation(), earned_);
      if (easy.empty()) break;
      earned_.barred.insert(symbols().text(easy.back()));
    }
  }

  std::optional<play::Turn> next_turn() override {
    std::optional<play::Turn> turn = choose_turn();
    if (turn) count(*turn);
    return turn;
  }

  void finish(const play::Outcome& outcome) override {
    if (config_of(game_.loaded()).playstyles.size() == 0) return;
    const std::scoped_lock lock(results_.mutex);
    PlaystyleResults& own = results_.playstyles[playstyle_];
    own.encounters.add(encounters_);
    if (outcome.status != play::Status::Playing) ++own.endings[outcome.name];
    results_.paths[encounters_.points].add(encounters_);
  }

 private:
  std::size_t draw(std::size_t choices) { return static_cast<std::size_t>(random_() % choices); }
  const world::Symbols& symbols() const { return *game_.situation().symbols; }

  std::optional<play::Turn> choose_turn() {
    if (draw(kTurnsForAPastime) == 0) {
      if (const auto step = pastime()) return game_.report(*step, {.live = true});
    }
    if (!route_.empty() && !game_.situation().can_run(route_.front())) route_.clear();
    if (route_.empty()) {
      if (std::optional<play::Turn> turn = choose_errand()) return turn;
    }
    if (route_.empty()) return analysis::roam(game_, random_);
    const world::Action step = route_.front();
    route_.pop_front();
    return game_.report(step, {.live = true});
  }

  // A step at hand whose highest weight is for their playstyle.
  std::optional<world::Action> pastime() {
    const auto& roles = config_of(game_.loaded()).actions;
    analysis::Steps steps = game_.situation().actions_of(game_.loaded().story.player);
    std::erase_if(steps, [&](const world::Action& step) {
      const auto role = roles.find(step.schema);
      if (role == roles.end()) return true;
      const Weights weights = role->second.weights.value_or(Weights{});
      return weights.empty() || weights[playstyle_] == 0 || weights[playstyle_] < std::ranges::max(weights);
    });
    return steps.empty() ? std::nullopt : std::optional(steps[draw(steps.size())]);
  }

  // Sets the route, or finds a point that no action can, or does neither and so leaves the turn to chance.
  std::optional<play::Turn> choose_errand() {
    const auto follow = [this](const analysis::Steps& steps) { route_.assign(steps.begin(), steps.end()); };
    search::Planner planner(game_.situation(), game_.loaded().story.player);
    follow(searches_.plan_to_goal(game_, game_.situation(), earned_, planner));
    if (!route_.empty()) return std::nullopt;
    const bool has_more_to_do = std::ranges::count_if(game_.loaded().systems.used(), &play::System::has_options) > 1;
    if (has_more_to_do && draw(kErrandsForARandomTurn) == 0) return std::nullopt;

    const PlotConfig& plot = config_of(game_.loaded());
    const TurnTransaction view = game_.view();
    const PlotView plot_view(view);
    const Layout& layout = plot_view.state().layout;
    std::vector<SpaceId> filled = plot_view.filled_spaces();
    while (!filled.empty()) {
      std::swap(filled[draw(filled.size())], filled.back());
      const SpaceId space = filled.back();
      filled.pop_back();
      if (!has_finding_action(view, space)) {
        const std::string& name = plot.points[layout[space].value_or(0)].name;
        return game_.decide("find " + name, [&](TurnTransaction& turn) { find_point(turn, name); });
      }
      if (head_for(space, planner)) return std::nullopt;
    }
    // With nothing left to find, any ending will do. Other systems may yet bring more, so then they linger.
    if (!has_more_to_do || draw(kErrandsForARandomTurn) == 0)
      follow(searches_.plan_to_goal(game_, game_.situation(), {}, planner));
    return std::nullopt;
  }

  bool head_for(SpaceId space, search::Planner& planner) {
    const PlotConfig& plot = config_of(game_.loaded());
    const world::ObjectId searched = plot.spaces[space].object;
    for (const auto& [schema, role] : plot.actions) {
      if (!role.space) continue;
      if (!symbols().is_of_type(searched, symbols().description().actions[schema].parameters[*role.space].type))
        continue;
      for (world::Action& part : analysis::parts_in(symbols(), schema, game_.loaded().story.player)) {
        if (std::exchange(part.arguments[*role.space], searched) != world::kUnbound) continue;
        const analysis::Steps way = analysis::way_to_take(planner, game_.situation(), part,
                                                          earned_.prices(game_.situation()), analysis::kPlayerNodes);
        route_.assign(way.begin(), way.end());
        if (!way.empty()) return true;
      }
    }
    return false;
  }

  void count(const play::Turn& turn) {
    const PlotConfig& plot = config_of(game_.loaded());
    Weights own(plot.playstyles.size(), 0);
    if (!own.empty()) own[playstyle_] = 1;
    for (const PointRevealed* revealed : play::events_of<PointRevealed>(turn.events)) {
      const Point& point = plot.points[plot.points.find(revealed->point.point).value_or(0)];
      ++encounters_.points;
      encounters_.from_playstyle += std::llround(distance(own, point.weights) * kDistanceUnits);
      encounters_.from_model += std::llround(revealed->distance * kDistanceUnits);
    }
  }

  std::size_t playstyle_;
  std::mt19937_64 random_;
  const play::Playthrough& game_;
  analysis::SearchCache& searches_;
  SeekerResults& results_;
  analysis::CostModel earned_;  // bars the last steps of the ways to win that need no plot
  std::deque<world::Action> route_;
  Encounters encounters_{.games = 1};
};

}  // namespace

void Encounters::add(const Encounters& other) {
  games += other.games;
  points += other.points;
  from_playstyle += other.from_playstyle;
  from_model += other.from_model;
}

std::optional<double> Encounters::mean(std::int64_t sum) const {
  if (points == 0) return std::nullopt;
  return static_cast<double>(sum) / kDistanceUnits / static_cast<double>(points);
}

std::vector<analysis::GuestPlayer> seekers_for(const PlotConfig& plot, SeekerResults& results) {
  std::vector<analysis::GuestPlayer> seekers;
  for (std::size_t style = 0; plot.spaces.size() > 0 && style < std::max(plot.playstyles.size(), 1U); ++style) {
    const auto make = [style, &results](std::uint64_t seed, const play::Playthrough& game,
                                        analysis::SearchCache& searches) {
      return std::make_unique<Seeker>(style, seed, game, searches, results);
    };
    seekers.push_back({"seeker", make});
  }
  return seekers;
}

}  // namespace agley::plot
