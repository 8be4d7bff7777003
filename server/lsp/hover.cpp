#include "server/lsp/hover.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <boost/algorithm/string/trim.hpp>
#include <chrono>
#include <vector>

#include "server/lsp/examples.hpp"
#include "server/lsp/extent.hpp"
#include "server/lsp/signature.hpp"

namespace agley::lsp {
namespace {

constexpr std::chrono::milliseconds kTimeForStart{1000};

std::string comment_after(const pddl::Place& declaration) {
  std::string_view line = std::string_view(declaration.source->text).substr(declaration.offset);
  line = line.substr(0, line.find_first_of("\r\n"));
  const std::size_t start = line.find_first_not_of("; ", line.find(';'));
  return start == std::string_view::npos ? "" : std::string(line.substr(start));
}

// For a declaration that begins its line: the comment that ends the line, or else those just above it.
std::string comment_beside(const pddl::Place& declaration) {
  std::string_view before = std::string_view(declaration.source->text).substr(0, declaration.offset);
  const auto take_last_line = [&] {
    const std::size_t end = before.rfind('\n');
    std::string line = boost::algorithm::trim_copy(std::string(before.substr(end + 1)));
    before = before.substr(0, end == std::string_view::npos ? 0 : end);
    return line;
  };
  const std::string lead = pddl::lower_case(take_last_line());
  if (!lead.empty() && lead != "(" && lead != "(:action" && lead != "(:derived (") return {};
  if (std::string after = comment_after(declaration); !after.empty()) return after;
  std::vector<std::string> lines;
  for (std::string line = take_last_line(); line.starts_with(';'); line = take_last_line()) {
    lines.push_back(line.erase(0, line.find_first_not_of("; ")));
  }
  return fmt::format("{}", fmt::join(lines.rbegin(), lines.rend(), " "));
}

std::string comment_on(const Reading& reading, const pddl::Mention& mention) {
  const std::vector<pddl::Mention> alike = reading.mentions_like(mention);
  const auto declaration = std::ranges::find_if(alike, &pddl::Mention::declares);
  return declaration == alike.end() ? "" : comment_beside(declaration->place);
}

// The list that the name is the head of, if it is one's.
std::string_view list_around(const pddl::Place& head) {
  const std::string_view text = head.source->text;
  if (head.offset == 0 || text[head.offset - 1] != '(') return {};
  const std::string_view rest = text.substr(head.offset - 1);
  return rest.substr(0, list_size(rest));
}

// An author's words must not become links, images or tags.
std::string as_markdown_text(std::string_view text) {
  std::string escaped;
  for (const char byte : text) {
    if (std::string_view("\\`*_[]<>#&~|!$").find(byte) != std::string_view::npos) escaped += '\\';
    escaped += byte;
  }
  return escaped;
}

}  // namespace

Json Hover::describe(const ProjectState& state, const pddl::Place& cursor, bool as_markdown, PlaceWriter& writer) {
  const Reading& reading = *state.latest;
  const pddl::Mention* mention = reading.mention_at(cursor);
  if (mention == nullptr) return nullptr;
  const pddl::Description& description = state.named->draft.description;
  std::string text = mention->kind == pddl::SymbolKind::Variable
                         ? typed_name(description, mention->name, mention->type)
                         : signature_of(description, mention->kind, mention->name);
  if (text.empty()) return nullptr;
  if (as_markdown) text = fmt::format("```pddl\n{}\n```", text);
  for (const std::string& paragraph : {comment_on(reading, *mention), example_for(state, *mention)}) {
    if (!paragraph.empty()) text.append("\n\n").append(as_markdown ? as_markdown_text(paragraph) : paragraph);
  }
  const JsonObject contents{{"kind", as_markdown ? "markdown" : "plaintext"}, {"value", text}};
  return JsonObject{{"contents", contents}, {"range", writer.range(mention->place)}};
}

std::string Hover::example_for(const ProjectState& state, const pddl::Mention& mention) try {
  if (!state.sound || !has_example(mention.kind)) return {};
  if (reading_ != state.sound) {
    reading_ = state.sound;
    start_.reset();
    start_ = world::World(reading_->draft.description, {.time = world::Clock::now() + kTimeForStart}).start();
  }
  if (!start_) return {};
  return example_text(reading_->draft.narrator, *start_, mention.kind, mention.name, list_around(mention.place));
} catch (const std::runtime_error&) {
  return {};  // the world has no start, which the slow checks report
}

}  // namespace agley::lsp
