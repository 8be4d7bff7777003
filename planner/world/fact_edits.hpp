// What the lists of a request's `state` come to, each atom once. A later list overrules an earlier one.
#pragma once

#include <boost/unordered/unordered_flat_map.hpp>
#include <map>
#include <string>
#include <vector>

#include "planner/world/belief.hpp"
#include "planner/world/situation.hpp"

namespace agley::world {

// Facts by their text, so that most need no parsing.
using KnownFacts = boost::unordered_flat_map<std::string, Assignment>;

// Every function that takes texts throws Refusal, pointing into `/state`.
class FactEdits {
 public:
  // `beliefs` are listed as for build_minds, and the situation's own minds are ignored.
  FactEdits(const Situation& from, std::span<const Belief> beliefs, const KnownFacts& known);

  void replace_all(const std::vector<std::string>& texts);

  // Within one list a function may be given only one value.
  void set_all(const std::vector<std::string>& texts, std::string_view field, bool truth);

  // After `set_all` has made these facts true. Two of them that are exclusive with each other are refused.
  void drop_rivals(const std::vector<std::string>& texts);

  std::vector<Assignment> take_changes();
  std::vector<Belief> beliefs() const;

 private:
  Effects read(const std::string& text) const;
  Content content_of(const Atom& atom) const;
  bool is_in_this_list(const Atom& atom) const;
  std::vector<Atom> true_facts_like(const Atom& pattern, const Atom& apart_from) const;
  std::vector<Atom> true_rivals_of(const Atom& fact) const;
  void add_fact(Assignment fact);
  void remove_fact(Assignment fact);
  void set(Assignment edit);
  void add_belief(const Belief& belief);
  void remove_belief(const Belief& belief);
  void keep_mistakes_about(const Atom& fact);
  void drop_believed_rivals(const Belief& belief);

  const Situation& from_;
  const KnownFacts& known_;
  TupleIndex atoms_;
  std::vector<Assignment> edits_;
  std::vector<std::size_t> set_by_;  // which list
  std::size_t lists_ = 0;
  std::map<std::pair<Believers, Atom>, Content> beliefs_;
};

}  // namespace agley::world
