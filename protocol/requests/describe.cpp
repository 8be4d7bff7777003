// `describe`: what a client needs to draw a world that it has never seen.

#include <fmt/core.h>

#include <ranges>

#include "planner/play/rules/player_goal.hpp"
#include "protocol/events/status.hpp"
#include "protocol/requests/scope.hpp"

namespace agley::protocol {
namespace {

void write_rules(Writer& out, const play::LoadedWorld& loaded, const text::Narrator& narrator,
                 const story::Direction& direction) {
  const play::Rules& rules = loaded.rules;
  out.field("mana", rules.mana);
  out.field("score_per_step", rules.score_per_step);
  out.field("max_plan_steps", loaded.story.max_plan_steps);
  out.field("pace", loaded.live.pace);
  out.field("scheduled", !loaded.schedule.empty());
  out.list("directors", play::kDirectorNames, [&](std::string_view director) {
    const bool scripted = director == name_of(play::Director::Scripted, play::kDirectorNames);
    if (!scripted || !loaded.script.triggers.empty()) out.value(director);
  });
  out.object("mercy", [&] {
    out.field("max_thwarts", rules.mercy.max_thwarts);
    out.field("chance", rules.mercy.chance);
  });
  out.field("thwart", name_of(direction.thwart, story::kThwartNames));
  out.field("variety", direction.variety);
  out.field("fair", direction.fair);
  out.field("suspense", direction.suspense);
  out.field("avoid_seen", rules.avoid_seen);
  out.objects("achievements", rules.achievements,
              [&](const play::Achievement& each) { write_achievement(out, narrator, each); });

  out.list("endings", std::array{play::Status::Won, play::Status::Lost}, [&](play::Status status) {
    for (const play::Fate& ending : status == play::Status::Won ? rules.wins : rules.losses) {
      out.object([&] {
        out.field("name", ending.name);
        out.field("status", name_of(status, play::kStatusNames));
      });
    }
  });
  out.objects("setbacks", rules.setbacks, [&](const play::Fate& setback) {
    out.field("name", setback.name);
    out.field("rewind", setback.rewind);
  });
}

void write_objects(Writer& out, const RequestScope& scope) {
  const pddl::Description& description = scope.description();
  out.objects("objects", scope.symbols().objects_of(pddl::kObjectType), [&](world::ObjectId object) {
    const pddl::TypeId type = description.objects[object].type;
    out.field("name", description.objects[object].name);
    out.field("type", description.types[type].name);
    out.list("types", std::views::iota(0U, description.types.size()), [&](pddl::TypeId wider) {
      const bool named = description.types[wider].options.empty();
      if (named && description.is_a(type, wider)) out.value(description.types[wider].name);
    });
    out.field("title", scope.narrator().name(scope.symbols(), object));
  });
}

// An overloaded predicate is there once for each of its forms.
void write_predicates(Writer& out, const RequestScope& scope) {
  const pddl::Description& description = scope.description();
  out.list("predicates", std::views::iota(0U, description.predicates.size()), [&](pddl::PredicateId predicate) {
    for (const std::vector<pddl::Variable>& parameters : description.predicates[predicate].signatures) {
      out.object([&] {
        out.field("name", description.predicates[predicate].name);
        out.list("parameters", parameters,
                 [&](const pddl::Variable& parameter) { out.value(description.types[parameter.type].name); });
        out.field("static", scope.symbols().is_static_predicate(predicate));
        out.field("functional", description.predicates[predicate].is_functional);
      });
    }
  });
}

std::vector<std::string> read_believers(const Field& field) {
  std::vector<std::string> names = field.texts();
  if (names.size() > pddl::kMaxBeliefDepth) {
    field.refuse(fmt::format("may have at most {} characters", pddl::kMaxBeliefDepth), ErrorCode::TooLarge);
  }
  return names;
}

std::vector<world::ObjectId> find_believers(const world::Symbols& symbols, std::span<const std::string> names) {
  std::vector<world::ObjectId> believers;
  for (const std::string& name : names) {
    const std::optional<world::ObjectId> object = symbols.description().objects.find(name);
    if (!object || !symbols.is_character(*object)) {
      std::vector<std::string> known;
      for (const world::ObjectId character : symbols.characters()) known.push_back(symbols.text(character));
      throw Error(ErrorCode::BadRequest, fmt::format("/believers/{}", believers.size()),
                  unknown_name("character", name, known));
    }
    believers.push_back(*object);
  }
  return believers;
}

void write_believed_facts(Writer& out, const RequestScope& scope, std::span<const world::ObjectId> believers) {
  const play::BeliefSettings& beliefs = scope.loaded().beliefs;
  const auto write_name = [&](world::ObjectId character) { out.value(scope.symbols().text(character)); };
  world::Situation seen = scope.situation();
  out.field("knowledge", name_of(beliefs.knowledge, play::kKnowledgeNames));
  out.field("belief_depth", beliefs.depth);
  out.field("listed_depth", beliefs.listed_depth);
  out.list("characters", seen.may_be_mistaken() ? scope.symbols().characters() : std::vector<world::ObjectId>(),
           write_name);
  out.list("believers", believers, write_name);
  for (const world::ObjectId believer : believers) seen = seen.believed_by(believer);
  out.list("facts", seen.facts(beliefs.listed_depth));
}

class DescribeHandler final : public Handler {
 public:
  explicit DescribeHandler(Fields& fields)
      : state_(read_state(fields)), believers_(read_believers(fields.optional("believers"))) {}

  void answer(const Context& context) const override {
    const RequestScope scope(context, state_);
    const play::LoadedWorld& loaded = scope.loaded();
    const std::vector<world::ObjectId> believers = find_believers(scope.symbols(), believers_);
    context.reply.send("description", Next::AtOnce, [&](Writer& out) {
      out.field("world", loaded.name);
      out.field("world_hash", loaded.hash);
      out.list("languages", loaded.narrator.language_tags());
      out.field("player", scope.description().objects[loaded.story.player].name);
      write_players(out, scope.symbols(), scope.party());
      write_goal(out, "goal", scope.narrator(), scope.symbols(),
                 play::player_goal(loaded, scope.situation(), scope.view().notes()));
      out.objects("chapters", std::views::iota(std::size_t{0}, loaded.rules.chapters.size()),
                  [&](std::size_t index) { write_chapter(out, loaded, scope.narrator(), scope.situation(), index); });
      write_goal(out, "stakes", scope.narrator(), scope.symbols(), scope.goal_against_player(""));
      write_rules(out, loaded, scope.narrator(), scope.direction());
      write_objects(out, scope);
      write_predicates(out, scope);
      write_believed_facts(out, scope, believers);
    });
    context.reply.done();
  }

 private:
  world::StateEdit state_;
  std::vector<std::string> believers_;
};

const Registration<RequestType> kDescribeRequests{{"describe", Subject::World, make_handler<DescribeHandler>}};

}  // namespace
}  // namespace agley::protocol
