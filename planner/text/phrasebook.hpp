// Where a realiser finds its words: the translation if it has them, and otherwise the world's own, in one wording.
#pragma once

#include <string>

#include "planner/text/translation.hpp"
#include "planner/text/wordings.hpp"

namespace agley::text {

struct Phrasebook {
  const Lexicon& lexicon;
  const Language& own_language;
  const Translation* translation = nullptr;
  WordingMemory* memory = nullptr;  // without one, a text always has its first wording
  Wording wording = Wording::Next;

  // `key` is a function, since most texts need no key and it takes time to make one.
  const Template* translated(const auto& key) const {
    return translation == nullptr ? nullptr : translation->find(key());
  }

  const Template& worded(const Template& words, const auto& key) const {
    if (words.other_wordings.empty() || memory == nullptr) return words;  // NOLINT(*-return-const-ref-*): a world's
    const std::size_t index = memory->choose(key(), words.other_wordings.size() + 1, wording);
    return index == 0 ? words : words.other_wordings[index - 1];
  }

  const Template& find(const Template& own, const auto& key) const {
    const Template* words = translated(key);
    return worded(words == nullptr ? own : *words, key);
  }

  // `made` holds it if it is not one of the world's own.
  const Name& name(const pddl::Description& description, pddl::ObjectId object, Name& made) const {
    if (object < lexicon.names.size() && !description.objects[object].wording)
      return (translation == nullptr ? lexicon.names : translation->names)[object];
    made = translation == nullptr ? lexicon.make_name(description, object)
                                  : translation->make_name(description, lexicon, object);
    return made;
  }
};

}  // namespace agley::text
