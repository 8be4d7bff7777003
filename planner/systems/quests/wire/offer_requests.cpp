// Quest offers: the `quests` request, and those that follow a story.
#include "planner/pddl/diagnostic_sink.hpp"
#include "planner/systems/quests/log/history.hpp"
#include "planner/systems/quests/system.hpp"
#include "protocol/events/turn_events.hpp"
#include "protocol/extension.hpp"
#include "protocol/requests/scope.hpp"

namespace agley::protocol {
namespace {

// For a world that offers none unasked.
constexpr std::uint32_t kFallbackQuestCount = 3;

// `options` needs no player. Returns the fields for `done`.
FieldWriter plan_offers(const Context& context, const RequestScope& scope, quests::OfferOptions options,
                        const std::function<void(quests::QuestOffer)>& take) {
  options.may_keep = scope.session().has_value();
  search::Budget budget = scope.budget();
  const std::uint32_t wanted = options.count;
  const auto counts =
      wanted > 0 ? quests::offer_quests(scope.view(), std::move(options), budget, take) : quests::OfferCounts{};
  SearchStats stats(budget, context.arrival);
  if (counts.offered == wanted) stats.stopped_by.reset();
  record(context, stats);
  return [=](Writer& out) {
    out.field("stopped_by", stats.stopped_by);
    if (wanted == 0) return;
    out.object("offers", [&] {
      for (const auto& [name, count] : quests::kOfferCountNames) out.field(name, counts.*count);
      out.field("nodes", stats.nodes);
    });
  };
}

class OffersAfterStory final : public StorySupplement {
 public:
  explicit OffersAfterStory(Fields& fields) : count_(fields.optional("quests").whole(0, quests::kMostOffers)) {}

  bool is_wanted(const play::LoadedWorld& loaded) const override { return count_in(loaded) > 0; }

  FieldWriter plan(const Context& context, const RequestScope& scope, std::uint64_t seed, play::Notes* notes,
                   const EventSink& emit) const override {
    return plan_offers(context, scope, {.count = count_in(scope.loaded()), .seed = seed},
                       [&](quests::QuestOffer offer) {
                         if (notes != nullptr) quests::note_offer(*notes, offer.quest.goal, offer.quest.motivation);
                         emit(std::move(offer));
                       });
  }

 private:
  std::uint32_t count_in(const play::LoadedWorld& loaded) const {
    return static_cast<std::uint32_t>(count_.value_or(quests::config_of(loaded).default_count));
  }

  std::optional<std::int64_t> count_;
};

class QuestsHandler final : public Handler {
 public:
  explicit QuestsHandler(Fields& fields)
      : state_(read_state(fields)),
        count_(fields.optional("count").whole(0, quests::kMostOffers)),
        candidates_(fields.optional("candidates").whole(1, quests::kMostCandidates)),
        giver_(fields.optional("giver").text()),
        seed_(read_seed(fields)) {}

  void answer(const Context& context) const override {
    const RequestScope scope(context, state_, seed_);
    const quests::OfferConfig& config = quests::config_of(scope.loaded());
    const std::int64_t count = count_.value_or(config.default_count > 0 ? config.default_count : kFallbackQuestCount);
    const quests::OfferOptions options{
        .count = static_cast<std::uint32_t>(count),
        .seed = seed_,
        .giver = giver_in(scope.description()),
        .candidates = static_cast<std::uint32_t>(candidates_.value_or(config.candidates))};
    const auto send = [&](quests::QuestOffer offer) { send_event(context.reply, std::move(offer)); };
    context.reply.send("done", Next::Nothing, plan_offers(context, scope, options, send));
  }

 private:
  std::optional<world::ObjectId> giver_in(const pddl::Description& description) const {
    if (giver_.empty()) return std::nullopt;
    if (const auto found = description.objects.find(giver_)) return found;
    throw Error(ErrorCode::BadRequest, "/giver", pddl::unknown("object", giver_, pddl::names_of(description.objects)));
  }

  world::StateEdit state_;
  std::optional<std::int64_t> count_;
  std::optional<std::int64_t> candidates_;
  std::string giver_;
  std::uint64_t seed_;
};

const Registration<Extension> kQuestExtension{{
    .name = "quests",
    .name_fields = {"giver", "quest", "speaker"},
    .write_limits = [](Writer& out) { out.field("max_quests", quests::kMostOffers); },
    .write_world =
        [](Writer& out, const play::LoadedWorld& loaded) {
          out.field("quests", quests::config_of(loaded).default_count);
        },
    .read_story_fields = [](Fields& fields) -> std::shared_ptr<const StorySupplement> {
      return std::make_shared<OffersAfterStory>(fields);
    },
}};

const Registration<RequestType> kQuestsRequests{
    {"quests", Subject::World, make_handler<QuestsHandler>, Budgeted::Whole}};

}  // namespace

}  // namespace agley::protocol
