#include "protocol/json/field.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <boost/json/value.hpp>
#include <cmath>

#include "protocol/json/text.hpp"

namespace agley::protocol {
namespace {

constexpr std::size_t kLongestKeyShown = 256;

bool means_absent(const boost::json::value& value) {
  return value.is_null() || (value.is_string() && value.get_string().empty());
}

std::string_view kind_of(const boost::json::value& value) {
  if (value.is_object()) return "an object";
  if (value.is_array()) return "a list";
  if (value.is_string()) return "a string";
  if (value.is_number()) return "a number";
  return value.is_bool() ? "a boolean" : "null";
}

}  // namespace

Field::Field(const boost::json::value* value, const Field& parent, std::string_view key)
    : value_(value == nullptr || means_absent(*value) ? nullptr : value), parent_(&parent), key_(key) {}

std::string Field::pointer() const {
  if (parent_ == nullptr) return "";
  std::string path = parent_->pointer() + '/';
  if (index_) return path + std::to_string(*index_);
  for (const char byte : abridge(key_, kLongestKeyShown)) {
    if (byte == '~' || byte == '/') {
      path += byte == '~' ? "~0" : "~1";
    } else {
      path += byte;
    }
  }
  return path;
}

std::string Field::title() const {
  if (parent_ == nullptr) return "a request";
  if (index_) return fmt::format("item {} of {}", *index_, parent_->title());
  return fmt::format("\"{}\"", abridge(key_, kLongestKeyShown));
}

void Field::refuse(std::string_view complaint, ErrorCode code) const {
  throw Error(code, pointer(), fmt::format("{} {}", title(), complaint));
}

void Field::expected(std::string_view kind) const { refuse(fmt::format("must be {}, not {}", kind, kind_of(*value_))); }

bool Field::is_list() const { return is_present() && value_->is_array(); }

bool Field::is_text() const { return is_present() && value_->is_string(); }

bool Field::is_boolean() const { return is_present() && value_->is_bool(); }

std::string Field::text(std::size_t limit) const {
  if (!is_present()) return "";
  if (!value_->is_string()) expected("a string");
  if (value_->get_string().size() > limit) refuse(fmt::format("may be at most {} bytes", limit), ErrorCode::TooLarge);
  return {value_->get_string().data(), value_->get_string().size()};
}

std::vector<std::string> Field::texts() const {
  std::vector<std::string> items;
  if (is_present() && value_->is_array()) items.reserve(value_->get_array().size());
  list([&](const Field& item) { items.push_back(item.text()); });
  return items;
}

std::optional<bool> Field::boolean() const {
  if (!is_present()) return std::nullopt;
  if (!value_->is_bool()) expected("true or false");
  return value_->get_bool();
}

std::optional<double> Field::number(double least, double most) const {
  if (!is_present()) return std::nullopt;
  if (!value_->is_number()) expected("a number");
  const auto given = value_->to_number<double>();
  if (given >= least && given <= most) return given;
  refuse(fmt::format("must be from {} to {}", least, most));
}

std::optional<std::int64_t> Field::whole(std::int64_t least, std::int64_t limit) const {
  if (!is_present()) return std::nullopt;
  if (!value_->is_number()) expected("a whole number");
  const auto near = value_->to_number<double>();
  if (std::trunc(near) != near) refuse(fmt::format("must be a whole number, not {}", near));

  const bool fits = value_->is_int64() || std::abs(near) < 0x1p63;
  if (fits) {
    const std::int64_t exact = value_->is_int64() ? value_->get_int64() : static_cast<std::int64_t>(near);
    if (exact >= least && exact <= limit) return exact;
  }
  if (near <= static_cast<double>(least)) refuse(fmt::format("must be at least {}", least));
  refuse(fmt::format("may be at most {}", limit), ErrorCode::TooLarge);
}

std::optional<std::size_t> Field::choice(std::span<const std::string> options) const {
  if (!is_present()) return std::nullopt;
  const std::string chosen = text();
  const auto found = std::ranges::find(options, chosen);
  if (found == options.end()) throw Error(ErrorCode::BadRequest, pointer(), unknown_name("value", chosen, options));
  return static_cast<std::size_t>(found - options.begin());
}

void Field::list(const std::function<void(const Field&)>& read) const {
  if (!is_present()) return;
  if (!value_->is_array()) expected("a list");
  std::size_t index = 0;
  for (const boost::json::value& item : value_->get_array()) read(Field(item, *this, index++));
}

void Field::map(const std::function<void(std::string_view, const Field&)>& read) const {
  if (!is_present()) return;
  if (!value_->is_object()) expected("an object");
  for (const auto& member : value_->get_object()) read(member.key(), Field(&member.value(), *this, member.key()));
}

void Field::object(const std::function<void(Fields&)>& read) const {
  if (!is_present()) return;
  if (!value_->is_object()) expected("an object");
  Fields fields(*this);
  read(fields);
  fields.finish();
}

Field Fields::optional(std::string_view name) {
  if (std::ranges::count(asked_, name) == 0) asked_.push_back(name);
  return {object_.value_->get_object().if_contains(name), object_, name};
}

Field Fields::required(std::string_view name) {
  const Field field = optional(name);
  if (!field.is_present() && missing_.empty()) missing_ = name;
  return field;
}

void Fields::finish() const {
  // The other keys of a world's story settings may be given in a request, so a client may well try these.
  static constexpr std::array<std::string_view, 3> kWorldsOwnKeys{"knowledge", "belief_depth", "listed_depth"};
  object_.map([this](std::string_view key, const Field& field) {
    if (!field.is_present() || std::ranges::find(asked_, key) != asked_.end()) return;
    if (std::ranges::find(kWorldsOwnKeys, key) != kWorldsOwnKeys.end()) {
      field.refuse("belongs to the world, so no request can change it: set it under \"believability\" in world.json");
    }
    if (key == "believability")
      field.refuse("belongs to world.json; a request can change only \"no_detours\", as a field");
    const std::vector<std::string> known(asked_.begin(), asked_.end());
    throw Error(ErrorCode::BadRequest, field.pointer(), unknown_name("field", key, known));
  });
  if (!missing_.empty()) Field(nullptr, object_, missing_).refuse("is required");
}

}  // namespace agley::protocol
