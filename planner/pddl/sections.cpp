#include "planner/pddl/sections.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

namespace agley::pddl {
namespace {

struct SectionKey {
  std::string_view name;
  Sections::List Sections::* list = nullptr;
  std::string_view unsupported;
};

constexpr auto kSectionKeys = std::to_array<SectionKey>({
    {":action", &Sections::actions},
    {":axiom", &Sections::axioms},
    {":constants", &Sections::objects},
    {":derived", &Sections::definitions},
    {":domain", &Sections::domain_names},
    {":extend", &Sections::extensions},
    {":functions", &Sections::functions},
    {":goal", &Sections::goals},
    {":include", &Sections::includes},
    {":init", &Sections::initial},
    {":metric", &Sections::metrics},
    {":objects", &Sections::objects},
    {":predicates", &Sections::predicates},
    {":requirements", &Sections::requirements},
    {":types", &Sections::types},
    {":without", &Sections::omissions},
    {":constraints", nullptr, "trajectory constraints"},
    {":durative-action", nullptr, "durative actions"},
    {":event", nullptr, "events"},
    {":htn", nullptr, "task networks"},
    {":method", nullptr, "task networks"},
    {":process", nullptr, "processes"},
    {":task", nullptr, "task networks"},
    {":timeless", nullptr, "timeless facts"},
});

const SectionKey* find_section_key(const Node& section) {
  for (const SectionKey& key : kSectionKeys) {
    if (section.starts(key.name)) return &key;
  }
  return nullptr;
}

// A section inside another, which happens when a ")" is at the end of the file instead of where it belongs.
const Node* swallowed_section(const Node& section) {
  for (const Node& item : section.items) {
    if (find_section_key(item) != nullptr) return &item;
  }
  return nullptr;
}

// Text in quotation marks is a note for people, so nothing is lost without it.
void report_unknown_key(const Node& key, bool is_note, std::span<const std::string> keys, DiagnosticSink& sink) {
  if (is_note) {
    sink.warn(key.text, "ignoring the " + unknown("key", key.text, keys));
  } else {
    sink.loss(key.text, unknown("key", key.text, keys));
  }
}

void report_extra_value(const Node& key, const Node& extra, std::span<const std::string> keys, DiagnosticSink& sink) {
  sink.error(extra.text,
             fmt::format(R"("{}" takes one value{})", key.text,
                         extra.is_list() ? R"*(; join several with "(and ...)")*" : did_you_mean(extra.text, keys)));
}

}  // namespace

std::string defined_name(const Node& root, std::string_view kind, DiagnosticSink& sink) {
  const Node& title = root.items.size() > 1 ? root.items[1] : root;
  if (title.starts(kind) && title.items.size() > 1 && !title.items[1].is_list()) {
    return std::string(title.items[1].text);
  }
  const bool other_kind = !title.starts(kind) && (title.starts("domain") || title.starts("problem"));
  sink.error(title.text, fmt::format(R"*(expected "({} NAME)"{})*", kind,
                                     other_kind ? fmt::format(", but this file is a {}", title.head()) : ""));
  return {};
}

void check_title(const Node& root, DiagnosticSink& sink) {
  if (!root.starts("define")) return;
  defined_name(root, root.items.size() > 1 && root.items[1].starts("problem") ? "problem" : "domain", sink);
}

void gather_sections(const Node& root, Sections& sections, DiagnosticSink& sink) {
  const std::size_t heading = root.starts("define") ? std::min<std::size_t>(2, root.items.size()) : 0;
  for (const Node& section : std::span(root.items).subspan(heading)) {
    const SectionKey* key = find_section_key(section);
    if (key == nullptr && section.has_head() && section.items[0].is_key()) {
      if (sink.takes_losses()) sink.loss(section.head(), unknown("section", section.head(), names_of(kSectionKeys)));
    } else if (key == nullptr) {
      sink.error(section.text, R"*(expected a section, such as "(:action ...)")*" +
                                   (section.has_head() ? did_you_mean(section.head(), names_of(kSectionKeys)) : ""));
    } else if (key->list == nullptr) {
      sink.error(section.head(), fmt::format("{} ({}) are not supported", key->unsupported, key->name));
    } else if (const Node* inner = swallowed_section(section)) {
      sink.stop(inner->text,
                fmt::format(R"*("{}" is inside "{}"; a ")" is missing before it)*", inner->head(), section.head()));
    } else {
      (sections.*key->list).push_back(&section);
    }
  }
}

std::vector<const Node*> keyed_values(std::span<const Node> items, std::span<const std::string> keys,
                                      DiagnosticSink& sink) {
  std::vector<const Node*> values(keys.size());
  for (std::size_t i = 0; i < items.size(); ++i) {
    const Node& key = items[i];
    const auto known = std::ranges::find_if(keys, [&](const std::string& name) { return key.is(name); });
    const std::size_t first = i + 1;
    while (i + 1 < items.size() && !items[i + 1].is_key()) ++i;
    if (!key.is_key()) {
      sink.error(key.text, fmt::format(R"(expected a key, such as "{}"{})", keys[0], did_you_mean(key.text, keys)));
    } else if (known == keys.end()) {
      report_unknown_key(key, i >= first && items[first].text.starts_with('"'), keys, sink);
    } else if (i < first) {
      sink.error(key.text, fmt::format(R"("{}" has no value)", key.text));
    } else if (key.is(":observers") && i != first + 1) {
      sink.error(key.text, R"*(expected ":observers (?o - TYPE) CONDITION", with one condition)*");
    } else {
      if (i > first && !key.is(":observers")) report_extra_value(key, items[first + 1], keys, sink);
      const Node*& value = values[static_cast<std::size_t>(known - keys.begin())];
      if (value != nullptr) sink.clash(key.text, fmt::format(R"("{}" is given twice)", key.text), (value - 1)->text);
      value = &items[first];
    }
  }
  return values;
}

}  // namespace agley::pddl
