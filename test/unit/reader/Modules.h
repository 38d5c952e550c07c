#pragma once

#include "weft/Error.h"

#include <gtest/gtest.h>

#include <filesystem>
#include <optional>

namespace weft::test {

/// A file under test/lit.
std::string litFile(const std::filesystem::path &path);

/// Assembly text of instructions/Inputs/prologue.spvasm, then `globals`, then a kernel with the parameter %out that
/// runs `body` and returns. A `|` separates instructions.
std::string moduleWith(const std::string &globals, const std::string &body = "");

std::string toBinary(const std::string &text);

/// Kernel IR, without the word offsets that it mentions.
std::string translate(const std::string &module);

std::optional<Error> errorOf(const std::string &module);

/// Whether reading fails with that kind of Error, and with a message that has a word offset and holds `text`.
testing::AssertionResult failsWith(const std::string &module, Error::Kind kind, const std::string &text);

} // namespace weft::test
