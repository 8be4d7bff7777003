#include "planner/social/appraiser.hpp"

#include <algorithm>
#include <cstdlib>
#include <map>
#include <ranges>

namespace agley::social {
namespace {

std::shared_ptr<const Cast> cast_or_refuse(const Settings& settings,
                                           const std::shared_ptr<const world::Grounding>& grounding,
                                           const world::Deadline& deadline) {
  return world::read_or_refuse(
      world::Refusal::Code::TooLarge, [] { return "/state"; },
      [&] { return settings.casts->of(settings, grounding, deadline); });
}

world::Values given_to(const Use& use, const world::Values& arguments) {
  world::Values values;
  for (const std::uint32_t slot : use.slots) values.push_back(arguments[slot]);
  return values;
}

}  // namespace

Appraiser::Appraiser(const Settings& settings, std::shared_ptr<const world::Grounding> grounding,
                     world::StateView state, const world::Deadline& deadline)
    : settings_(settings),
      grounding_(std::move(grounding)),
      cast_(cast_or_refuse(settings, grounding_, deadline)),
      state_(state),
      matcher_(cast_->patterns, state) {}

void Appraiser::look_at(world::StateView state) {
  state_ = state;
  matcher_.look_at(state);
}

const std::vector<std::int64_t>& Appraiser::volitions(world::ObjectId initiator) {
  const Patterns::Domain& cast = cast_->patterns.characters();
  volitions_.assign(settings_.intents.size() * cast.objects.size(), 0);
  std::span<std::int64_t> row;
  std::int64_t weight = 0;
  const Matcher::Visit add = [&](std::span<const world::Value> values, std::int64_t count) {
    if (values.size() > kResponder) {
      row[cast.places[values[kResponder]]] += weight * count;
      return;
    }
    for (std::int64_t& volition : row) volition += weight * count;
    row[cast.places[initiator]] = 0;
  };
  for (IntentId intent = 0; intent < settings_.intents.size(); ++intent) {
    row = std::span(volitions_).subspan(intent * cast.objects.size(), cast.objects.size());
    for (const Use& use : settings_.intents[intent].general) {
      weight = settings_.rules[use.rule].weight;
      matcher_.for_each(use.rule, std::span(&initiator, 1), use.slots.size(), add);
    }
  }
  return volitions_;
}

std::vector<Candidate> Appraiser::candidates(world::ObjectId initiator) {
  const Patterns::Domain& cast = cast_->patterns.characters();
  const std::vector<std::int64_t>& general = volitions(initiator);
  std::vector<Candidate> found;
  for (const world::ActionId action : cast_->moves[initiator]) {
    if (!holds(grounding_->task().rules[action].condition, state_)) continue;
    const world::Tuple& call = grounding_->symbols().actions[action];
    Candidate candidate{action, settings_.move_of(call.head)};
    if (candidate.move->has_responder) {
      candidate.responder = call.arguments[kResponder];
      candidate.volition = general[candidate.move->intent * cast.objects.size() + cast.places[*candidate.responder]];
    }
    for (const Use& use : candidate.move->volition) {
      candidate.volition +=
          settings_.rules[use.rule].weight * matcher_.count(use.rule, world::view(given_to(use, call.arguments)));
    }
    if (candidate.volition > 0) found.push_back(candidate);
  }
  std::ranges::stable_sort(found, std::greater(), &Candidate::volition);
  return found;
}

Score Appraiser::score(std::initializer_list<std::span<const Use>> rules, const world::Values& arguments) {
  Score result;
  std::vector<const Use*> matched;
  for (const Use& use : rules | std::views::join) {
    const std::int64_t count = matcher_.count(use.rule, world::view(given_to(use, arguments)));
    result.total += count * settings_.rules[use.rule].weight;
    result.matches += count;
    if (count > 0) matched.push_back(&use);
  }
  std::ranges::stable_sort(matched, std::greater(),
                           [&](const Use* use) { return std::abs(settings_.rules[use->rule].weight); });
  for (const Use* const use : matched) {
    const Rule& rule = settings_.rules[use->rule];
    matcher_.for_each(use->rule, world::view(given_to(*use, arguments)), rule.variables.size(),
                      [&](std::span<const world::Value> values, std::int64_t /*count*/) {
                        if (result.influences.size() == kMostInfluences) return;
                        result.influences.push_back({&rule, {values.begin(), values.end()}});
                      });
  }
  return result;
}

Appraisal Appraiser::appraise(world::ActionId action) {
  const world::Tuple& call = grounding_->symbols().actions[action];
  const Move& move = *settings_.move_of(call.head);
  std::span<const Use> general;
  if (move.has_responder) general = settings_.intents[move.intent].general;
  Appraisal appraisal{&move, score({move.volition, general}, call.arguments), score({move.acceptance}, call.arguments)};
  appraisal.accepted = appraisal.acceptance.total >= 0;
  const auto outcome = std::ranges::find_if(move.outcomes, [&](const Outcome& each) {
    return each.accepted == appraisal.accepted &&
           holds(grounding_->compile(each.when, world::view(call.arguments)), state_);
  });
  if (outcome != move.outcomes.end()) appraisal.outcome = &*outcome;
  return appraisal;
}

std::vector<Candidate> best_for_each_responder(const std::vector<Candidate>& candidates, std::size_t count) {
  std::map<std::optional<world::ObjectId>, std::vector<const Move*>> chosen;
  std::vector<Candidate> kept;
  for (const Candidate& candidate : candidates) {
    std::vector<const Move*>& moves = chosen[candidate.responder];
    if (std::ranges::count(moves, candidate.move) == 0) {
      if (moves.size() == count) continue;
      moves.push_back(candidate.move);
    }
    kept.push_back(candidate);
  }
  return kept;
}

}  // namespace agley::social
