#include "tests/oracle/tale.hpp"

#include <sstream>

namespace agley::oracle {

std::string to_string(const Tale& tale) {
  std::ostringstream out;
  if (tale.unopposed) out << "  unopposed\n";
  for (std::size_t index = 0; index < tale.steps.size(); ++index) {
    out << "  " << index << ' ' << tale.steps[index].action;
    for (const Tale::Reason& reason : tale.steps[index].reasons) {
      out << ", " << reason.character << " wants " << reason.goal;
      for (const std::string& mistake : reason.mistaken.value_or(std::vector<std::string>{})) {
        out << " thinking " << mistake;
      }
    }
    out << '\n';
  }
  for (const Tale::Intended& world : tale.intended) {
    out << "  intended after " << world.after;
    for (const std::string& believer : world.believers) out << " by " << believer;
    out << ':';
    for (const std::string& step : world.steps) out << ' ' << step;
    out << '\n';
  }
  for (const Tale::Conflict& conflict : tale.conflicts.value_or(std::vector<Tale::Conflict>{})) {
    out << "  step " << conflict.step << " takes " << conflict.fact << " from " << conflict.thwarted << "'s "
        << conflict.blocked << '\n';
  }
  return out.str();
}

}  // namespace agley::oracle
