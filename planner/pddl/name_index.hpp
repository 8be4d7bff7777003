// Where each name of a world is declared and used, for an editor. The readers themselves say so as they resolve a name,
// so the index can never disagree with them, and a name is a view, which alone says where it was written.
//
// An index gathers what its own thread reads while it is recording. That spares every reader of a world's files a
// parameter that only the editor would give. With no index recording, the functions below do nothing.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "planner/pddl/diagnostics.hpp"
#include "planner/pddl/formula.hpp"

namespace agley::pddl {

// An object fluent is a Predicate, as in a Description. A File is one that is included.
enum class SymbolKind : std::uint8_t { Type, Object, Predicate, Function, Action, Variable, File };

struct Mention {
  SymbolKind kind = SymbolKind::Object;
  std::string name;  // as it is written here; for a File, the name of its Source
  Place place;
  bool declares = false;
  Place binder;               // for a Variable: where it is declared, unless it is built in, as `?self` is
  TypeId type = kObjectType;  // for a Variable
};

enum class TextRole : std::uint8_t { Other, Condition, Effect, Fact, Call, Quantity, Template, Name };

// A string of a JSON file or a word of a line, with what it was read as. It is noted even if it cannot be read.
struct Passage {
  TextRole role = TextRole::Other;
  Place place;
  std::vector<Variable> scope;
  std::vector<SymbolKind> kinds;  // what a Name may name
};

class NameIndex {
 public:
  // The place of so many bytes of a text, from an offset in it. It must keep the text alive.
  using Locator = std::function<Place(std::size_t offset, std::size_t length)>;

  class Recording {
   public:
    explicit Recording(NameIndex& index);
    Recording(const Recording&) = delete;
    Recording& operator=(const Recording&) = delete;
    ~Recording();

   private:
    NameIndex* outer_;
  };

  static NameIndex* recording();  // or null

  void add_text(std::string_view text, Locator locator);
  // Without a source if the view is not of a text that was added.
  Place locate(std::string_view view) const;

  // In the order of reading. Text that is read twice is here twice.
  std::vector<Mention> mentions;
  std::vector<Passage> passages;

 private:
  struct Text {
    std::size_t size = 0;
    Locator locator;
  };

  std::map<const char*, Text> texts_;
};

void note_source(const std::shared_ptr<const Source>& source);
void note_declaration(SymbolKind kind, std::string_view name);
void note_use(SymbolKind kind, std::string_view name);
void note_inclusion(const Source& included, std::string_view at);

// Also marks the variable, so that the uses of its copies lead here.
void note_declaration(Variable& variable, std::string_view name);
// The name may lack its question mark, as in a template.
void note_use(const Variable& variable, std::string_view name);

void note_text(TextRole role, std::string_view text, std::span<const Variable> scope = {});
void note_name_of(std::initializer_list<SymbolKind> kinds, std::string_view text);

}  // namespace agley::pddl
