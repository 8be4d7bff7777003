#include "protocol/events/advice.hpp"
#include "protocol/requests/direction.hpp"
#include "protocol/requests/scope.hpp"

namespace agley::protocol {
namespace {

class WhyHandler final : public Handler {
 public:
  explicit WhyHandler(Fields& fields)
      : question_{.before = fields.optional("before").texts(), .plan = fields.optional("plan").texts()},
        state_(read_state(fields)),
        goal_(fields.optional("goal").text()),
        no_detours_(fields.optional("no_detours").boolean()),
        direction_(fields),
        players_(read_players(fields)) {
    const bool about_the_plan = !question_.plan.empty() && question_.before.empty();
    question_.step = (about_the_plan ? fields.optional("step") : fields.required("step")).text();
  }

  void answer(const Context& context) const override {
    const RequestScope scope(context, state_);
    story::StorySettings settings = scope.loaded().story;
    settings.direction = scope.direction();
    direction_.apply(scope.description(), settings.direction);
    if (scope.session()) settings = scope.playthrough()->settings(settings.direction);
    settings.set_party(scope.party(players_));
    settings.believability.no_detours = no_detours_.value_or(settings.believability.no_detours);

    const pddl::Formula goal = scope.goal_against_player(goal_);
    const WhyAnswer answer = scope.pursue(goal_, [&] {
      return answer_why(question_, scope.situation(), settings, goal,
                        {context.request.nodes, context.arrival, scope.deadline()});
    });
    record(context, answer.stats);
    if (answer.diagnosis) context.summary.nodes += answer.diagnosis->stats.nodes;
    context.summary.outcome = answer.outcome;
    context.reply.send("why", Next::AtOnce, [&](Writer& out) { write_why(out, answer); });
    context.reply.done();
  }

 private:
  WhyQuestion question_;
  world::StateEdit state_;
  std::string goal_;
  std::optional<bool> no_detours_;
  DirectionFields direction_;
  std::vector<std::string> players_;
};

const Registration<RequestType> kWhyRequests{{"why", Subject::World, make_handler<WhyHandler>, Budgeted::Whole}};

}  // namespace
}  // namespace agley::protocol
