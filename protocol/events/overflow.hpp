// Events over kMaxEventBytes. They are rare, so an event is written whole and only then cut up, and nothing that
// writes a list needs to know. Lines here are compact JSON objects that end in a line feed.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace agley::protocol {

// The event with as much of its lists as fits, and then the rest of them in `more` events. Each of those is the
// object `heading` with `field` and `items` added. An item is never cut, however large.
std::vector<std::string> split_event(std::string_view line, std::string_view heading);

// For a last event, which nothing may follow: it loses the items that do not fit, and gains `"truncated": true`.
std::string truncate_event(std::string_view line);

}  // namespace agley::protocol
