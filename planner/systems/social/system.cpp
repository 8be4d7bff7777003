#include "planner/systems/social/system.hpp"

#include <fmt/format.h>
#include <algorithm>
#include <map>

#include "planner/pddl/formula_builder.hpp"
#include "planner/play/content.hpp"
#include "planner/play/time/common_knowledge.hpp"
#include "planner/systems/social/events.hpp"
#include "planner/systems/social/narrator.hpp"
#include "planner/systems/social/parties.hpp"

namespace agley::social {
namespace {

constexpr std::uint64_t kForTraits = 0x50C1'0001;
constexpr double kAppealOfTraits = 1e6;  // a real player chooses them before anything else
constexpr double kAppealOfPassing = 0.1;

pddl::Formula players_trait(const TurnTransaction& game, pddl::PredicateId trait) {
  return pddl::atom(trait, {pddl::object_term(game.player())});
}

void draw_traits(TurnTransaction& turn) {
  const SocialConfig& config = social_config(turn.loaded());
  std::vector<pddl::PredicateId> left = config.player_traits;
  for (std::uint64_t drawn = 0; drawn < config.traits_to_choose; ++drawn) {
    const auto trait = left.begin() + static_cast<std::ptrdiff_t>(turn.seed(kForTraits + drawn) % left.size());
    turn.apply(players_trait(turn, *trait));
    left.erase(trait);
  }
}

bool has_traits_to_choose(const TurnTransaction& game) {
  const std::vector<pddl::PredicateId>& traits = social_config(game.loaded()).player_traits;
  return game.snapshot().tally.reports == 0 && !traits.empty() &&
         std::ranges::none_of(traits, [&](pddl::PredicateId trait) { return game.holds(players_trait(game, trait)); });
}

play::PlayerOption turn_option(const TurnTransaction& game, const world::Action& action, double appeal) {
  return {game.symbols().text(action), appeal, [action](TurnTransaction& turn) { take_social_turn(turn, action); }};
}

std::string outcome_name(const std::string& move, const std::string& outcome) { return move + "." + outcome; }

class SocialSystem final : public play::System, public systems::DialogueProvider {
 public:
  std::optional<SocialConfig> config;

  std::string name() const override { return "social"; }
  void list_strings(text::StringList& strings) const override { list_social_strings(*config, strings); }
  void declare(pddl::Description& description, const json::Value& file) override {
    config = social::declare(description, file);
  }

  bool read(const play::LoadContext& context, const json::Value& file) override {
    if (!config) return false;
    read_config(context.description, file, context.story.player, *config);
    if (config->turn) play::share_clock(context.description, pddl::fluent(*config->turn));
    for (const Move& move : config->moves) {
      if (move.gives_quest) quest_intents_.push_back(*move.gives_quest);
    }
    return true;
  }

  void warn(const LoadedWorld& loaded, const json::Value& file, const json::Value& /*world_file*/) const override {
    const auto* quests = loaded.systems.find<systems::QuestProvider>();
    for (const json::Member& move : file["moves"].members()) {
      const json::Value intent = move.value["gives_quest"];
      if (!intent.is(json::Kind::String) || (quests != nullptr && quests->has_quest_with(*intent.string()))) continue;
      intent.warn(
          fmt::format("no authored quest has this intent, so the move is never made; an intent starts with one of {}",
                      fmt::join(systems::kIntentTypes, ", ")));
    }
  }

  std::span<const std::string> quest_intents() const override { return quest_intents_; }

  bool has_mood(const std::string& mood) const override {
    return std::ranges::any_of(config->moves, [&](const Move& move) {
      return mood == "neutral" || std::ranges::count(move.outcomes, mood, &Outcome::mood) > 0;
    });
  }

  bool owns_action(pddl::SchemaId action) const override { return config->is_move_or_pass(action); }
  // Where no social turns are counted, passing one does nothing.
  bool hides_action(pddl::SchemaId action) const override { return !config->turn && action == config->pass; }

  void step(TurnTransaction& turn, const play::PerformedStep& step) const override {
    const Move* const move = config->move_of(step.action.schema);
    if (move == nullptr) return;
    const Appraisal appraisal = Appraiser(*config, step.before, turn.deadline()).appraise(step.action);
    const SocialNarrator narrator(*config, turn.narrator(), step.before);
    MoveMade event{narrator.exchange(step.action, appraisal),
                   difference(step.before, step.after, turn.loaded().beliefs.listed_depth)};

    const std::optional<world::ObjectId> partner = players_partner(turn, *move, step.action);
    const std::size_t before_mix_in = turn.events().size();  // the line is spoken before its point is revealed
    const auto* plot = turn.loaded().systems.find<systems::PlotProvider>();
    if (auto words = partner && plot != nullptr ? plot->mix_in(turn, *partner, event.exchange.mood) : std::nullopt) {
      event.exchange.dialogue.push_back({turn.symbols().text(*partner), std::move(*words), true});
    }
    turn.emit(std::move(event), before_mix_in);
    if (partner && move->gives_quest && appraisal.accepted && can_be_made(turn, *move, step.action)) {
      turn.loaded().systems.find<systems::QuestProvider>()->give_quest(turn, *partner, *move->gives_quest);
    }
  }

  bool has_options() const override { return true; }

  // Talking to each character appeals as much as one ordinary step. That is shared evenly among the moves on offer, as
  // a player tries things out, and a move's share among the ways to fill its roles.
  void add_options(const TurnTransaction& game, std::vector<play::PlayerOption>& options) const override {
    if (has_traits_to_choose(game)) options.push_back({"choose traits", kAppealOfTraits, draw_traits});
    Appraiser appraiser(social_config(game.loaded()), game.now());
    const std::vector<Candidate> moves =
        best_for_each_responder(possible_moves(game, appraiser, game.player()), kMovesOnOffer);
    std::map<std::optional<world::ObjectId>, std::map<pddl::SchemaId, std::size_t>> ways;
    for (const Candidate& each : moves) ++ways[each.responder][each.move->action];
    for (const Candidate& each : moves) {
      auto& on_offer = ways[each.responder];
      options.push_back(
          turn_option(game, each.action, 1 / static_cast<double>(on_offer.size() * on_offer[each.move->action])));
    }
    options.push_back(turn_option(game, read_move(game, ""), kAppealOfPassing));
  }

  void add_content(const LoadedWorld& loaded, std::vector<play::ContentKind>& kinds) const override {
    play::ContentKind& kind = kinds.emplace_back(play::ContentKind{.name = "move_outcome"});
    for (const Move& move : social_config(loaded).moves) {
      for (const Outcome& outcome : move.outcomes) kind.items.push_back(outcome_name(move.name, outcome.name));
    }
    kind.reached_in_turn = [](const play::Turn& turn) {
      std::vector<std::string> reached;
      for (const MoveMade* event : play::events_of<MoveMade>(turn.events)) {
        if (!event->exchange.outcome) continue;
        reached.push_back(outcome_name(event->exchange.account.move, *event->exchange.outcome));
      }
      return reached;
    };
  }

 private:
  std::vector<std::string> quest_intents_;
};

}  // namespace

std::unique_ptr<play::System> make_system() { return std::make_unique<SocialSystem>(); }

const SocialConfig& social_config(const LoadedWorld& loaded) {
  if (const auto& config = loaded.systems.get<SocialSystem>().config) return *config;
  throw world::Refusal(world::Refusal::Code::BadRequest, "/world",
                       "the world \"" + loaded.name + "\" has no social.json");
}

}  // namespace agley::social
