#include "planner/world/fact_edits.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <iterator>

#include "planner/world/belief_list.hpp"
#include "planner/world/refusal.hpp"

namespace agley::world {
namespace {

bool is_like(const Atom& pattern, const Atom& atom) {
  return pattern.head == atom.head && fits(view(pattern.arguments), view(atom.arguments));
}

void require_kept(std::span<const Belief> beliefs, std::uint32_t depth) {
  if (std::ranges::any_of(beliefs, [&](const Belief& belief) { return belief.believers.size() > depth; }))
    throw pddl::InputError({}, fmt::format("this belief is deeper than the world's belief_depth of {}", depth));
}

}  // namespace

FactEdits::FactEdits(const Situation& from, std::span<const Belief> beliefs, const KnownFacts& known)
    : from_(from), known_(known) {
  for (const Belief& belief : beliefs) add_belief(belief);
}

void FactEdits::replace_all(const std::vector<std::string>& texts) {
  beliefs_.clear();
  set_all(texts, "facts", true);
  for (Assignment& old : from_.state.all()) {
    if (!atoms_.contains(old.atom.head, view(old.atom.arguments))) set({std::move(old.atom), std::nullopt});
  }
}

void FactEdits::set_all(const std::vector<std::string>& texts, std::string_view field, bool truth) {
  ++lists_;
  for (std::size_t index = 0; index < texts.size(); ++index) {
    read_or_refuse(
        Refusal::Code::BadRequest, [&] { return fmt::format("/state/{}/{}", field, index); },
        [&] {
          Effects said = read(texts[index]);
          for (Assignment& fact : said.facts) truth ? add_fact(std::move(fact)) : remove_fact(std::move(fact));
          require_kept(said.beliefs, from_.description().belief_depth);
          for (const Belief& belief : said.beliefs) truth ? add_belief(belief) : remove_belief(belief);
        });
  }
}

void FactEdits::add_fact(Assignment fact) {
  const Symbols& symbols = *from_.symbols;
  const Content old = content_of(fact.atom);
  if (is_function(fact.atom.head) && is_in_this_list(fact.atom) && old && old != fact.content)
    throw pddl::InputError({}, fmt::format("{} was given the value {} already", symbols.text(fact.atom), *old));
  if (fact.content && symbols.is_functional(fact.atom.head)) {
    for (Atom& other : true_facts_like(any_value(fact.atom), fact.atom)) {
      if (is_in_this_list(other)) throw pddl::InputError({}, fmt::format("{} was given already", symbols.text(other)));
      set({std::move(other), std::nullopt});
    }
  }
  set(std::move(fact));
}

void FactEdits::remove_fact(Assignment fact) {
  if (fact.content && content_of(fact.atom) == fact.content) set({std::move(fact.atom), std::nullopt});
}

void FactEdits::drop_rivals(const std::vector<std::string>& texts) {
  for (std::size_t index = 0; index < texts.size(); ++index) {
    const Effects said = read(texts[index]);
    for (const auto& [fact, content] : said.facts) {
      if (!content) continue;
      for (Atom& rival : true_rivals_of(fact)) {
        if (is_in_this_list(rival)) {
          throw Refusal(Refusal::Code::BadRequest, fmt::format("/state/set/{}", index),
                        fmt::format("{} and {} cannot both be true", texts[index], from_.symbols->text(rival)));
        }
        set({std::move(rival), std::nullopt});
      }
      keep_mistakes_about(fact);
    }
    for (const Belief& belief : said.beliefs) drop_believed_rivals(belief);
  }
}

std::vector<Assignment> FactEdits::take_changes() {
  std::erase_if(edits_, [&](const Assignment& edit) { return from_.state.get(edit.atom) == edit.content; });
  return std::move(edits_);
}

std::vector<Belief> FactEdits::beliefs() const {
  std::vector<Belief> listed;
  listed.reserve(beliefs_.size());
  for (const auto& [key, content] : beliefs_) listed.push_back({key.first, {key.second, content}});
  return listed;
}

Effects FactEdits::read(const std::string& text) const {
  const auto known = known_.find(text);
  if (known != known_.end() && !from_.symbols->mentions_removed(view(known->second.atom.arguments)))
    return {{known->second}};
  Effects said;
  add_stated(*from_.symbols, pddl::read_fact(from_.description(), text), said);
  return said;
}

Content FactEdits::content_of(const Atom& atom) const {
  const TupleId edited = atoms_.find(atom.head, view(atom.arguments));
  return edited == kNoTuple ? from_.state.get(atom) : edits_[edited].content;
}

bool FactEdits::is_in_this_list(const Atom& atom) const {
  const TupleId edited = atoms_.find(atom.head, view(atom.arguments));
  return edited != kNoTuple && set_by_[edited] == lists_;
}

std::vector<Atom> FactEdits::true_facts_like(const Atom& pattern, const Atom& apart_from) const {
  std::vector<Atom> facts = from_.state.matching(pattern.head, view(pattern.arguments));
  const TupleIndex::Candidates among = atoms_.candidates(pattern.head, view(pattern.arguments));
  for (TupleId edited = among.first; edited != kNoTuple; edited = atoms_.next(edited, among)) {
    if (fits(view(pattern.arguments), atoms_.arguments(edited)) && !from_.state.get(edits_[edited].atom))
      facts.push_back(edits_[edited].atom);
  }
  std::erase_if(facts, [&](const Atom& fact) { return fact == apart_from || !content_of(fact); });
  return facts;
}

std::vector<Atom> FactEdits::true_rivals_of(const Atom& fact) const {
  std::vector<Atom> rivals;
  for (const Atom& pattern : from_.symbols->exclusive_with(fact))
    std::ranges::move(true_facts_like(pattern, fact), std::back_inserter(rivals));
  std::ranges::sort(rivals, std::less<>());
  rivals.erase(std::ranges::unique(rivals).begin(), rivals.end());
  return rivals;
}

void FactEdits::set(Assignment edit) {
  if (from_.symbols->is_derived(edit.atom.head)) return;  // settling computes it
  const auto [atom, is_new] = atoms_.insert(edit.atom.head, view(edit.atom.arguments));
  if (is_new) {
    edits_.emplace_back();
    set_by_.emplace_back();
  }
  edits_[atom] = std::move(edit);
  set_by_[atom] = lists_;
}

void FactEdits::add_belief(const Belief& belief) {
  const auto& [atom, content] = belief.assignment;
  if (content && from_.symbols->is_functional(atom.head)) {
    const Atom values = any_value(atom);
    Atom least = atom;
    least.arguments.back() = 0;
    auto other = beliefs_.lower_bound({belief.believers, least});
    for (; other != beliefs_.end() && other->first.first == belief.believers && is_like(values, other->first.second);
         ++other)
      other->second.reset();
  }
  beliefs_[{belief.believers, atom}] = content;
}

// One that is listed goes back to the default. One that is the default is denied.
void FactEdits::remove_belief(const Belief& belief) {
  const auto& [atom, content] = belief.assignment;
  const auto listed = beliefs_.find({belief.believers, atom});
  if (listed == beliefs_.end() && !is_function(atom.head)) {
    beliefs_[{belief.believers, atom}] = content ? std::nullopt : kTrue;
  } else if (listed != beliefs_.end() && listed->second == content) {
    beliefs_.erase(listed);
  }
}

// Whoever thought that the hero was at the mill does not now think that he is at the inn as well.
void FactEdits::keep_mistakes_about(const Atom& fact) {
  for (const Atom& pattern : from_.symbols->exclusive_with(fact)) {
    for (const auto& [key, content] : beliefs_) {
      if (content && key.second != fact && is_like(pattern, key.second)) beliefs_.try_emplace({key.first, fact});
    }
  }
}

void FactEdits::drop_believed_rivals(const Belief& belief) {
  const auto& [fact, truth] = belief.assignment;
  if (!truth) return;
  std::vector<Atom> rivals = true_rivals_of(fact);
  for (const Atom& pattern : from_.symbols->exclusive_with(fact)) {
    for (const auto& [key, content] : beliefs_) {
      if (content && key.second != fact && is_like(pattern, key.second)) rivals.push_back(key.second);
    }
  }
  for (const Atom& rival : rivals) beliefs_[{belief.believers, rival}].reset();
}

}  // namespace agley::world
