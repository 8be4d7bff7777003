// Small charts, each a whole SVG document.
#pragma once

#include <string>
#include <vector>

namespace agley::cli {

struct Chart {
  struct Series {
    std::string name;
    std::vector<double> values;  // one for each label
  };

  std::string title;
  std::string x_title;
  std::string y_title;
  std::vector<std::string> labels;  // evenly spaced along the bottom; of very many, only some are written
  std::vector<Series> series;       // the colours repeat after eight
};

// For each label a bar of each series, rising or falling from zero.
std::string bar_chart(const Chart& chart);

// For each series a line. The scale fits the values, and need not reach zero.
std::string line_chart(const Chart& chart);

}  // namespace agley::cli
