#include "protocol/requests/story_fields.hpp"

#include <utility>

#include "planner/play/appeal.hpp"
#include "protocol/events/status.hpp"

namespace agley::protocol {
namespace {

std::string_view outcome_name(const story::ThwartResult& result) { return result.thwarted ? "thwarted" : "unopposed"; }

void write_rank(Writer& out, const story::Rank& rank) {
  out.object("rank", [&] {
    out.field("goals_achieved", rank.goals_achieved);
    out.field("plan_executed", rank.plan_executed);
    out.field("length", rank.length);
    out.field("goals_attempted", rank.goals_attempted);
  });
}

std::vector<std::shared_ptr<const StorySupplement>> read_supplements(Fields& fields) {
  std::vector<std::shared_ptr<const StorySupplement>> supplements;
  for (const Extension& extension : Registration<Extension>::all()) {
    if (extension.read_story_fields != nullptr) supplements.push_back(extension.read_story_fields(fields));
  }
  return supplements;
}

}  // namespace

StoryFields::StoryFields(Fields& fields, bool detailed_by_default)
    : plan_(fields.required("plan").texts()),
      state_(read_state(fields)),
      goal_(fields.optional("goal").text()),
      supplements_(read_supplements(fields)),
      seed_(read_seed(fields)),
      direction_(fields),
      director_(read_enum<play::Director>(fields.optional("director"), play::kDirectorNames)),
      detail_(fields.optional("detail").boolean().value_or(detailed_by_default)) {}

play::Director StoryFields::director_in(const RequestScope& scope) const {
  return director_.value_or(scope.session() ? scope.session()->director : play::Director::Planner);
}

story::Direction StoryFields::direction_in(const RequestScope& scope) const {
  story::Direction direction = scope.direction();
  direction_.apply(scope.description(), direction);
  return direction;
}

StoryAnswer StoryFields::answer(const Context& context, const RequestScope& scope, story::ThwartResult result,
                                pddl::Formula goal, const search::Budget& budget, bool spared) const {
  StoryAnswer answer{std::move(result), std::move(goal), SearchStats(budget, context.arrival)};
  record(context, answer.stats);
  if (!answer.result.thwarted && !answer.result.proven) scope.refuse_if_hurried(budget);
  context.summary.outcome = outcome_name(answer.result);
  if (detail_) answer.director = spared ? play::Director::None : director_in(scope);
  if (const auto model = play::AppealModel::of(scope.view())) answer.appeal = model->score(answer.result.story);
  const story::ThwartResult& told = answer.result;
  if (told.thwarted && !told.story.steps.back().after.holds(answer.goal))
    answer.spoiled =
        play::obstacle_to(scope.narrator(), told.story.steps.back().after, plan_.at(told.rank.plan_executed));
  return answer;
}

bool StoryFields::wants_supplements(const play::LoadedWorld& loaded) const {
  return std::ranges::any_of(supplements_, [&](const auto& supplement) { return supplement->is_wanted(loaded); });
}

FieldWriter StoryFields::plan_supplements(const Context& context, const RequestScope& scope, play::Notes* notes,
                                          const EventSink& emit) const {
  std::vector<FieldWriter> writers;
  writers.reserve(supplements_.size());
  for (const auto& supplement : supplements_) writers.push_back(supplement->plan(context, scope, seed_, notes, emit));
  return [writers = std::move(writers)](Writer& out) {
    for (const FieldWriter& write : writers) write(out);
  };
}

void send_story(Reply& reply, const RequestScope& scope, const StoryAnswer& answer, Next next) {
  const story::ThwartResult& result = answer.result;
  send_steps(reply, scope.story_writer(), result.story);
  reply.send("story", next, [&](Writer& out) {
    out.field("outcome", outcome_name(result));
    out.field("proven", result.proven);
    write_rank(out, result.rank);
    if (answer.spoiled) out.object("spoiled", [&] { write_obstacle(out, *answer.spoiled); });
    if (result.scheme) scope.story_writer().write_scheme(out, *result.scheme);
    if (result.ways_out) scope.story_writer().write_ways_out(out, *result.ways_out);
    if (answer.appeal) write_scores(out, *answer.appeal);
    scope.story_writer().write_structure(out, result.story, answer.goal, answer.director.has_value());
    if (answer.director) {
      StoryWriter::write_links(out, result.story);
      out.field("director", name_of(*answer.director, play::kDirectorNames));
    }
    write_search(out, answer.stats);
  });
}

}  // namespace agley::protocol
