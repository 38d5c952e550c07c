#pragma once

#include <string>

namespace CLI { // NOLINT(readability-identifier-naming)
class App;
} // namespace CLI

namespace spirv_run {

/// Ends the help of the command and of each of its verbs with examples and the syntax of arguments.
void addExamples(CLI::App &app);

/// All of the help as a manual page, in roff.
std::string manualPage(const CLI::App &app);

} // namespace spirv_run
