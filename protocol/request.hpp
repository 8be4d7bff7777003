// From a message's bytes to a typed request. Reading checks the form of every field and needs no world, so it is
// cheap enough for the thread that owns the connection.
#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <variant>

#include "protocol/error.hpp"
#include "protocol/limits.hpp"

namespace agley::protocol {

class Handler;

// Each may do all that those before it may. A stranger has shown no token that the server knows.
enum class Role : std::uint8_t { Stranger, Player, Designer };

struct Request {
  std::string id;              // empty if it has none
  std::string_view type;       // one of `request_types()`, so it lives for ever and is safe as a metric's label
  std::string world;           // as the client wrote it, or empty
  std::string session;         // its id, or empty
  std::string language;        // a canonical tag, or empty
  std::string cancels;         // not empty only for `cancel`, which the server carries out itself: the id to end
  bool instant = false;        // it neither searches nor reads files, so it needs no worker
  std::int64_t nodes = 0;      // its budget, or the ceiling if its type takes none
  std::int64_t ms = 0;         // once these have passed since its arrival, it is not worth starting
  std::int64_t search_ms = 0;  // how many of them the search for live mode may take
  std::shared_ptr<const Handler> handler;
  std::string token;           // only a `hello` has one
  Role needs = Role::Player;   // the least that may ask for its type
  Role role = Role::Designer;  // of whoever asks; the server sets it, and compares the two
  std::string outlasts;        // not empty only for a `watch`, which the server holds back while this is the revision
};

// A message that is no valid request. It keeps whatever could be read.
struct Rejection {
  std::string id;
  std::string_view type;  // one of `request_types()`, or empty
  Error error;
};

// In alphabetical order.
std::span<const std::string> request_types();

// `route` is the TYPE of `POST /v1/TYPE`. With it, the message may leave out `type`, or be empty altogether.
// Skips a byte-order mark and the white space around the object.
std::variant<Request, Rejection> read_request(std::string_view message, const Ceiling& ceiling,
                                              std::string_view route = {});

}  // namespace agley::protocol
