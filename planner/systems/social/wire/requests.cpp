// The social simulation: `social` for how things stand, `moves` for what is on offer, and `move` to make one.

#include "planner/systems/social/system.hpp"

#include "planner/systems/social/narrator.hpp"
#include "planner/systems/social/wire/events.hpp"
#include "protocol/requests/turn_handler.hpp"

namespace agley::protocol {
namespace {

constexpr std::int64_t kMostMovesListed = 100;

void write_marks(Writer& out, std::string_view name, const std::vector<social::Mark>& marks) {
  out.objects(name, marks, [&](const social::Mark& mark) {
    out.field("name", mark.name);
    out.field("fact", mark.fact);
    out.list("objects", mark.objects);
    write_text(out, mark.text);
    if (mark.turns_left) out.field("turns_left", mark.turns_left);
  });
}

void write_social_vocabulary(Writer& out, const RequestScope& scope, const social::SocialConfig& config) {
  const world::Symbols& symbols = *scope.situation().symbols;
  out.field("player", symbols.text(config.player));
  out.objects("characters", symbols.objects_of(config.characters), [&](world::ObjectId character) {
    out.field("name", symbols.text(character));
    out.field("text", scope.narrator().name(symbols, character));
  });
  out.objects("intents", config.intents, [&](const social::Intent& intent) {
    out.field("name", intent.name);
    write_text(out, social::label_of(scope.narrator(), intent));
  });
  out.objects("relationships", config.relationships, [&](pddl::FunctionId id) {
    const pddl::Function& function = scope.description().functions[id];
    out.field("name", function.name);
    out.decimal("minimum", function.minimum);
    out.decimal("maximum", function.maximum);
  });
}

class SocialHandler final : public Handler {
 public:
  explicit SocialHandler(Fields& fields) : state_(read_state(fields)) {}

  void answer(const Context& context) const override {
    const RequestScope scope(context, state_);
    const social::SocialConfig& config = social::social_config(scope.loaded());
    const world::Situation& now = scope.situation();
    const social::Society society = social::SocialNarrator(config, scope.narrator(), now).society();
    context.reply.send("social", Next::AtOnce, [&](Writer& out) {
      write_social_vocabulary(out, scope, config);
      out.field("turn", society.turn);
      out.objects("meters", society.meters, [&](const social::Meter& meter) {
        out.field("name", meter.name);
        out.field("from", meter.from);
        out.field("to", meter.to);
        out.decimal("value", meter.value);
      });
      write_marks(out, "traits", society.traits);
      write_marks(out, "statuses", society.statuses);
      out.field("traits_to_choose", config.traits_to_choose);
      write_marks(out, "player_traits", society.player_traits);
    });
    context.reply.done();
  }

 private:
  world::StateEdit state_;
};

class MovesHandler final : public Handler {
 public:
  explicit MovesHandler(Fields& fields)
      : state_(read_state(fields)),
        query_{.initiator = fields.optional("initiator").text(),
               .responder = fields.optional("responder").text(),
               .about = fields.optional("about").text(),
               .move = fields.optional("move").text(),
               .count = static_cast<std::size_t>(
                   fields.optional("count").whole(1, kMostMovesListed).value_or(social::kMovesOnOffer))} {}

  void answer(const Context& context) const override {
    const RequestScope scope(context, state_);
    const std::vector<social::MoveDescription> moves = social::top_moves(scope.view(), query_);
    context.reply.send("moves", Next::AtOnce, [&](Writer& out) {
      out.objects("moves", moves, [&](const social::MoveDescription& move) { write_move(out, move); });
    });
    context.reply.done();
  }

 private:
  world::StateEdit state_;
  social::MoveQuery query_;
};

class MoveHandler final : public TurnHandler {
 public:
  explicit MoveHandler(Fields& fields) : TurnHandler(fields), action_(fields.optional("action").text()) {}

 private:
  std::optional<TurnResult> play(const Context& /*context*/, const RequestScope& scope) const override {
    const play::Playthrough& game = *scope.playthrough();
    const world::Action action = social::read_move(game.view(scope.deadline()), action_);
    const auto take = [&](play::TurnTransaction& transaction) { social::take_social_turn(transaction, action); };
    return TurnResult{game.decide(game.situation().symbols->text(action), take, scope.deadline(), {.live = true}),
                      OthersMove::Yes};
  }

  std::string action_;
};

const Registration<Extension> kSocialExtension{{"social", {"initiator", "responder", "speaker"}}};
const Registration<RequestType> kSocialRequests{
    {"social", Subject::World, make_handler<SocialHandler>},
    {"moves", Subject::World, make_handler<MovesHandler>},
    {"move", Subject::Session, make_handler<MoveHandler>, Budgeted::LiveSearch},
};

}  // namespace
}  // namespace agley::protocol
