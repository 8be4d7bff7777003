#include "planner/systems/quests/generation/offers.hpp"

#include <algorithm>
#include <deque>
#include <list>
#include <map>
#include <numeric>
#include <utility>

#include "planner/systems/quests/generation/candidates.hpp"

namespace agley::quests {
namespace {

double total_score(const Offer& offer) {
  return std::accumulate(offer.scores.begin(), offer.scores.end(), 0.0,
                         [](double sum, const play::NamedScore& score) { return sum + score.value; });
}

class Offerer {
 public:
  Offerer(OfferContext& context, const std::function<void(const Offer&)>& take)
      : context_(context),
        options_(context.options),
        take_(take),
        candidates_(options_.candidates.value_or(context.config.candidates)) {
    const world::Symbols& symbols = *context.situation.symbols;
    for (const world::ObjectId who : symbols.objects_of(pddl::kObjectType)) {
      if (who == options_.player || options_.party.has(who) || options_.giver.value_or(who) != who) continue;
      Goals goals(context.situation, context.config, who, options_.player, options_.seed);
      if (!goals.listed().empty() || goals.has_templates()) strangers_.emplace(goals.least_lot(), std::move(goals));
    }
    context.has_one_goal = stock(2) == 1;
  }

  void run() {
    while (wants_more()) {
      if (waiting_.empty() && !admit()) std::swap(waiting_, served_);
      if (waiting_.empty()) break;
      take_turn();
    }
    for (auto& [lot, each] : met_) each.count_leftovers();
    for (CandidateSource& each : everyone_) {
      while (wants_more() && each.has_put_off()) {
        if (const Offer* offer = each.retry(); offer != nullptr && each.stands_by(*offer)) make(each, scored(*offer));
      }
      each.count_leftovers();
    }
  }

 private:
  bool wants_more() const { return context_.tally.offered < options_.count && context_.budget.in_time(); }

  // Lines up the next giver in the seed's order, if there is one. A giver's place is known only once its goals have
  // been looked at, so strangers are met for as long as one of them might come first.
  bool admit() {
    while (!strangers_.empty() && (met_.empty() || strangers_.begin()->first <= met_.begin()->first)) {
      Goals goals = std::move(strangers_.extract(strangers_.begin()).mapped());
      if (!context_.situation.holds(context_.config.living, world::bindings_of(goals.giver()))) continue;
      Giver giver(seen_by(context_.situation, goals.giver()), context_.config, goals.giver(), options_.player);
      CandidateSource source(context_, std::move(giver), std::move(goals));
      const std::uint64_t lot = source.lot();
      met_.emplace(lot, std::move(source));
    }
    if (met_.empty()) return false;
    waiting_.push_back(&everyone_.emplace_back(std::move(met_.extract(met_.begin()).mapped())));
    return true;
  }

  // How many offers the givers could still make, counted no further than `enough`.
  std::size_t stock(std::size_t enough) {
    std::size_t sum = 0;
    for (std::size_t index = 0; sum < enough && (index < everyone_.size() || admit()); ++index) {
      sum += everyone_[index].stock();
    }
    return std::clamp<std::size_t>(sum, 1, enough);
  }

  // An equal share of the nodes for each offer that is still to come.
  std::int64_t allowance() {
    return context_.budget.left() / static_cast<std::int64_t>(stock(options_.count - context_.tally.offered));
  }

  // The next giver's best candidate is offered. Where more than taste is at stake, those behind a giver with too few
  // goals fill the field, or a world with one wish each could not be steered at all.
  void take_turn() {
    const bool open_field = options_.weigh || !options_.history.offered.empty();
    const std::int64_t stop_at = context_.budget.used() + allowance();
    std::size_t field = 0;
    std::optional<Offer> best;
    auto winner = waiting_.end();
    for (auto each = waiting_.begin(); each != waiting_.end();) {
      const std::int64_t nodes = std::max<std::int64_t>(stop_at - context_.budget.used(), 0);
      if (best && (!open_field || field == candidates_ || nodes == 0)) break;
      const std::vector<const Offer*> nominees = (*each)->nominate(candidates_ - field, nodes);
      for (const Offer* nominee : nominees) {
        Offer candidate = scored(*nominee);
        if (best && total_score(candidate) <= total_score(*best)) continue;
        best = std::move(candidate);
        winner = each;
      }
      field += nominees.size();
      if (std::next(each) == waiting_.end() && best && open_field && field < candidates_) admit();
      each = nominees.empty() ? waiting_.erase(each) : std::next(each);
      if (!best) return;
    }
    if (!(*winner)->stands_by(*best)) return;
    make(**winner, *best);
    served_.splice(served_.end(), waiting_, winner);
  }

  Offer scored(Offer candidate) const {
    candidate.scores = context_.scorer.score(candidate);
    if (options_.weigh) std::ranges::move(options_.weigh(candidate), std::back_inserter(candidate.scores));
    return candidate;
  }

  void make(CandidateSource& from, const Offer& offer) {
    from.note_offered();
    context_.scorer.note(offer);
    ++context_.tally.offered;
    take_(offer);
  }

  OfferContext& context_;
  const OfferOptions& options_;
  const std::function<void(const Offer&)>& take_;
  std::size_t candidates_;
  std::multimap<std::uint64_t, Goals> strangers_;      // by the least lot that each may have
  std::multimap<std::uint64_t, CandidateSource> met_;  // by lot
  std::deque<CandidateSource> everyone_;               // who has been lined up
  std::list<CandidateSource*> waiting_;                // every giver has a turn before any has a second
  std::list<CandidateSource*> served_;
};

}  // namespace

OfferCounts make_offers(const world::Situation& situation, const OfferConfig& config, const text::Narrator& narrator,
                        const OfferOptions& options, search::Budget& budget,
                        const std::function<void(const Offer&)>& take) {
  if (options.count == 0) return {};
  OfferContext context{.situation = situation,
                       .config = config,
                       .options = options,
                       .budget = budget,
                       .errands = ErrandPlanner(config, narrator, options.player, budget.deadline()),
                       .scorer = OfferScorer(config.mix, options.history)};
  Offerer(context, take).run();
  return context.tally;
}

}  // namespace agley::quests
