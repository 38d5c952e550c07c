#pragma once

#include "Array.h"

namespace spirv_run {

/// A word of the form `name:type=contents`, any part of which may be missing.
struct Declaration {
  std::string name; ///< A parameter's name or index, or empty.
  std::optional<ArrayType> type;
  std::optional<std::string> contents;
};

Declaration parseDeclaration(std::string_view word);

/// One to three counts with commas between them. Empty text is a size that is not given.
weft::Size parseSize(std::string_view text);

/// The words of an `--args` file. White space separates them, except within quotes, and a `#` at the start of a word
/// begins a comment.
std::vector<std::string> splitWords(std::string_view text);

} // namespace spirv_run
