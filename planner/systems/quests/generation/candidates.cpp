#include "planner/systems/quests/generation/candidates.hpp"

#include <algorithm>
#include <utility>

namespace agley::quests {
namespace {

// On its first try, a goal may have one part in this many of the nodes that are left.
constexpr std::int64_t kSharesOfBudget = 3;

// A drawn goal starts with one part in this many of the whole budget, since another is cheap to draw and the few
// hardest would take most of the time.
constexpr std::int64_t kSharesForDraw = 40;

// In one turn, for each candidate wanted and besides. Many draws are true already, absurd or impossible.
constexpr std::size_t kDrawsPerCandidate = 8;
constexpr std::size_t kSpareDraws = 32;

}  // namespace

CandidateSource::CandidateSource(OfferContext& context, Giver giver, Goals goals)
    : context_(&context), giver_(std::move(giver)), goals_(std::move(goals)), lot_(goals_.lot()) {
  for (const Goal& goal : goals_.listed()) {
    if (is_worth_planning(goal)) listed_.push_back(goal);
  }
  if (!goals_.has_templates() && !listed_.empty()) lot_ = goals_.lot(listed_.front());
}

std::vector<const Offer*> CandidateSource::nominate(std::size_t wanted, std::int64_t allowance) {
  search::Budget& budget = context_->budget;
  const std::int64_t stop_at = budget.used() + allowance;
  Turn turn{.draws = goals_.has_templates() ? kSpareDraws + wanted * kDrawsPerCandidate : 0,
            .most_facts = context_->config.max_facts,
            .nodes = 1 + std::min(allowance / 2, (budget.used() + budget.left()) / kSharesForDraw)};
  std::vector<const Offer*> field;
  while (field.size() < wanted && (field.empty() || budget.used() < stop_at) && budget.in_time()) {
    const std::size_t listed_left = listed_.size() - turn.next_listed;
    if (turn.draws == 0 && listed_left == 0) break;
    const Offer* candidate = turn.draws == 0 || goals_.favours_listed(listed_left) ? try_listed(turn) : try_drawn(turn);
    if (candidate != nullptr && std::ranges::count(field, candidate) == 0) field.push_back(candidate);
  }
  return field;
}

const Offer* CandidateSource::try_listed(Turn& turn) {
  const Offer* candidate = consider(listed_[turn.next_listed], first_share());
  if (candidate == nullptr) {
    listed_.erase(listed_.begin() + static_cast<std::ptrdiff_t>(turn.next_listed));
  } else {
    ++turn.next_listed;
  }
  return candidate;
}

const Offer* CandidateSource::try_drawn(Turn& turn) {
  --turn.draws;
  const std::optional<Goal> goal = goals_.draw(turn.most_facts);
  if (!goal || (!tried_.contains(goal->text) && !is_worth_planning(*goal))) return nullptr;
  const std::size_t hard = put_off_.size();
  const Offer* candidate = consider(*goal, std::min(turn.nodes, first_share()));
  if (put_off_.size() > hard) {  // so ask for less from now on, or else allow more
    turn.most_facts = std::max<std::size_t>(goal->parts.size() - 1, 1);
    if (goal->parts.size() == 1) turn.nodes = std::min(2 * turn.nodes, first_share());
  }
  return candidate;
}

std::int64_t CandidateSource::first_share() const {
  return context_->budget.left() / (context_->has_one_goal ? 1 : kSharesOfBudget);
}

const Offer* CandidateSource::retry() {
  const Goal goal = std::move(put_off_.front());
  put_off_.pop_front();
  if (context_->scorer.is_repeat(goal.text)) {
    ++context_->tally.repeated;
    return nullptr;
  }
  const std::size_t hard = put_off_.size();
  const Offer* offer = attempt(goal, context_->budget.left());
  if (put_off_.size() > hard) {
    put_off_.pop_back();
    ++context_->tally.out_of_budget;
  }
  return offer;
}

bool CandidateSource::stands_by(const Offer& candidate) {
  if (candidate.steps.empty() || !context_->errands.dashes_hopes(giver_, candidate.steps)) return true;
  ++context_->tally.absurd;
  --planned_;
  tried_[candidate.goal].reset();
  return false;
}

void CandidateSource::count_leftovers() {
  context_->tally.passed_over += planned_ - offered_;
  context_->tally.out_of_budget += static_cast<std::uint32_t>(put_off_.size());
}

// A goal to keep true needs no plan, so its offer is made here.
bool CandidateSource::is_worth_planning(const Goal& goal) {
  OfferCounts& tally = context_->tally;
  const bool is_true = giver_.situation().holds(goal.formula);
  const Wish* wish = goal.parts.front().wish;
  const bool is_to_keep = is_true && context_->options.may_keep && wish != nullptr && wish->keep &&
                          context_->errands.can_lapse(giver_, goal.formula);
  if (is_true && !is_to_keep) {
    ++tally.already_true;
  } else if (giver_.finds_absurd(goal.formula)) {
    ++tally.absurd;
  } else if (context_->scorer.is_repeat(goal.text)) {
    ++tally.repeated;
  } else {
    if (is_true) {
      tried_[goal.text] = context_->errands.vigil(giver_, goal);
      ++planned_;
    }
    return true;
  }
  tried_[goal.text];
  return false;
}

const Offer* CandidateSource::consider(const Goal& goal, std::int64_t nodes) {
  const auto known = tried_.find(goal.text);
  const bool is_repeat = context_->scorer.is_repeat(goal.text);
  if (known != tried_.end()) return known->second && !is_repeat ? &*known->second : nullptr;
  if (!is_repeat) return attempt(goal, nodes);
  ++context_->tally.repeated;
  tried_[goal.text];
  return nullptr;
}

const Offer* CandidateSource::attempt(const Goal& goal, std::int64_t nodes) {
  ErrandPlanner& errands = context_->errands;
  search::Budget share = context_->budget.share(nodes);
  const search::Plan plan = errands.plan(giver_, goal.formula, share);
  context_->budget.charge(share);
  std::optional<Offer>& offer = tried_[goal.text];
  if (plan.outcome == search::Outcome::OutOfBudget) {
    put_off_.push_back(goal);
  } else if (plan.outcome == search::Outcome::Impossible) {
    ++context_->tally.impossible;
  } else {
    offer = errands.errand(giver_, goal, plan);
    ++planned_;
  }
  return offer ? &*offer : nullptr;
}

}  // namespace agley::quests
