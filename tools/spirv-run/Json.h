#pragma once

#include "CommandLine.h"
#include "Files.h"
#include "weft/Kernel.h"

#include <nlohmann/json.hpp>

namespace spirv_run {

using Json = nlohmann::ordered_json;

/// JSON has no NaN or infinities, so those become the strings "nan", "inf" and "-inf".
Json toJson(ElementType type, Number value);

/// Null if the size is not given.
Json toJson(const weft::Size &size);

Json toJson(const std::vector<weft::Remark> &remarks);

Json toJson(const std::string &name, const Array &array);
Json toJson(const std::string &name, const Comparison &comparison);

/// In ASCII, whatever bytes its strings hold. Without an indent it is one line.
std::string dump(const Json &json, int indent = -1);

/// Writes a verb's result: `text` to standard output unless the JSON goes there, and the JSON if it is asked for.
void report(const Command &command, std::string_view text, const Json &json, OutputFiles &files);

} // namespace spirv_run
