// Strict reading of a parsed message. A Field knows its own place, so every complaint is an Error with a JSON pointer.
// A field that is missing, null or "" is absent: it reads as nothing, and as an empty text, list or object.
#pragma once

#include <boost/container/small_vector.hpp>
#include <boost/json/fwd.hpp>
#include <cstdint>
#include <functional>
#include <initializer_list>
#include <limits>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "protocol/error.hpp"

namespace agley::protocol {

class Fields;

// Refers to its parent, so it must not outlive the callback that it was got in.
class Field {
 public:
  explicit Field(const boost::json::value& message) : value_(&message) {}

  bool is_present() const { return value_ != nullptr; }
  bool is_list() const;
  bool is_text() const;
  bool is_boolean() const;

  // For a complaint that can be made only later.
  std::string pointer() const;

  std::string text(std::size_t limit = SIZE_MAX) const;  // past `limit` bytes, it is `too_large`
  std::vector<std::string> texts() const;
  std::optional<bool> boolean() const;
  std::optional<double> number(double least, double most) const;

  // Takes `5000.0` too. A number past `limit` is `too_large`.
  std::optional<std::int64_t> whole(std::int64_t least = std::numeric_limits<std::int64_t>::min(),
                                    std::int64_t limit = std::numeric_limits<std::int64_t>::max()) const;

  // The text's index among the options.
  std::optional<std::size_t> choice(std::span<const std::string> options) const;

  void list(const std::function<void(const Field& item)>& read) const;

  // An object whose keys are the client's own.
  void map(const std::function<void(std::string_view key, const Field& value)>& read) const;

  // Afterwards, refuses any field that `read` did not ask for, and then any required one that was absent.
  void object(const std::function<void(Fields&)>& read) const;

  // `complaint` completes a sentence about this field: "must be ...".
  [[noreturn]] void refuse(std::string_view complaint, ErrorCode code = ErrorCode::BadRequest) const;

 private:
  friend class Fields;

  Field(const boost::json::value* value, const Field& parent, std::string_view key);
  Field(const boost::json::value& value, const Field& parent, std::size_t index)
      : value_(&value), parent_(&parent), index_(index) {}

  std::string title() const;
  [[noreturn]] void expected(std::string_view kind) const;

  const boost::json::value* value_;
  const Field* parent_ = nullptr;
  std::string_view key_;
  std::optional<std::size_t> index_;
};

class Fields {
 public:
  // Names are constants.
  Field optional(std::string_view name);

  // An absent one is reported last, because the likeliest cause is a misspelt name, which is the better message.
  Field required(std::string_view name);

  // The other fields as one text, which is the same whatever their order, letter case, spacing or way with numbers.
  // Stores keep its digest, so it must not change between releases.
  std::string canonical(std::initializer_list<std::string_view> ignored) const;

 private:
  friend class Field;

  explicit Fields(const Field& object) : object_(object) {}

  void finish() const;

  const Field& object_;
  boost::container::small_vector<std::string_view, 16> asked_;
  std::string_view missing_;
};

}  // namespace agley::protocol
