#include "planner/systems/quests/authored/quest_reader.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "planner/pddl/formula_builder.hpp"
#include "planner/pddl/name_index.hpp"
#include "planner/systems/quests/authored/casting.hpp"
#include "planner/systems/quests/authored/names.hpp"
#include "planner/systems/quests/authored/scene_reader.hpp"
#include "planner/systems/quests/generation/motivation.hpp"
#include "planner/text/strings.hpp"

namespace agley::quests::authored {
namespace {

using json::Member;
using json::Value;

constexpr std::int32_t kHeaviest = 1'000'000;

// A start or a completion, with the entry that the rest of it is read from.
struct Listed : Branch {
  Value entry;
};

class QuestReader {
 public:
  QuestReader(pddl::Description& description, const Member& member, const QuestContext& context)
      : description_(description),
        entry_(member.value.with_keys({"giver", "roles", "title", "intents", "tags", "motivation", "when", "fails_when",
                                       "repeats", "weight", "weights", "closes", "starts", "completions", "desired",
                                       "undesired", "declined", "abandoned", "failed"})),
        quest_{.name = std::string(member.key.string().value_or("")),
               .place = member.key.place(),
               .giver = read_group(entry_.required("giver"), description).value_or(json::Group{})},
        reader_(description, "quest." + quest_.name, quest_.giver, context.player) {
    reader_.add_roles(entry_["roles"]);
    quest_.scope = reader_.scope();
    if (quest_.giver.object == context.player) entry_["giver"].error("the player cannot give a quest");
  }

  Quest read(const QuestContext& context, const Book& book, const pddl::Formula& room) && {
    read_labels();
    read_weights();
    const std::vector<Listed> starts = read_starts();
    const std::vector<Listed> completions = read_completions();
    read_conditions(context, book, room, completions);
    for (const Listed& start : starts) add_start(start, completions);
    const Scene desired = reader_.scene(entry_["desired"], "desired", "Thank you");
    const Scene undesired = reader_.scene(entry_["undesired"], "undesired", "That is not what I asked for");
    for (const Listed& completion : completions) add_completion(completion, desired, undesired);
    read_setbacks();
    return std::move(quest_);
  }

 private:
  pddl::Formula fact(std::string_view name, std::vector<pddl::Formula> more = {}) const {
    return quest_fact(description_, name, quest_.name, std::move(more));
  }

  // What is true for as long as the quest is under way, whatever its start.
  std::vector<pddl::Formula> bonds() const {
    std::vector<pddl::Formula> facts{quest_.active, fact("quest-giver", {pddl::variable_term(0)})};
    for (std::size_t role = kFirstRole; role < quest_.scope.size(); ++role) {
      facts.push_back(fact("quest-involves", {pddl::variable_term(role)}));
    }
    return facts;
  }

  pddl::Formula release() const {
    pddl::Formula effect = pddl::conjunction(bonds());
    for (const Start& start : quest_.starts) effect.parts.push_back(start.begun.parts.back());
    for (pddl::Formula& part : effect.parts) part = pddl::negation(std::move(part));
    return effect;
  }

  void read_labels() {
    quest_.title = reader_.text(entry_["title"]).value_or(text::literal_template(text::spaced(quest_.name)));
    quest_.motivation = read_motivation(entry_["motivation"]);
    quest_.terms.closing = read_closing(entry_["closes"], Closing::HandIn);
    for (const Value& tag : entry_["tags"].items()) quest_.tags.emplace_back(tag.string().value_or(""));
    for (const Value& item : entry_["intents"].items()) {
      const Value intent = item.with_keys({"type", "of"});
      quest_.intents.push_back(
          {systems::kIntentTypes.at(intent.required("type").one_of(systems::kIntentTypes).value_or(0)),
           pddl::lower_case(intent["of"].string().value_or(""))});
    }
  }

  void read_weights() {
    quest_.weight = entry_["weight"].integer(-kHeaviest, kHeaviest).value_or(quest_.weight);
    for (const Value& item : entry_["weights"].items()) {
      const Value rule = item.with_keys({"add", "when", "recent", "from_turn", "until_turn"});
      const std::int32_t last = Weight{}.until_turn;
      quest_.weights.push_back({.add = rule.required("add").integer(-kHeaviest, kHeaviest).value_or(0),
                                .when = reader_.condition(rule["when"]).value_or(pddl::conjunction({})),
                                .recent = pddl::lower_case(rule["recent"].string().value_or("")),
                                .from_turn = rule["from_turn"].integer(0, last).value_or(0),
                                .until_turn = rule["until_turn"].integer(0, last).value_or(last)});
    }
  }

  // The most specific first.
  std::vector<Listed> read_branches(const Value& section, std::initializer_list<std::string_view> keys) const {
    std::vector<Listed> branches;
    for (const auto& [key, value] : section.members()) {
      if (branches.size() == kMostBranches) {
        key.error(fmt::format("a quest has at most {} starts and as many completions", kMostBranches));
        break;
      }
      Listed& branch =
          branches.emplace_back(Listed{{.name = std::string(key.string().value_or(""))}, value.with_keys(keys)});
      branch.when = reader_.condition(branch.entry["when"]).value_or(pddl::conjunction({}));
      branch.conditions = static_cast<std::uint32_t>(pddl::conjuncts_of(branch.when).size());
      branch.priority = branch.entry["priority"].integer(-kHeaviest, kHeaviest).value_or(0);
      branch.place = key.place();
    }
    std::ranges::stable_sort(branches, std::greater(),
                             [](const Listed& each) { return std::pair(each.conditions, each.priority); });
    pddl::Formula earlier = pddl::disjunction({});
    for (Listed& branch : branches) {
      branch.chosen = pddl::conjunction({branch.when, pddl::negation(earlier)});
      earlier.parts.push_back(branch.when);
    }
    return branches;
  }

  std::vector<Listed> read_starts() const {
    if (!entry_["starts"]) return {Listed{{.name = std::string(kPlainStart), .place = quest_.place}, {}}};
    std::vector<Listed> starts =
        read_branches(entry_["starts"], {"when", "priority", "wants", "text", "dialogue", "effect"});
    if (std::ranges::all_of(starts, [](const Listed& start) { return static_cast<bool>(start.entry["when"]); })) {
      entry_["starts"].error(R"(one start must have no "when", so that the quest can always begin)");
    }
    return starts;
  }

  std::vector<Listed> read_completions() const {
    const Value section = entry_.required("completions");
    std::vector<Listed> completions =
        read_branches(section, {"when", "priority", "title", "scenes", "text", "dialogue", "effect"});
    for (const Listed& completion : completions) completion.entry.required("when");
    if (completions.empty() && section.is(json::Kind::Object)) section.error("a quest needs at least one completion");
    return completions;
  }

  void read_conditions(const QuestContext& context, const Book& book, const pddl::Formula& room,
                       const std::vector<Listed>& completions) {
    const std::size_t slots = quest_.scope.size();
    const pddl::Formula giver_lives = pddl::rescope(context.living, std::array{pddl::variable_term(0)}, slots);
    quest_.cast = reader_.cast();
    quest_.active = fact("quest-active");
    quest_.present = pddl::rescope(book.present, std::array{pddl::variable_term(0), pddl::variable_term(1)}, slots);
    quest_.fails = pddl::disjunction(
        {pddl::negation(giver_lives), reader_.condition(entry_["fails_when"]).value_or(pddl::disjunction({}))});
    quest_.available = pddl::conjunction({quest_.cast, pddl::negation(quest_.active), pddl::rescope(room, {}, slots),
                                          pddl::negation(quest_.fails),
                                          pddl::rescope(context.living, std::array{pddl::variable_term(1)}, slots),
                                          reader_.condition(entry_["when"]).value_or(pddl::conjunction({}))});
    if (!entry_["repeats"].boolean().value_or(false))
      quest_.available.parts.push_back(pddl::negation(fact("quest-completed")));
    for (const Listed& completion : completions) quest_.available.parts.push_back(pddl::negation(completion.when));
  }

  template <typename Branches>
  static std::optional<std::size_t> read_branch_name(const Value& value, const Branches& branches,
                                                     std::string_view what) {
    return value.parse([&](std::string_view name) {
      const auto found = find_branch(branches, name);
      if (!found) throw pddl::InputError({}, pddl::unknown(what, name, pddl::names_of(branches)));
      pddl::note_use(pddl::SymbolKind::Object, name);
      return *found;
    });
  }

  void add_start(const Listed& listed, const std::vector<Listed>& completions) {
    Start start{listed};
    start.begun = pddl::conjunction(bonds());
    start.begun.parts.push_back(fact("quest-start", {named(description_, start.name)}));
    for (const Value& name : listed.entry["wants"].items()) {
      if (const auto wanted = read_branch_name(name, completions, "completion")) start.wants.push_back(*wanted);
    }
    if (start.wants.empty()) {
      const auto first =
          std::ranges::min_element(completions, {}, [](const Listed& each) { return each.place.offset; });
      start.wants.push_back(first - completions.begin());
    }
    const std::string key = "start." + start.name;
    start.scene = reader_.staged(reader_.scene_in(listed.entry, key), key,
                                 pddl::conjunction({quest_.available, start.chosen}), start.begun, start.place);
    quest_.starts.push_back(std::move(start));
  }

  void add_completion(const Listed& listed, const Scene& desired, const Scene& undesired) {
    const std::string key = "completion." + listed.name;
    const Scene own = reader_.scene_in(listed.entry, key);
    std::vector<Scene> scenes(quest_.starts.size(), own);
    for (const auto& [name, value] : listed.entry["scenes"].members()) {
      const auto start = read_branch_name(name, quest_.starts, "start");
      if (start) scenes[*start] = or_else(reader_.scene(value, key + '.' + quest_.starts[*start].name), own);
    }

    Completion completion{
        listed, reader_.text(listed.entry["title"]), {}, fact("quest-outcome", {named(description_, listed.name)})};
    const pddl::Formula closes = quest_.terms.closing == Closing::Goal ? pddl::conjunction({}) : quest_.present;
    for (const Start& start : quest_.starts) {
      const bool wanted = std::ranges::count(start.wants, quest_.completions.size()) > 0;
      const Scene scene = or_else(scenes[completion.scenes.size()], wanted ? desired : undesired);
      completion.scenes.push_back(reader_.staged(
          scene, key + '.' + start.name,
          pddl::conjunction({start.begun, completion.chosen, pddl::negation(quest_.fails), closes}),
          pddl::conjunction({release(), fact("quest-completed"), completion.reached}), completion.place));
    }
    quest_.completions.push_back(std::move(completion));
  }

  // The lines and the effect fall back apart, so that a scene can change one and keep the other.
  static Scene or_else(Scene scene, const Scene& fallback) {
    if (scene.lines.empty()) scene.lines = fallback.lines;
    if (!scene.has_effect) {
      scene.effect = fallback.effect;
      scene.has_effect = fallback.has_effect;
    }
    return scene;
  }

  void read_setbacks() {
    const auto setback = [&](const char* key, pddl::Formula when, pddl::Formula more) {
      return reader_.staged(reader_.scene(entry_[key], key), key, std::move(when), std::move(more), quest_.place);
    };
    quest_.terms.declined = setback("declined", quest_.available, pddl::conjunction({}));
    quest_.terms.abandoned = setback("abandoned", pddl::conjunction(bonds()), release());
    quest_.terms.failed = setback("failed", pddl::conjunction({pddl::conjunction(bonds()), quest_.fails}), release());
  }

  pddl::Description& description_;
  Value entry_;
  Quest quest_;
  SceneReader reader_;
};

}  // namespace

Quest read_quest(pddl::Description& description, const Member& member, const QuestContext& context, const Book& book,
                 const pddl::Formula& room) {
  return QuestReader(description, member, context).read(context, book, room);
}

std::optional<std::string_view> read_motivation(const Value& value) {
  const auto index = value.one_of(kMotivations);
  return index ? std::optional(kMotivations.at(*index)) : std::nullopt;
}

Closing read_closing(const Value& value, Closing usual) {
  const auto index = value.one_of(kClosingNames);
  return index ? static_cast<Closing>(*index) : usual;
}

}  // namespace agley::quests::authored
