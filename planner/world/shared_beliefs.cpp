#include "planner/world/shared_beliefs.hpp"

#include <algorithm>
#include <boost/unordered/unordered_flat_map.hpp>
#include <map>
#include <numeric>
#include <tuple>
#include <utility>

#include "planner/pddl/formula_builder.hpp"
#include "planner/world/belief_list.hpp"

namespace agley::world {
namespace {

constexpr std::string_view kBeliefOpening = "(believes ";

class SharedBeliefLister {
 public:
  explicit SharedBeliefLister(const Symbols& symbols) : symbols_(symbols) {}

  void add(const State& state, const std::string& before, std::size_t depth) {
    add_own(state, before, depth);
    for (const auto& [character, believed] : state.minds()) {
      if (believed->minds().empty()) continue;
      add(*believed, before + symbols_.text(character) + ' ' + std::string(kBeliefOpening), depth + 1);
    }
  }

  std::vector<std::string> texts;

 private:
  void add_own(const State& state, const std::string& before, std::size_t depth) {
    std::map<const State*, std::string> sharers;
    for (const auto& [character, believed] : state.minds()) join(sharers[believed.get()], symbols_.text(character));
    std::map<std::pair<Atom, Content>, std::string> believers;
    for (const auto& [believed, names] : sharers) {
      for (auto& [atom, content] : mistakes_in(symbols_, *believed, state)) {
        join(believers[{std::move(atom), content}], names);
      }
    }
    for (const auto& [mistake, names] : believers) {
      std::string& text = texts.emplace_back(before);
      text.append(names).append(" ").append(belief_text(symbols_, {{}, {mistake.first, mistake.second}}));
      text.append(depth, ')');
    }
  }

  static void join(std::string& names, const std::string& more) {
    if (!names.empty()) names += kBetweenBelievers;
    names += more;
  }

  const Symbols& symbols_;
};

// The same few literals and names come again and again, so each is read once.
class SharedBeliefReader {
 public:
  SharedBeliefReader(const Symbols& symbols, const CanonicalText* spelling) : symbols_(symbols), spelling_(spelling) {}

  void add(const SharedBelief& shared) {
    Believers outer;
    for (std::string_view rest = shared.before.substr(kBeliefOpening.size()); !rest.empty();) {
      const std::size_t end = rest.find(' ');
      add_believer(outer, believer(rest.substr(0, end)), std::nullopt);
      rest.remove_prefix(end + 1 + kBeliefOpening.size());
    }
    const std::vector<Assignment>& believed = facts(shared.after.substr(1, shared.after.size() - 1 - shared.depth));
    for (const std::string_view name : shared.names()) {
      Believers believers = outer;
      add_believer(believers, believer(name), std::nullopt);
      for (const Assignment& fact : believed) beliefs.push_back({believers, fact});
    }
  }

  std::vector<Belief> beliefs;

 private:
  ObjectId believer(std::string_view name) {
    if (const auto known = believers_.find(name); known != believers_.end()) return known->second;
    const std::optional<ObjectId> object = symbols_.description().objects.find(name);
    if (!object || !symbols_.is_character(*object)) throw pddl::InputError({}, std::string(name) + " is no character");
    return believers_[name] = *object;
  }

  const std::vector<Assignment>& facts(std::string_view literal) {
    if (const auto known = facts_.find(literal); known != facts_.end()) return known->second;
    constexpr std::string_view kDenial = "(not ";
    const bool is_denied = literal.starts_with(kDenial);
    const std::string_view text =
        is_denied ? literal.substr(kDenial.size(), literal.size() - kDenial.size() - 1) : literal;
    if (std::optional<Atom> atom = spelling_ != nullptr ? spelling_->fact(symbols_, text) : std::nullopt)
      return facts_[literal] = {{std::move(*atom), is_denied ? std::nullopt : kTrue}};
    const pddl::Formula fact = pddl::read_fact(symbols_.description(), text);
    Effects stated;
    add_stated(symbols_, is_denied ? pddl::negation(fact) : fact, stated);
    return facts_[literal] = std::move(stated.facts);
  }

  const Symbols& symbols_;
  const CanonicalText* spelling_;
  boost::unordered_flat_map<std::string_view, ObjectId> believers_;
  boost::unordered_flat_map<std::string_view, std::vector<Assignment>> facts_;
};

}  // namespace

std::optional<SharedBelief> SharedBelief::of(std::string_view text) {
  std::optional<SharedBelief> shared;
  std::uint32_t depth = 0;
  for (std::size_t start = 0; text.substr(start).starts_with(kBeliefOpening);) {
    start += kBeliefOpening.size();
    const std::size_t end = text.find(' ', start);
    if (end == std::string_view::npos || end == start || !text.substr(end).starts_with(" (")) break;
    if (text.size() - end <= ++depth + 2) break;
    shared = {text.substr(0, start), text.substr(start, end - start), text.substr(end), depth};
    start = end + 1;
  }
  return shared;
}

std::vector<std::string_view> SharedBelief::names() const {
  std::vector<std::string_view> all;
  for (std::size_t start = 0; start < believers.size(); start += all.back().size() + 1) {
    all.push_back(believers.substr(start, believers.find(kBetweenBelievers, start) - start));
  }
  return all;
}

std::string SharedBelief::text_for(std::string_view name) const {
  std::string text;
  text.reserve(before.size() + name.size() + after.size());
  text.append(before).append(name).append(after);
  return text;
}

std::vector<std::string> list_shared_beliefs(const Situation& situation) {
  SharedBeliefLister lister(*situation.symbols);
  lister.add(situation.state, std::string(kBeliefOpening), 1);
  return std::move(lister.texts);
}

std::vector<std::string> shared_texts(const Symbols& symbols, std::span<const Belief> beliefs) {
  std::map<std::tuple<Believers, Atom, Content>, std::string> sharers;
  for (const auto& [believers, mistake] : beliefs) {
    std::string& names = sharers[{{believers.begin(), believers.end() - 1}, mistake.atom, mistake.content}];
    names.append(names.empty() ? 0 : 1, kBetweenBelievers).append(symbols.text(believers.back()));
  }
  std::vector<std::string> texts;
  for (const auto& [key, names] : sharers) {
    const auto& [outer, atom, content] = key;
    std::string& text = texts.emplace_back();
    for (const ObjectId believer : outer) text.append(kBeliefOpening).append(symbols.text(believer)) += ' ';
    text.append(kBeliefOpening).append(names).append(" ").append(belief_text(symbols, {{}, {atom, content}}));
    text.append(outer.size() + 1, ')');
  }
  return texts;
}

std::vector<Belief> read_shared_beliefs(const Symbols& symbols, std::span<const std::string> texts,
                                        const CanonicalText* spelling) {
  SharedBeliefReader reader(symbols, spelling);
  reader.beliefs.reserve(std::transform_reduce(
      texts.begin(), texts.end(), texts.size(), std::plus(),
      [](const auto& text) { return static_cast<std::size_t>(std::ranges::count(text, kBetweenBelievers)); }));
  for (const std::string& text : texts) {
    const std::optional<SharedBelief> shared = SharedBelief::of(text);
    if (!shared) throw pddl::InputError({}, text + " is not a belief");
    reader.add(*shared);
  }
  return std::move(reader.beliefs);
}

}  // namespace agley::world
