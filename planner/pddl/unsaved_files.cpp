#include "planner/pddl/unsaved_files.hpp"

#include <utility>

namespace agley::pddl {
namespace {

thread_local const UnsavedFiles::Texts* unsaved_texts = nullptr;

}  // namespace

UnsavedFiles::UnsavedFiles(const Texts& texts) : outer_(std::exchange(unsaved_texts, &texts)) {}

UnsavedFiles::~UnsavedFiles() { unsaved_texts = outer_; }

std::shared_ptr<const Source> UnsavedFiles::find(const std::filesystem::path& path) {
  if (unsaved_texts == nullptr) return nullptr;
  std::error_code ignored;
  const auto found = unsaved_texts->find(std::filesystem::absolute(path, ignored).lexically_normal());
  return found == unsaved_texts->end() ? nullptr : found->second;
}

}  // namespace agley::pddl
