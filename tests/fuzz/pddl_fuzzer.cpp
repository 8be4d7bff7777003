// The input is a domain, a problem and any number of strings for the other readers, with `|` between them.
// Whatever is refused must have a place and a printable message. Whatever is read must survive being shown and read
// again.
#include <algorithm>
#include <cstdlib>
#include <functional>

#include "planner/pddl/characters.hpp"
#include "planner/pddl/reader.hpp"

namespace agley::pddl {
namespace {

void require(bool holds) {
  if (!holds) std::abort();
}

void require_printable(std::string_view text) {
  while (!text.empty()) {
    const Character next = first_character(text);
    require(next.code != kNotUtf8 && (next.code == '\n' || !is_control(next.code)));
    text.remove_prefix(next.bytes);
  }
}

void check_diagnostics(const Diagnostics& diagnostics) {
  for (const Diagnostic& diagnostic : diagnostics) {
    require(diagnostic.place.source && diagnostic.place.offset <= diagnostic.place.source->text.size());
    require_printable(diagnostic.message);
    require_printable(render(diagnostic));
  }
}

bool accepts(const std::function<void()>& read) {
  try {
    read();
    return true;
  } catch (const InputError& error) {
    require(*error.what() != '\0');
    check_diagnostics(error.diagnostics());
    return false;
  }
}

void check_round_trip(const Description& world, const std::function<Formula(std::string_view)>& read,
                      std::string_view text) {
  std::string shown;
  if (accepts([&] { shown = world.show(read(text)); })) require(world.show(read(shown)) == shown);
}

std::shared_ptr<const Source> take_source(std::string_view& input) {
  const std::string_view text = input.substr(0, input.find('|'));
  input.remove_prefix(std::min(text.size() + 1, input.size()));
  return std::make_shared<Source>(Source{"input", std::string(text)});
}

void check_fragment(Description& world, const std::shared_ptr<const Source>& source) {
  const std::string_view text = source->text;
  check_round_trip(world, [&](std::string_view fact) { return read_fact(world, fact); }, text);
  check_round_trip(world, [&](std::string_view condition) { return read_condition(world, condition); }, text);
  check_round_trip(world, [&](std::string_view effect) { return read_effect(world, effect); }, text);
  accepts([&] { require_printable(world.show(read_pattern(world, text))); });
  accepts([&] { read_call(world, text); });
  accepts([&] { read_plan(world, source); });
  accepts([&] { declare_object(world, text, "object"); });
}

void check_input(std::string_view input) {
  const auto domain = take_source(input);
  const auto problem = take_source(input);
  Description world;
  Diagnostics warnings;
  if (!accepts([&] { world = read_description(domain, problem, warnings); })) return;
  check_diagnostics(warnings);
  for (const Schema& action : world.actions) {
    require_printable(world.show(action.condition, action.parameters) + world.show(action.effect, action.parameters));
  }
  while (!input.empty()) check_fragment(world, take_source(input));
}

}  // namespace
}  // namespace agley::pddl

extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
  agley::pddl::check_input({data, size});
  return 0;
}
