#include "protocol/requests/scene.hpp"

namespace agley::protocol {
namespace {

// For a world that offers none unasked.
constexpr std::uint32_t kFallbackQuestCount = 3;

class QuestsHandler final : public Handler {
 public:
  explicit QuestsHandler(Fields& fields)
      : state_(read_state(fields)),
        count_(fields.optional("count").whole(0, quests::kMostOffers)),
        seed_(read_seed(fields)) {}

  void answer(const Context& context) const override {
    const Scene scene(context, state_);
    const std::uint32_t usual = scene.loaded().quests.default_count;
    const std::int64_t count = count_.value_or(usual > 0 ? usual : kFallbackQuestCount);
    offer_quests(context, scene, static_cast<std::uint32_t>(count), seed_);
  }

 private:
  world::StateEdit state_;
  std::optional<std::int64_t> count_;
  std::uint64_t seed_;
};

}  // namespace

HandlerPointer read_quests(Fields& fields) { return std::make_shared<QuestsHandler>(fields); }

void offer_quests(const Context& context, const Scene& scene, std::uint32_t count, std::uint64_t seed) {
  search::Budget budget = scene.budget();
  quests::Tally tally;
  if (count > 0) {
    const game::LoadedWorld& loaded = scene.loaded();
    const quests::OfferOptions options{.player = loaded.story.player, .count = count, .seed = seed};
    tally = quests::make_offers(
        scene.situation(), loaded.quests, loaded.narrator, options, budget, [&](const quests::Offer& offer) {
          context.reply.send("quest", Next::Later, [&](Writer& out) { scene.teller().write_offer(out, offer); });
        });
  }

  Effort effort(budget, context.arrival);
  if (tally.offered == count) effort.stopped_by.reset();
  record(context, effort);
  context.reply.send("done", Next::Nothing, [&](Writer& out) {
    out.field("stopped_by", effort.stopped_by);
    if (count == 0) return;
    out.object("offers", [&] {
      out.field("offered", tally.offered);
      out.field("already_true", tally.already_true);
      out.field("absurd", tally.absurd);
      out.field("impossible", tally.impossible);
      out.field("out_of_budget", tally.out_of_budget);
      out.field("nodes", effort.nodes);
    });
  });
}

}  // namespace agley::protocol
