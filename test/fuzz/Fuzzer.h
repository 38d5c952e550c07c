#pragma once

#include <string_view>

/// Each fuzzer defines this. It may throw an Error that blames the input; anything else is a finding.
void feed(std::string_view input);

/// Makes a finding of a broken promise.
void require(bool holds, const char *promise);
