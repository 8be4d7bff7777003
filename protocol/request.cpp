#include "protocol/request.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <vector>

#include "planner/pddl/description.hpp"
#include "planner/text/language.hpp"
#include "protocol/json/message.hpp"
#include "protocol/json/text.hpp"
#include "protocol/requests/handler.hpp"

namespace agley::protocol {
namespace {

std::string read_session_id(const Field& field) { return pddl::lower_case(read_storable_name(field, kMaxIdBytes)); }

std::string read_language(const Field& field) {
  if (!field.is_present()) return {};
  const std::optional<std::string> tag = text::canonical_tag(field.text(text::kLongestLanguageTag));
  if (!tag) field.refuse(R"(must be a language tag, such as "de" or "pt-BR")");
  return *tag;
}

const RequestType& read_type(const Field& field, std::string_view route) {
  const std::string stated = field.text();
  const std::string_view wanted = route.empty() ? stated : route;
  if (wanted.empty()) field.refuse("is required");
  for (const RequestType& type : Registration<RequestType>::all()) {
    if (type.name != wanted) continue;
    if (!stated.empty() && stated != wanted) field.refuse(fmt::format("must match the route, which is /v1/{}", wanted));
    return type;
  }
  throw Error(ErrorCode::BadRequest, "/type", unknown_name("request type", wanted, request_types()));
}

void read_budget(const Field& field, const Ceiling& ceiling, Request& request) {
  request.nodes = ceiling.default_nodes();
  request.ms = ceiling.default_ms();
  field.object([&](Fields& budget) {
    request.nodes = budget.optional("nodes").whole(1, ceiling.nodes).value_or(request.nodes);
    request.ms = budget.optional("ms").whole(1, ceiling.ms).value_or(request.ms);
  });
}

void read_request_fields(Fields& fields, const Ceiling& ceiling, std::string_view route, Request& request) {
  request.id = fields.optional("id").text(kMaxIdBytes);
  const RequestType& type = read_type(fields.optional("type"), route);
  request.type = type.name;
  request.needs = type.needs;
  if (type.name == "hello") request.token = fields.optional("token").text();
  if (type.name == "watch") request.outlasts = fields.optional("after").text(kMaxIdBytes);
  request.instant = type.subject == Subject::Server || type.subject == Subject::OtherRequest;
  request.nodes = ceiling.nodes;
  request.ms = ceiling.ms;
  if (type.subject == Subject::Session) request.session = read_session_id(fields.required("session"));
  if (type.subject == Subject::World) {
    request.session = read_session_id(fields.optional("session"));
    request.world = (request.session.empty() ? fields.required("world") : fields.optional("world")).text();
  }
  if (type.subject == Subject::World || type.subject == Subject::Session)
    request.language = read_language(fields.optional("language"));
  if (type.budgeted != Budgeted::Nothing) read_budget(fields.optional("budget"), ceiling, request);
  request.search_ms = request.ms;
  if (type.budgeted == Budgeted::LiveSearch) request.ms = ceiling.ms;
  if (type.subject == Subject::OtherRequest) {
    request.cancels = fields.required("request").text(kMaxIdBytes);
  } else {
    request.handler = type.read(fields);
  }
}

}  // namespace

std::string read_storable_name(const Field& field, std::size_t limit) {
  std::string name = field.text(limit);
  if (std::ranges::any_of(name, [](unsigned char byte) { return byte < ' '; })) {
    field.refuse("must not have a line end or another control character");
  }
  return name;
}

std::span<const std::string> request_types() {
  static const std::vector<std::string> names = [] {
    std::vector<std::string> all;
    all.reserve(Registration<RequestType>::all().size());
    for (const RequestType& type : Registration<RequestType>::all()) all.emplace_back(type.name);
    return all;
  }();
  return names;
}

std::variant<Request, Rejection> read_request(std::string_view message, const Ceiling& ceiling,
                                              std::string_view route) {
  Request request;
  bool parsed = false;
  try {
    read_message(message, [&](const Field& root) {
      parsed = true;
      root.object([&](Fields& fields) { read_request_fields(fields, ceiling, route, request); });
    });
  } catch (const Error& error) {
    return Rejection{parsed ? request.id : salvage_id(message), request.type, error};
  }
  return request;
}

}  // namespace agley::protocol
