// A type of request is a Handler, whose constructor reads and checks the request's fields, and an entry in a
// Registration<RequestType> in the same file. Describe it in protocol/schema/ and in the manual too.
#pragma once

#include <chrono>
#include <memory>
#include <stop_token>

#include "planner/registration.hpp"
#include "planner/world/deadline.hpp"
#include "protocol/enum_names.hpp"
#include "protocol/events/reply.hpp"
#include "protocol/service.hpp"

namespace agley::protocol {

struct Context {
  Catalog& catalog;
  const Ceiling& ceiling;
  const Request& request;
  std::chrono::steady_clock::time_point arrival;
  const std::stop_token& cancellation;
  Reply& reply;
  Summary& summary;
  const Sessions* sessions_or_null = nullptr;

  const Sessions& sessions() const;
  world::Deadline deadline() const { return {arrival + std::chrono::milliseconds(request.ms), cancellation}; }
  // The time now. Throws Error, `busy`, if the request's milliseconds ended while it waited.
  world::Clock::time_point start_work() const;
};

class Handler {
 public:
  virtual ~Handler() = default;

  // Sends every event up to and including `done`, or throws Error or Refusal.
  virtual void answer(const Context& context) const = 0;
};

using HandlerPointer = std::shared_ptr<const Handler>;

// Decides which of the common fields a request has. A `session` may take the place of a World's `world`.
enum class Subject : std::uint8_t { Server, OtherRequest, Store, World, Session };

// What a request's `budget` limits. With Nothing, it takes none.
enum class Budgeted : std::uint8_t { Nothing, Whole, LiveSearch };

struct RequestType {
  std::string_view name;
  Subject subject = Subject::Server;
  HandlerPointer (*read)(Fields&) =
      nullptr;  // `id`, `type`, `world`, `session`, `language` and `budget` have been read
  Budgeted budgeted = Budgeted::Nothing;
  Role needs = Role::Player;  // the designer, if it changes the server or reaches sessions without their ids
};

template <typename Kind, auto... Arguments>
HandlerPointer make_handler(Fields& fields) {
  return std::make_shared<Kind>(fields, Arguments...);
}

// A request with no fields of its own needs only a function.
template <void (*Answer)(const Context&)>
HandlerPointer without_fields(Fields& /*fields*/) {
  struct FunctionHandler final : Handler {
    void answer(const Context& context) const override { Answer(context); }
  };
  return std::make_shared<FunctionHandler>();
}

// A name that a store may be asked for. Not every database can hold a control character.
std::string read_storable_name(const Field& field, std::size_t limit);

}  // namespace agley::protocol
