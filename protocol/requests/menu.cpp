// What a player can do, see and hear, now or at the end of a partly made plan: `actions`, `look` and `talk`.

#include "planner/play/menu.hpp"

#include "protocol/events/status.hpp"
#include "protocol/requests/scope.hpp"

namespace agley::protocol {
namespace {

class PreviewHandler : public Handler {
 public:
  explicit PreviewHandler(Fields& fields)
      : state_(read_state(fields)), plan_(fields.optional("plan").texts()), players_(read_players(fields)) {}

  void answer(const Context& context) const final {
    const RequestScope scope(context, state_);
    const world::Party party = scope.party(players_);
    const play::PlanPreview preview = play::preview_plan(scope.view(), plan_, party);
    context.reply.send(context.request.type, Next::AtOnce, [&](Writer& out) {
      if (scope.session()) out.field("seq", scope.session()->seq);
      write(out, scope, party, preview);
    });
    context.reply.done();
  }

 private:
  virtual void write(Writer& out, const RequestScope& scope, const world::Party& party,
                     const play::PlanPreview& preview) const = 0;

  world::StateEdit state_;
  std::vector<std::string> plan_;
  std::vector<std::string> players_;
};

class ActionsHandler final : public PreviewHandler {
 public:
  using PreviewHandler::PreviewHandler;

 private:
  void write(Writer& out, const RequestScope& scope, const world::Party& party,
             const play::PlanPreview& preview) const override {
    const world::Symbols& symbols = *scope.situation().symbols;
    const auto write_name = [&](world::ObjectId object) { out.value(symbols.text(object)); };
    out.field("mana", preview.mana);
    out.field("reaches_goal", preview.reaches_goal);
    write_outcome(out, scope.loaded(), scope.narrator(), preview.end, preview.outcome);
    write_plan(out, scope.loaded(), scope.narrator(), scope.situation(), preview.plan);
    const world::Difference change =
        world::difference(scope.situation(), preview.end, scope.loaded().beliefs.listed_depth);
    out.list("add", change.add);
    out.list("remove", change.remove);

    const play::Menu menu = play::menu(scope.loaded(), scope.narrator(), preview.end, party);
    out.list("look", menu.look, write_name);
    out.list("talk", menu.talk, write_name);
    out.objects("actions", menu.actions, [&](const play::MenuItem& item) {
      write_action(out, symbols, item.action);
      out.list("objects", item.objects, write_name);
      write_text(out, item.text);
    });
  }
};

class RemarkHandler final : public PreviewHandler {
 public:
  using Remark = decltype(&play::look_at);

  RemarkHandler(Fields& fields, Remark remark)
      : PreviewHandler(fields), object_(fields.required("object").text()), remark_(remark) {}

 private:
  void write(Writer& out, const RequestScope& scope, const world::Party& party,
             const play::PlanPreview& preview) const override {
    // A session's player learns nothing of what is out of sight. A world has no player to keep things from.
    const bool in_sight = play::is_in_sight(scope.loaded(), preview.end, party, object_);
    const Remark remark = in_sight || !scope.session() ? remark_ : play::cannot_see;
    const text::Text text = remark(scope.loaded(), scope.narrator(), preview.end, object_);
    const auto& objects = scope.description().objects;
    const std::optional<world::ObjectId> object = objects.find(object_);
    out.field("object", object ? objects[*object].name : object_);
    out.field("in_sight", in_sight);
    write_text(out, text);
  }

  std::string object_;
  Remark remark_;
};

const Registration<RequestType> kMenuRequests{
    {"actions", Subject::World, make_handler<ActionsHandler>},
    {"look", Subject::World, make_handler<RemarkHandler, play::look_at>},
    {"talk", Subject::World, make_handler<RemarkHandler, play::talk_to>},
};

}  // namespace
}  // namespace agley::protocol
