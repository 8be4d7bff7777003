#include "planner/play/directors/selection.hpp"
#include "planner/play/rehearsal.hpp"
#include "protocol/events/turn_events.hpp"
#include "protocol/requests/story_fields.hpp"

namespace agley::protocol {
namespace {

class StoryHandler final : public Handler {
 public:
  explicit StoryHandler(Fields& fields) : fields_(fields, false), players_(read_players(fields)) {}

  void answer(const Context& context) const override {
    const RequestScope scope(context, fields_.state(), fields_.seed());
    story::StorySettings settings = scope.loaded().story;
    settings.direction = fields_.direction_in(scope);
    if (scope.session()) settings = scope.playthrough()->settings(settings.direction);
    if (fields_.seed() != 0) settings.seed = fields_.seed();
    settings.set_party(scope.party(players_));
    const pddl::Formula goal = scope.goal_against_player(fields_.goal());
    const play::TurnTransaction game = scope.view();
    const std::vector<world::Action> plan = scope.session()
                                                ? play::read_plan_in(game, settings, fields_.plan()).first
                                                : story::read_player_plan(scope.situation(), settings, fields_.plan());

    search::Budget budget = scope.budget();
    const play::DirectorInput input{scope.situation(), settings, goal, scope.loaded().script,
                                    scope.session().has_value()};
    story::ThwartResult result = scope.pursue(
        fields_.goal(), [&] { return play::select_story(game, fields_.director_in(scope), input, plan, budget); });
    send_story(context.reply, scope, fields_.answer(context, scope, std::move(result), goal, budget),
               fields_.wants_supplements(scope.loaded()) ? Next::Later : Next::AtOnce);
    const auto send = [&](const play::TurnEvent& event) { send_event(context.reply, event); };
    context.reply.send("done", Next::Nothing, fields_.plan_supplements(context, scope, nullptr, send));
  }

 private:
  StoryFields fields_;
  std::vector<std::string> players_;
};

const Registration<RequestType> kStoryRequests{{"story", Subject::World, make_handler<StoryHandler>, Budgeted::Whole}};

}  // namespace
}  // namespace agley::protocol
