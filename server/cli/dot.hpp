// What the commands that write Graphviz have in common.
#pragma once

#include <algorithm>
#include <array>
#include <string>
#include <string_view>

namespace agley::cli {

struct Tint {
  std::string_view line;
  std::string_view fill;
};

// Red is kept for conflicts.
inline constexpr std::array<Tint, 8> kTints{{{"#1f5fa8", "#e6f0fa"},
                                             {"#1e7a4c", "#e5f4ec"},
                                             {"#9a6200", "#fdf3dc"},
                                             {"#6f42a8", "#f0e9f9"},
                                             {"#0f7480", "#e0f4f6"},
                                             {"#a03a7c", "#fae9f4"},
                                             {"#5c6b14", "#f1f4dc"},
                                             {"#6b4f3a", "#f3ece6"}}};

inline constexpr std::string_view kDotStyle =
    R"(  graph [fontname="Helvetica", fontsize=12, nodesep=0.35, ranksep=0.3, pad=0.25, newrank=true];
  node [fontname="Helvetica", fontsize=12, shape=box, style="rounded,filled", fillcolor=white, color="#555555",
        margin="0.15,0.08"];
  edge [fontname="Helvetica", fontsize=9, color="#999999", fontcolor="#555555", arrowsize=0.7];
)";

// Wraps at spaces, and keeps the text from being read as Graphviz's escapes or entities.
inline std::string dot_string(std::string_view text, std::size_t width = 36) {
  std::string label = "\"";
  std::size_t column = 0;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const char byte = text[at];
    const std::size_t word_end = std::min(text.find_first_of(" \n", at + 1), text.size());
    if (byte == '\n' || (byte == ' ' && column + word_end - at > width)) {
      label += "\\n";
      column = 0;
      continue;
    }
    if (byte == '"' || byte == '\\') label += '\\';
    label += byte;
    if (byte == '&') label += "amp;";
    ++column;
  }
  return label + '"';
}

}  // namespace agley::cli
