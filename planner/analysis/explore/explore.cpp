#include "planner/analysis/explore/explore.hpp"

#include <algorithm>
#include <atomic>
#include <exception>
#include <mutex>
#include <thread>

namespace agley::analysis {
namespace {

// The standard spells out what these two generate, so every build plays the same games.
std::uint64_t seed_of_run(std::uint64_t seed, std::int64_t run) {
  std::seed_seq sequence{seed, seed >> 32U, static_cast<std::uint64_t>(run)};
  return std::mt19937_64(sequence)();
}

class Exploration {
 public:
  Exploration(const play::LoadedWorld& loaded, std::span<const play::ContentKind> content,
              const ExploreOptions& options)
      : options_(options),
        searches_(loaded, options.directing),
        context_{loaded, options.directing, content, searches_},
        kinds_(players_for(context_)) {
    for (const GuestPlayer& guest : options.guests) results_.guests[guest.kind];
  }

  // Runs are begun in order, so the earliest that fails is always among those played.
  void work() {
    for (std::int64_t run = next_run_++; run < options_.runs; run = next_run_++) {
      const std::size_t seat = static_cast<std::size_t>(run) % (kinds_.size() + options_.guests.size());
      const std::uint64_t seed = seed_of_run(options_.seed, run);
      try {
        if (seat < kinds_.size()) {
          add(results_.players.at(static_cast<std::size_t>(kinds_[seat])), simulate(context_, kinds_[seat], seed));
        } else {
          const GuestPlayer& guest = options_.guests[seat - kinds_.size()];
          add(results_.guests.at(guest.kind), simulate(context_, guest, seed));
        }
      } catch (const world::UnsettledAxioms& error) {
        fail(run, std::make_exception_ptr(error.refusal()));
      } catch (...) {
        fail(run, std::current_exception());
      }
    }
  }

  ExploreResults finish() {
    if (!failures_.empty()) std::rethrow_exception(failures_.begin()->second);
    for (const play::ContentKind& kind : context_.content) {
      for (const std::string& item : kind.items) {
        if (!reached_.contains({kind.name, item})) results_.unreached.emplace_back(kind.name, item);
      }
      for (const ContentItem& item : in_play_) {
        if (item.first == kind.name && !reached_.contains(item)) results_.unreached.push_back(item);
      }
    }
    for (auto& [order, plan] : safe_plans_) results_.unthwartable.push_back(std::move(plan));
    return std::move(results_);
  }

 private:
  void fail(std::int64_t run, std::exception_ptr failure) {
    next_run_ = options_.runs;
    const std::scoped_lock lock(mutex_);
    failures_.emplace(run, std::move(failure));
  }

  void add(PlayerResults& player, GameRecord game) {
    const std::scoped_lock lock(mutex_);
    ++results_.runs;
    ++player.runs;
    player.thwarts += game.tally.thwarts;
    if (game.stuck) ++results_.stuck;
    if (game.outcome.status != play::Status::Playing) {
      ++results_.finished;
      ++results_.endings[game.outcome.name];
    }
    if (game.outcome.status == play::Status::Won) {
      ++results_.won;
      ++player.won;
      ++player.scores[game.tally.score];
    }
    results_.liveliness.add(game.liveliness);
    results_.schemes.add(game.schemes);
    in_play_.merge(game.in_play);
    reached_.merge(game.reached);
    if (game.safe_plan) add_safe(*game.safe_plan);
    if (options_.on_progress) options_.on_progress(results_.runs);
  }

  // A plan that is dropped has too many shorter ones ever to come back, so the counts of the others are whole.
  void add_safe(const Unthwartable& safe) {
    Unthwartable& entry = safe_plans_[{safe.plan.size(), safe.plan}];
    entry = {safe.plan, safe.proven, entry.games + 1};
    if (safe_plans_.size() > kMostSafePlans) safe_plans_.erase(std::prev(safe_plans_.end()));
  }

  const ExploreOptions& options_;
  SearchCache searches_;
  SimulationContext context_;
  std::vector<PlayerKind> kinds_;
  std::atomic<std::int64_t> next_run_ = 0;

  std::mutex mutex_;  // for all below
  ExploreResults results_;
  std::set<ContentItem> in_play_;
  std::set<ContentItem> reached_;
  std::map<std::pair<std::size_t, std::vector<std::string>>, Unthwartable> safe_plans_;
  std::map<std::int64_t, std::exception_ptr> failures_;
};

}  // namespace

std::optional<std::int64_t> PlayerResults::best_score() const {
  return scores.empty() ? std::nullopt : std::optional(scores.begin()->first);
}

std::optional<std::int64_t> PlayerResults::worst_score() const {
  return scores.empty() ? std::nullopt : std::optional(scores.rbegin()->first);
}

std::optional<double> PlayerResults::mean_score() const {
  if (won == 0) return std::nullopt;
  std::int64_t sum = 0;
  for (const auto& [score, games] : scores) sum += score * games;
  return static_cast<double>(sum) / static_cast<double>(won);
}

ExploreResults explore(const play::LoadedWorld& loaded, std::span<const play::ContentKind> content,
                       const ExploreOptions& options) {
  play::require_director(options.directing.director, loaded.script);
  Exploration exploration(loaded, content, options);
  {
    std::vector<std::jthread> others;
    for (std::int64_t job = 1; job < std::min(options.jobs, options.runs); ++job) {
      others.emplace_back([&exploration] { exploration.work(); });
    }
    exploration.work();
  }
  return exploration.finish();
}

}  // namespace agley::analysis
