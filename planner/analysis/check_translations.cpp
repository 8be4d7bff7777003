// Missing and stale translations, and wrong placeholders. They are found when the world loads, which only falls back.
#include <fmt/core.h>

#include <map>

#include "planner/analysis/check_context.hpp"
#include "planner/text/translation.hpp"

namespace agley::analysis {

// Each file has its own limit, so that one that has just been begun does not hide the others.
void check_translations(CheckContext& context) {
  std::map<std::pair<std::string_view, const pddl::Source*>, std::size_t> counts;
  for (text::TranslationFinding finding : context.loaded.narrator.languages().findings) {
    const std::size_t earlier = counts[{finding.code, finding.diagnostic.place.source.get()}]++;
    if (earlier > pddl::kMaxWarnings && finding.diagnostic.severity == pddl::Severity::Warning) continue;
    if (earlier == pddl::kMaxWarnings && finding.diagnostic.severity == pddl::Severity::Warning) {
      finding.diagnostic.message =
          fmt::format("more than {} warnings of this kind in this file; the rest are left out", pddl::kMaxWarnings);
    }
    context.under_other_codes.push_back({finding.code, std::move(finding.diagnostic)});
  }
}

}  // namespace agley::analysis
