// A state is one run of words: two bits a fact, one for each of its literals, and then one word a fluent.
// So testing a negative literal costs the same as a positive one, and states copy, compare and hash as plain memory.
// A task with beliefs has further words between the two; see beliefs.hpp.
#pragma once

#include <bit>
#include <boost/container/small_vector.hpp>
#include <cstdint>
#include <span>

#include "planner/task/ids.hpp"

namespace agley::task {

using Word = std::uint64_t;
inline constexpr std::uint32_t kWordBits = 64;

inline std::uint64_t hash_words(std::span<const Word> words, std::uint64_t salt = 0) {
  constexpr Word kOddMultiplier = 0x9E37'79B9'7F4A'7C15;
  Word hash = salt * kOddMultiplier;
  for (const Word word : words) {
    hash = (hash ^ word) * kOddMultiplier;
    hash ^= hash >> 32U;
  }
  return hash * kOddMultiplier;
}

class StateView {
 public:
  explicit StateView(std::span<const Word> words) : words_(words) {}

  bool holds(Literal literal) const {
    return ((words_[literal.index() / kWordBits] >> (literal.index() % kWordBits)) & 1U) != 0;
  }

  // Fluents are counted from the end, so that a view need not know how many facts there are.
  Word bits(FluentId fluent) const { return words_[words_.size() - 1 - fluent]; }
  double value(FluentId fluent) const { return std::bit_cast<double>(bits(fluent)); }

  std::span<const Word> words() const { return words_; }

 private:
  std::span<const Word> words_;
};

class State {
 public:
  State() = default;

  // Every fact is false, and every other word is zero.
  State(std::uint32_t fact_words, std::uint32_t other_words) : words_(fact_words, kAllFalse) {
    words_.resize(words_.size() + other_words, 0);
  }

  explicit State(StateView view) { assign(view); }

  void assign(StateView view) { words_.assign(view.words().begin(), view.words().end()); }

  operator StateView() const { return StateView({words_.data(), words_.size()}); }
  bool holds(Literal literal) const { return StateView(*this).holds(literal); }
  double value(FluentId fluent) const { return StateView(*this).value(fluent); }

  void set(Literal literal) {
    Word& word = words_[literal.index() / kWordBits];
    word = (word & ~(Word{1} << ((!literal).index() % kWordBits))) | (Word{1} << (literal.index() % kWordBits));
  }

  void set(FluentId fluent, double value) { words_[words_.size() - 1 - fluent] = std::bit_cast<Word>(value); }

  void set_word(std::uint32_t index, Word word) { words_[index] = word; }

  bool operator==(const State&) const = default;

 private:
  static constexpr Word kAllFalse = 0xAAAA'AAAA'AAAA'AAAA;

  boost::container::small_vector<Word, 8> words_;
};

}  // namespace agley::task
