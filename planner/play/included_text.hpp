// The text that comes with included rules: the library's own, and night.text.json beside a night.pddl.
#pragma once

#include <deque>
#include <memory>
#include <vector>

#include "planner/json/value.hpp"
#include "planner/pddl/description.hpp"

namespace agley::play {

class IncludedText {
 public:
  IncludedText(const pddl::Description& description, pddl::Diagnostics& found);

  // Each file's entries override those of the files before it, and text.json comes last.
  std::vector<json::Value> before(const json::Value& text_json) const;

  const std::vector<std::shared_ptr<const pddl::Source>>& sources() const { return sources_; }

 private:
  std::vector<std::shared_ptr<const pddl::Source>> sources_;
  std::deque<json::File> files_;
};

}  // namespace agley::play
