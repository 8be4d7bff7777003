#include <algorithm>

#include "planner/story/thwart.hpp"
#include "protocol/requests/direction.hpp"
#include "protocol/requests/scene.hpp"

namespace agley::protocol {
namespace {

void write_rank(Writer& out, const story::Rank& rank) {
  out.object("rank", [&] {
    out.field("goals_achieved", rank.goals_achieved);
    out.field("plan_executed", rank.plan_executed);
    out.field("length", rank.length);
    out.field("goals_attempted", rank.goals_attempted);
  });
}

class StoryHandler final : public Handler {
 public:
  explicit StoryHandler(Fields& fields)
      : plan_(fields.required("plan").texts()),
        state_(read_state(fields)),
        goal_(fields.optional("goal").text()),
        quests_(fields.optional("quests").whole(0, quests::kMostOffers)),
        seed_(read_seed(fields)),
        direction_(fields) {}

  void answer(const Context& context) const override {
    // A longer plan is about to be refused, so it is not worth reading to its end.
    const Scene scene(context, state_,
                      std::span(plan_).first(std::min<std::size_t>(plan_.size(), story::kLongestPlan)));
    const auto offers = static_cast<std::uint32_t>(quests_.value_or(scene.loaded().quests.default_count));
    tell(context, scene, offers > 0 ? Next::Later : Next::AtOnce);
    offer_quests(context, scene, offers, seed_);
  }

 private:
  void tell(const Context& context, const Scene& scene, Next next) const {
    story::Settings settings = scene.loaded().story;
    direction_.apply(scene.description(), settings.direction);
    const pddl::Formula goal = scene.goal(goal_);
    const std::vector<world::ActionId> plan = story::read_player_plan(scene.situation(), settings, plan_);

    search::Budget budget = scene.budget();
    const story::Thwarting result = story::thwart(scene.situation(), settings, plan, goal, budget);
    const Effort effort(budget, context.arrival);
    record(context, effort);
    if (!result.thwarted && !result.proven && budget.stopped_by() == search::Stop::Time && scene.was_kept_waiting()) {
      // Overload must not hand the player a win.
      throw Error(ErrorCode::Busy, "", "the request waited its turn for too long to find a story");
    }
    context.summary.outcome = result.thwarted ? "thwarted" : "unopposed";

    send_steps(context, scene, result.story);
    context.reply.send("story", next, [&](Writer& out) {
      out.field("outcome", context.summary.outcome);
      out.field("proven", result.proven);
      write_rank(out, result.rank);
      scene.teller().write_plot(out, result.story, goal);
      write_search(out, effort);
    });
  }

  std::vector<std::string> plan_;
  world::StateEdit state_;
  std::string goal_;
  std::optional<std::int64_t> quests_;
  std::uint64_t seed_;
  DirectionFields direction_;
};

}  // namespace

HandlerPointer read_story(Fields& fields) { return std::make_shared<StoryHandler>(fields); }

}  // namespace agley::protocol
