#include "server/cli/chart.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <boost/property_tree/detail/xml_parser_utils.hpp>
#include <cmath>
#include <limits>

namespace agley::cli {
namespace {

// Okabe and Ito's, which people who are colour-blind can tell apart.
constexpr std::array kChartColours{"#0072b2", "#e69f00", "#009e73", "#cc79a7", "#56b4e9", "#d55e00", "#f0e442", "#000"};

class Canvas {
 public:
  Canvas(const Chart& chart, bool from_zero) : chart_(chart) {
    fit_scale(from_zero);
    svg_ = fmt::format(R"(<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {0} {1}" width="{0}" height="{1}" )"
                       R"(font-family="sans-serif" font-size="12" text-anchor="middle" role="img">)"
                       "\n<title>{2}</title>\n"
                       R"(<rect width="{0}" height="{1}" fill="#fff"/>)"
                       "\n",
                       kWidth, kHeight, escaped(chart.title));
    write(kWidth / 2, 24, chart.title, R"( font-size="16")");
    write((kLeft + kRight) / 2, kHeight - 12, chart.x_title);
    write(-(kTop + kBottom) / 2, 18, chart.y_title, R"*( transform="rotate(-90)")*");
    draw_axes();
    draw_legend();
  }

  double slot() const { return (kRight - kLeft) / static_cast<double>(std::max<std::size_t>(chart_.labels.size(), 1)); }
  double x(std::size_t label) const { return kLeft + slot() * (static_cast<double>(label) + 0.5); }
  double y(double value) const { return kBottom - (kBottom - kTop) * (value - low_) / (high_ - low_); }
  static const char* colour(std::size_t series) { return kChartColours.at(series % kChartColours.size()); }

  void box(double left, double top, double width, double height, std::string_view fill) {
    add(fmt::format(R"(<rect x="{:.1f}" y="{:.1f}" width="{:.1f}" height="{:.1f}" fill="{}"/>)", left, top, width,
                    height, fill));
  }
  void add(std::string_view element) { svg_.append(element).append("\n"); }
  std::string finish() const { return svg_ + "</svg>\n"; }

 private:
  static constexpr double kWidth = 820;
  static constexpr double kHeight = 400;
  static constexpr double kLeft = 64;
  static constexpr double kRight = kWidth - 16;
  static constexpr double kTop = 68;
  static constexpr double kBottom = kHeight - 52;
  static constexpr double kLetterWidth = 6;

  static std::string escaped(const std::string& text) {
    return boost::property_tree::xml_parser::encode_char_entities(text);
  }

  // To about five steps of 1, 2 or 5 times a power of ten.
  void fit_scale(bool from_zero) {
    low_ = from_zero ? 0 : std::numeric_limits<double>::infinity();
    high_ = -low_;
    for (const Chart::Series& series : chart_.series) {
      for (const double value : series.values) {
        low_ = std::min(low_, value);
        high_ = std::max(high_, value);
      }
    }
    if (low_ > high_) low_ = 0;
    if (low_ >= high_) high_ = low_ + 1;
    const double rough = (high_ - low_) / 6;
    step_ = std::pow(10, std::floor(std::log10(rough)));
    for (const double factor : {2.0, 2.5, 2.0}) step_ *= step_ < rough ? factor : 1;
    low_ = step_ * std::floor(low_ / step_);
    high_ = step_ * std::ceil(high_ / step_);
  }

  void draw_axes() {
    for (long tick = std::lround(low_ / step_); tick <= std::lround(high_ / step_); ++tick) {
      const double value = static_cast<double>(tick) * step_;
      box(kLeft, y(value), kRight - kLeft, 1, "#ddd");
      write(kLeft - 6, y(value) + 4, fmt::format("{:g}", value), R"( text-anchor="end")");
    }
    std::size_t longest = 0;
    for (const std::string& label : chart_.labels) longest = std::max(longest, label.size());
    const auto stride = 1 + static_cast<std::size_t>(kLetterWidth * static_cast<double>(longest) / slot());
    for (std::size_t label = 0; label < chart_.labels.size(); label += stride)
      write(x(label), kBottom + 18, chart_.labels[label]);
  }

  void draw_legend() {
    double left = kLeft;
    for (std::size_t series = 0; series < chart_.series.size(); ++series) {
      const std::string& name = chart_.series[series].name;
      box(left, 40, 12, 12, colour(series));
      write(left + 17, 50, name, R"( text-anchor="start")");
      left += 40 + kLetterWidth * static_cast<double>(name.size());
    }
  }

  void write(double at_x, double at_y, const std::string& text, std::string_view attributes = {}) {
    if (!text.empty())
      add(fmt::format(R"(<text x="{:.1f}" y="{:.1f}"{}>{}</text>)", at_x, at_y, attributes, escaped(text)));
  }

  const Chart& chart_;
  double low_ = 0;
  double high_ = 0;
  double step_ = 0;
  std::string svg_;
};

}  // namespace

std::string bar_chart(const Chart& chart) {
  Canvas canvas(chart, true);
  const auto bars = static_cast<double>(chart.series.size());
  const double width = canvas.slot() / (bars + 1);
  for (std::size_t series = 0; series < chart.series.size(); ++series) {
    const std::vector<double>& values = chart.series[series].values;
    for (std::size_t label = 0; label < values.size(); ++label) {
      const double left = canvas.x(label) + width * (static_cast<double>(series) - bars / 2);
      const double height = std::abs(canvas.y(values[label]) - canvas.y(0));
      canvas.box(left, canvas.y(std::max(values[label], 0.0)), width, height, Canvas::colour(series));
    }
  }
  return canvas.finish();
}

std::string line_chart(const Chart& chart) {
  Canvas canvas(chart, false);
  for (std::size_t series = 0; series < chart.series.size(); ++series) {
    const std::vector<double>& values = chart.series[series].values;
    std::string points;
    for (std::size_t label = 0; label < values.size(); ++label) {
      points += fmt::format("{}{:.1f},{:.1f}", label == 0 ? "" : " ", canvas.x(label), canvas.y(values[label]));
    }
    canvas.add(
        fmt::format(R"(<polyline points="{}" fill="none" stroke="{}" stroke-width="2.5" stroke-linecap="round"/>)",
                    points, Canvas::colour(series)));
  }
  return canvas.finish();
}

}  // namespace agley::cli
