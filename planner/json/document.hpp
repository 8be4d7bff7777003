// A parsed file, with the place where each part was written. The parser keeps no places, so they are found by walking
// its tree and the text's tokens side by side. Read it through json::Value.
#pragma once

#include <boost/unordered/unordered_flat_map.hpp>
#include <deque>
#include <memory>
#include <span>

#include "planner/json/parser.hpp"
#include "planner/pddl/diagnostics.hpp"

namespace agley::json {

class Document {
 public:
  // Throws InputError for text that is not JSON or is past a limit. A repeated key, in any letter case, is only added
  // to `diagnostics`.
  Document(std::shared_ptr<const pddl::Source> source, pddl::Diagnostics& diagnostics);

  const boost::json::value& root() const { return root_; }
  const boost::json::value& key_of(const boost::json::value& member) const { return *key_of_.at(&member); }
  pddl::Place place_of(const boost::json::value& part) const { return {source_, offsets_.at(&part)}; }

  // Of some bytes of a string's value. Escapes make the source longer than that.
  pddl::Place place_inside(const boost::json::value& string, std::size_t byte, std::size_t length) const;

 private:
  using Tokens = std::span<const std::string_view>;

  std::uint32_t offset_inside(const boost::json::value& string, std::size_t byte) const;
  pddl::Place place_at(std::string_view token) const;
  void locate(boost::json::value* part, Tokens& rest, pddl::Diagnostics& repeats);
  void locate_members(boost::json::object* object, Tokens& rest, pddl::Diagnostics& repeats);

  std::shared_ptr<const pddl::Source> source_;
  boost::json::value root_;
  std::deque<boost::json::value> keys_;  // as strings of their own, so that they can have places
  boost::unordered_flat_map<const boost::json::value*, const boost::json::value*> key_of_;
  boost::unordered_flat_map<const boost::json::value*, std::uint32_t> offsets_;
};

}  // namespace agley::json
