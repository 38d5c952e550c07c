#include "runtime/check/Wording.h"

#include <algorithm>
#include <cxxabi.h>
#include <format>

namespace weft::runtime::check {
namespace {

using Kind = Finding::Kind;
using std::to_string;

/// Names and sources come from the module, and must not drive the terminal. UTF-8 spells C1 codes with 0xc2.
std::string harmless(std::string text) {
  for (size_t index = 0; index < text.size(); ++index) {
    const auto byte = static_cast<unsigned char>(text[index]);
    if (byte < ' ' || byte == 0x7f) text[index] = byte == '\t' ? ' ' : '?';
    if (index > 0 && text[index - 1] == '\xc2' && byte >= 0x80 && byte < 0xa0) text.replace(index - 1, 2, "??");
  }
  return text;
}

/// SYCL names a kernel by the mangled name of a type's name.
std::string inQuotes(const std::string &name) {
  const std::unique_ptr<char, decltype(&std::free)> plain(
      name.starts_with("_Z") ? ::abi::__cxa_demangle(name.c_str(), nullptr, nullptr, nullptr) : nullptr, std::free);
  constexpr std::string_view prefix = "typeinfo name for ";
  const std::string text = plain ? plain.get() : name;
  return "'" + harmless(text.substr(text.starts_with(prefix) ? prefix.size() : 0)) + "'";
}

std::string inBytes(uint64_t count) { return to_string(count) + (count == 1 ? " byte" : " bytes"); }

std::string positionOf(const abi::SourceLine &line) {
  return harmless(line.file) + ':' + to_string(line.line) + (line.column ? ':' + to_string(line.column) : "");
}

struct Wording {
  const Incident &incident;
  const abi::CheckTable &table;
  const abi::KernelInfo &kernel;
  const abi::Launch &launch;
  const Object &object = incident.object;

  const abi::CheckSite &siteOf(const Actor &actor) const { return table.sites[*actor.site]; }
  abi::Size3 localId(const Actor &actor) const { return coordinatesOf(actor.item, sizeOfGroup(launch, actor.group)); }
  int64_t offset() const { return static_cast<int64_t>(incident.address - object.start); }

  Size globalId(const Actor &actor) const {
    Size id;
    id.dimensions = launch.dimensions;
    for (unsigned dimension = 0; dimension < id.dimensions; ++dimension)
      id.values[dimension] = launch.globalOffset[dimension] + localId(actor)[dimension] +
                             coordinatesOf(actor.group, launch.groupCount)[dimension] * launch.localSize[dimension];
    return id;
  }

  std::string spell(const abi::Size3 &id) const {
    std::string text = to_string(id[0]);
    for (unsigned dimension = 1; dimension < launch.dimensions; ++dimension) text += ',' + to_string(id[dimension]);
    return text;
  }

  std::string who(const Actor &actor) const {
    return "work-item " + spell(globalId(actor).values) + " (local id " + spell(localId(actor)) + " in group " +
           spell(coordinatesOf(actor.group, launch.groupCount)) + ')';
  }

  std::string verb(const Actor &actor) const {
    constexpr std::array verbs = {"read", "write", "atomic or volatile read", "atomic write", "atomic update"};
    return verbs[static_cast<size_t>(siteOf(actor).kind)];
  }

  std::string variable() const {
    constexpr std::array spaces = {"global", "constant", "local", "private"};
    const std::string &name = table.variables[object.variable].name;
    const bool isArgument = object.variable < kernel.parameters.size();
    const std::string noun = isArgument     ? "argument " + (name.empty() ? to_string(object.variable) : inQuotes(name))
                             : name.empty() ? "a variable"
                                            : "variable " + inQuotes(name);
    if (object.start == 0) return noun + ", which is null";
    return noun + " (" + inBytes(object.bytes) + " of " + spaces[static_cast<size_t>(object.space)] + " memory)";
  }

  std::string where() const {
    const std::string within = "at offset " + to_string(offset()) + " of ";
    switch (object.kind) {
    case Object::Kind::Variable: return within + variable();
    case Object::Kind::Allocation: return within + "an allocation of " + inBytes(object.bytes);
    case Object::Kind::Released: return within + "an allocation of " + inBytes(object.bytes) + ", which has been freed";
    case Object::Kind::Host: return std::format("at address {:#x}, in the host's memory", incident.address);
    case Object::Kind::Nothing: break;
    }
    return std::format("at address {:#x}, where there is no object", incident.address);
  }

  std::string headline() const {
    constexpr std::array kinds = {"out of bounds",     "invalid address", "write to constant memory",
                                  "misaligned access", "data race",       "uninitialized read",
                                  "divergent barrier"};
    const std::string kind = kinds[static_cast<size_t>(incident.kind)] + std::string(": ");
    if (incident.kind == Kind::DivergentBarrier)
      return std::format("{}reached by {} of the {} work-items of a {}", kind, incident.arrivals, incident.members,
                         incident.isWholeGroup ? "group" : "sub-group");
    return kind + verb(incident.actor) + " of " + inBytes(incident.bytes) + ' ' + where() +
           (incident.kind == Kind::Misaligned ? ", needing a multiple of " + to_string(siteOf(incident.actor).alignment)
                                              : "");
  }

  /// A line in the manner of a compiler's, and the source below it.
  std::string paragraph(const Actor &actor, const std::string &text) const {
    if (!actor.site || siteOf(actor).lines.empty()) return text + '\n';
    const std::vector<abi::SourceLine> &lines = siteOf(actor).lines;
    std::string result = positionOf(lines[0]) + ": " + text + '\n';
    if (!lines[0].text.empty()) result += "  | " + harmless(lines[0].text) + '\n';
    for (const abi::SourceLine &caller : std::span(lines).subspan(1))
      result += "  called from " + positionOf(caller) + '\n';
    return result;
  }

  std::string note(const Actor &other) const {
    if (incident.kind == Kind::DivergentBarrier)
      return who(other) + (other.site ? " waits at another barrier" : " does not come to it");
    const std::string rival = "the earlier " + verb(other) + " is by " + who(other);
    if (other.group != incident.actor.group) return rival + "; no barrier orders different groups";
    if (!incident.hasWrongFence) return rival + ", with no barrier since";
    return rival + "; the barrier since is not for " + (object.space == abi::Space::Local ? "local" : "global") +
           " memory";
  }

  std::string message(uint64_t count) const {
    std::string text = paragraph(incident.actor, headline()) + "  by " + who(incident.actor) + " of kernel " +
                       inQuotes(kernel.name) + (count > 1 ? ", the first of " + to_string(count) + " times\n" : "\n");
    return incident.other ? text + paragraph(*incident.other, "note: " + note(*incident.other)) : text;
  }

  Finding::Action action(const Actor &actor) const {
    if (!actor.site || siteOf(actor).lines.empty()) return {globalId(actor)};
    return {globalId(actor), siteOf(actor).lines[0].file, siteOf(actor).lines[0].line};
  }
};

} // namespace

Finding describe(const Incident &incident, uint64_t count, const abi::CheckTable &table, const abi::KernelInfo &kernel,
                 const abi::Launch &launch) {
  const Wording wording{incident, table, kernel, launch};
  Finding finding{.kind = incident.kind,
                  .message = wording.message(count),
                  .actions = {wording.action(incident.actor)},
                  .objectBytes = incident.object.bytes,
                  .offset = wording.offset(),
                  .bytes = incident.bytes,
                  .count = count};
  if (incident.other) finding.actions.push_back(wording.action(*incident.other));
  if (incident.object.kind == Object::Kind::Variable) finding.object = table.variables[incident.object.variable].name;
  return finding;
}

} // namespace weft::runtime::check
