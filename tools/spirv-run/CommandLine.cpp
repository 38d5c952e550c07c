#include "CommandLine.h"

#include "ArgumentSyntax.h"
#include "Files.h"
#include "Help.h"
#include "Text.h"
#include "Verbs.h"
#include "weft/Kernel.h"

#include <CLI/CLI.hpp>

namespace spirv_run {
namespace {

/// Calls `take` with the value of each use of an option, and `keep` with every other word.
void sift(const std::vector<std::string> &words, const std::string &option, auto take, auto keep) {
  for (size_t index = 0; index < words.size(); ++index)
    if (words[index] == option && index + 1 < words.size())
      take(words[++index]);
    else if (words[index].starts_with(option + '='))
      take(words[index].substr(option.size() + 1));
    else
      keep(words[index]);
}

/// Puts the words of each `--args` file in its place.
void expand(const std::vector<std::string> &words, std::vector<std::string> &expanded, unsigned depth = 0) {
  const auto include = [&](const std::string &path) {
    if (depth == 16) refuse(inQuotes(path) + " includes itself through --args");
    const std::string text = readFile(path);
    expand(concerning(inQuotes(path), [&] { return splitWords(text); }), expanded, depth + 1);
  };
  sift(words, "--args", include, [&](const std::string &word) { expanded.push_back(word); });
}

/// Sweeps are taken out before the other words are parsed, since those may hold their placeholders.
std::vector<Sweep> takeSweeps(std::vector<std::string> &words) {
  std::vector<Sweep> sweeps;
  const auto add = [&](const std::string &text) {
    Sweep sweep = concerning("--sweep", [&] { return parseSweep(text); });
    std::erase_if(sweeps, [&](const Sweep &earlier) { return earlier.key == sweep.key; });
    sweeps.push_back(std::move(sweep));
  };
  sift(std::exchange(words, {}), "--sweep", add, [&](const std::string &word) { words.push_back(word); });
  return sweeps;
}

/// Adds options to a verb, in groups for its help. Of an option that is given twice the later counts, so that the
/// command line can override an `--args` file.
class Options {
public:
  Options(CLI::App &verb, const std::string &group) : verb(verb), group(group) {}

  CLI::Option *add(const std::string &name, const std::string &placeholder, const std::string &help,
                   const std::function<void(const std::string &)> &take) {
    const auto takeAll = [=](const CLI::results_t &values) {
      for (const std::string &value : values) concerning(name, [&] { take(value); });
      return true;
    };
    return verb.add_option(name, takeAll, help)->type_name(placeholder)->take_all()->group(group);
  }

  template <class Value>
  CLI::Option *add(const std::string &name, const std::string &placeholder, const std::string &help, Value &target,
                   Value (*parse)(std::string_view)) {
    return add(name, placeholder, help, [&target, parse](const std::string &text) { target = parse(text); });
  }

  CLI::Option *addText(const std::string &name, const std::string &placeholder, const std::string &help,
                       std::string &target) {
    return add(name, placeholder, help, [&target](const std::string &text) { target = text; });
  }

  CLI::Option *addList(const std::string &name, const std::string &placeholder, const std::string &help,
                       std::vector<std::string> &target) {
    return add(name, placeholder, help + " (repeatable)",
               [&target](const std::string &text) { target.push_back(text); });
  }

  /// For an option that has been taken out of the words by the time that they are parsed.
  void describe(const std::string &name, const std::string &placeholder, const std::string &help) {
    add(name, placeholder, help, [](const std::string &) {});
  }

  void addFlag(const std::string &name, const std::string &help, bool &target, bool value = true) {
    verb.add_flag_callback(name, [&target, value] { target = value; }, help)->group(group);
  }

private:
  CLI::App &verb;
  std::string group;
};

template <class Count> Count parseUnsigned(std::string_view text) {
  return static_cast<Count>(ElementType{ElementType::Kind::Unsigned, sizeof(Count)}.parse(text));
}

unsigned parseWidth(std::string_view text) { return text == "auto" ? 0 : parseUnsigned<unsigned>(text); }

double parseReal(std::string_view text) {
  return static_cast<double>(ElementType{ElementType::Kind::Float, sizeof(double)}.parse(text));
}

double parseBound(std::string_view text) {
  const double bound = parseReal(text);
  if (!(bound >= 0)) refuse("a tolerance cannot be " + inQuotes(text));
  return bound;
}

double parsePercentage(std::string_view text) {
  return parseBound(text.substr(0, text.size() - text.ends_with('%'))) / 100;
}

/// A product such as 2x512x1K or 1.5e9.
double parseAmount(std::string_view text) {
  double amount = 1;
  for (const std::string_view factor : split(text, 'x')) {
    const auto count = parseCount(factor);
    amount *= count ? static_cast<double>(*count) : parseReal(factor);
  }
  if (!(amount >= 1e-9 && amount <= 1e24)) refuse(inQuotes(text) + " is not from 1e-9 to 1e24");
  return amount;
}

CLI::App &addBareVerb(CLI::App &app, const std::string &name, const std::string &help, Verb verb, Command &command) {
  CLI::App &parser =
      *app.add_subcommand(name, help)->group("Verbs")->callback([verb, &command] { command.verb = verb; });
  Options(parser, "Results").addText("--json", "FILE|-", "Write the result as JSON", command.jsonPath);
  return parser;
}

/// Every verb with a module takes these, so that changing only the verb takes a working command from one to another.
CLI::App &addVerb(CLI::App &app, const std::string &name, const std::string &help, Verb verb, Command &command) {
  CLI::App &parser = addBareVerb(app, name, help, verb, command);
  parser.add_option("MODULE", command.module, "SPIR-V, binary or assembly, or OpenCL C in a .cl file")
      ->required()
      ->type_name("");
  parser.add_option("ARGUMENT", command.arguments, "The kernel's arguments")->type_name("");

  Options launch(parser, "Launch");
  launch.addText("-k,--kernel", "NAME", "The kernel, where there are several", command.kernel);
  launch.add("--global", "X[,Y[,Z]]", "The work-items, fastest dimension first", command.range.global, parseSize);
  launch.add("--local", "X[,Y[,Z]]", "The size of a work-group", command.range.local, parseSize);
  launch.add("--offset", "X[,Y[,Z]]", "The first global id", command.range.offset, parseSize);
  launch.addList("--format", "NAME=FORMAT", "An image's channel order and type, as in bgra,unorm", command.formats);
  launch.addList("--spec", "ID=VALUE", "A specialization constant", command.constants);
  launch.addList("--link", "MODULE", "Another module to link with", command.linkedModules);
  launch.addText("--build-options", "OPTIONS", "For the OpenCL C compiler", command.buildOptions);
  launch.add("--threads", "N", "The most threads to use", command.threads, parseUnsigned<unsigned>);
  launch.add("--width", "auto|1|N", "The work-items that run together; 1 is the reference", command.width, parseWidth);
  launch.add("--seed", "N", "For random contents (default 0)", command.seed, parseUnsigned<uint64_t>);
  launch.addText("--device", "NAME", "One that 'spirv-run devices' lists (default weft)", command.device);
  launch.describe("--args", "FILE", "More words, with # comments");

  const bool hasResults = verb != inspect && verb != emit;
  Options results(parser, hasResults ? "Results" : "");
  results.addList("--print", "NAME", "Print a buffer in full", command.prints);
  results.addList("--output", "NAME=@FILE", "Save a buffer, as .npy if FILE ends so, else raw", command.outputs);
  results.addList("--expect", "NAME=CONTENTS", "Compare a buffer", command.expectations);
  results.add("--ulp", "N", "Allow this many units in the last place", command.tolerance.ulp, parseBound);
  results.add("--rtol", "X", "Allow this relative error", command.tolerance.relative, parseBound);
  results.add("--atol", "X", "Allow this absolute error", command.tolerance.absolute, parseBound);

  Options timing(parser, verb == bench || verb == compareDevices ? "Timing" : "");
  timing.add("--time", "SECONDS", "The longest to take samples for (default 1)", command.seconds, parseAmount);
  timing.add("--flops", "N", "The operations in a launch, as in 2x512x512x512", command.flops, parseAmount);
  timing.add("--bytes", "N", "The bytes that a launch reads and writes, as in 12x1M", command.bytes, parseAmount);
  timing.addFlag("--no-restore", "Launch back to back, each time on the last results", command.restores, false);
  return parser;
}

void addVerbs(CLI::App &app, Command &command) {
  addVerb(app, "run", "Launch a kernel once (the default)", run, command);
  addVerb(app, "check", "Find bad accesses, data races and divergent barriers", check, command);

  Options benching(addVerb(app, "bench", "Time a kernel", bench, command), "Options");
  benching.describe("--sweep", "KEY=A/B/C", "Time each value of an option, an argument or a {KEY} (repeatable)");
  benching.addText("--plot", "FILE.svg", "Draw the sweep", command.plotPath);
  benching.addText("--baseline", "FILE.json", "Fail if slower than in this earlier --json", command.baselinePath);
  benching.add("--threshold", "PERCENT", "The least change that counts (default 10)", command.threshold,
               parsePercentage);

  Options comparing(addVerb(app, "compare", "Compare what devices compute", compareDevices, command), "Options");
  comparing.addList("--against", "DEVICE", "A device to compare with; by default scalar", command.rivals);
  comparing.addFlag("--bench", "Time each device too", command.timesRivals);

  CLI::App &inspecting =
      addVerb(app, "inspect", "List a module's kernels, constants and capabilities", inspect, command);
  Options(inspecting, "Options").addFlag("--remarks", "Show what the vectorizer chose, and why", command.showsRemarks);

  CLI::App &emitting = addVerb(app, "emit", "Print kernels after a stage of the compiler", emit, command);
  Options listing(emitting, "Options");
  listing.addText("--stage", "STAGE", join(weft::stageNames(), ", "), command.stage)->required();
  listing.addText("-o", "FILE", "Write to a file", command.listingPath);
  for (CLI::App *verb : {&inspecting, &emitting})
    Options(*verb, "Options").addText("--cpu", "NAME", "Compile for another CPU, such as znver4", command.cpu);

  addBareVerb(app, "devices", "List Weft's devices and those of all OpenCL drivers", devices, command);
}

/// The grammar of a command, and what it has been filled in with.
struct Parser {
  Parser() {
    app.set_version_flag("--version", std::string("spirv-run (Weft) ") + weft::version());
    const auto printManual = [&] { throw CLI::CallForVersion(manualPage(app), 0); };
    app.add_flag_callback("--manual", printManual, "Print the manual page, for 'man -l -'");
    app.require_subcommand(1);
    addVerbs(app, command);
    addExamples(app);
  }

  bool startsWithVerb(const std::vector<std::string> &words) {
    const auto isNamed = [&](const CLI::App *verb) { return verb->check_name(words.front()); };
    return !app.get_subcommands(isNamed).empty() || app.get_option_no_throw(words.front());
  }

  std::optional<Command> parse(std::vector<std::string> words) {
    try {
      std::ranges::reverse(words);
      app.parse(words);
    } catch (const CLI::Success &request) {
      app.exit(request);
      return std::nullopt;
    } catch (const CLI::ParseError &error) {
      refuse(error.what() + std::string("\n  see spirv-run --help"));
    }
    return command;
  }

  Command command;
  CLI::App app{"Runs SPIR-V and OpenCL C kernels on the CPU. Changing only the verb takes a working command from "
               "running to checking, timing, comparing or inspecting.",
               "spirv-run"};
};

} // namespace

std::optional<Command> parseCommandLine(const std::vector<std::string> &given) {
  Parser parser;
  std::vector<std::string> words;
  expand(given, words);
  const std::vector<Sweep> sweeps = takeSweeps(words);
  if (words.empty()) refuse("a module is needed\n\n" + parser.app.help());
  if (!parser.startsWithVerb(words)) words.insert(words.begin(), "run");
  if (!sweeps.empty() && words.front() != "bench") refuse("only bench takes --sweep");

  std::optional<Command> command = parser.parse(substitute(words, pointsOf(sweeps).front()));
  if (command) std::tie(command->words, command->sweeps) = std::tie(words, sweeps);
  return command;
}

Command commandAt(const Command &command, const Point &point) {
  Parser parser;
  std::vector<std::string> words = substitute(command.words, point);
  const auto named = [](const std::string &key) {
    return [&key](const std::string &word) { return parseDeclaration(word).name == key; };
  };
  Point arguments;
  for (const auto &[key, value] : point) {
    const auto usesKey = [&name = key](const std::string &word) {
      return (word.starts_with(name + '=') || word.starts_with(name + ':')) && hasPlaceholder({word}, name);
    };
    const bool isArgument = std::ranges::any_of(command.arguments, named(key));
    if (isArgument ? std::ranges::any_of(command.words, usesKey) : hasPlaceholder(command.words, key)) continue;
    const CLI::Option *option = parser.app.get_subcommand("bench")->get_option_no_throw("--" + key);
    if (option && option->get_group() == "Launch" && !isArgument)
      words.insert(words.end(), {"--" + key, value});
    else
      arguments.emplace_back(key, value);
  }

  Command result = parser.parse(words).value();
  for (const auto &[key, value] : arguments) {
    auto word = std::ranges::find_if(result.arguments, named(key));
    if (word == result.arguments.end()) word = result.arguments.insert(word, key);
    *word = word->substr(0, word->find('=')) + '=' + value;
  }
  return result;
}

} // namespace spirv_run
