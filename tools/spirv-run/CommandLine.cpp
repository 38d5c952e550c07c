#include "CommandLine.h"

#include "ArgumentSyntax.h"
#include "Files.h"
#include "Text.h"
#include "Verbs.h"
#include "weft/Kernel.h"

#include <CLI/CLI.hpp>

namespace spirv_run {
namespace {

constexpr std::string_view argumentHelp =
    R"(Arguments read like declarations, name:type=contents. Unnamed ones go in order.
  a=2.5  v=1,2,3,4          a scalar or a vector, typed by the kernel
  x=@x.npy                  a buffer with the file's type and shape
  x:4xf32=1,2,3,4           a literal buffer; one value fills it
  y:512x512xf32             a zeroed buffer, or the size of local memory
  x:1Mxf32=iota             generated contents; also =random and =random:LOW:HIGH
  p:24xu8=@p.bin  p=null    raw bytes, also for a struct; a null pointer
  src=@image.npy            an image, height x width x channels
  s=linear,clamp            a sampler

Examples:
  spirv-run saxpy.spv a=2 x:4xf32=1,2,3,4 y:4xf32=10 --global 4
  spirv-run blas.spv -k gemm @a.npy @b.npy c:512x512xf32 n=512 --global 512,512 --output c=@c.npy
  spirv-run inspect blas.spv --remarks
  spirv-run emit blas.spv -k gemm --stage asm --local 16,16

Exit status: 0 success, 1 mismatch, 2 usage or file error, 3 module refused, 4 launch failed.)";

/// Puts the words of each `--args` file in its place.
void expand(const std::vector<std::string> &words, std::vector<std::string> &expanded, unsigned depth = 0) {
  constexpr std::string_view joined = "--args=";
  for (size_t index = 0; index < words.size(); ++index) {
    const bool isSeparate = words[index] == "--args" && index + 1 < words.size();
    if (!isSeparate && !words[index].starts_with(joined)) {
      expanded.push_back(words[index]);
      continue;
    }
    const std::string path = isSeparate ? words[++index] : words[index].substr(joined.size());
    if (depth == 16) refuse(inQuotes(path) + " includes itself through --args");
    const std::string text = readFile(path);
    expand(concerning(inQuotes(path), [&] { return splitWords(text); }), expanded, depth + 1);
  }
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

private:
  CLI::App &verb;
  std::string group;
};

template <class Count> Count parseUnsigned(std::string_view text) {
  return static_cast<Count>(ElementType{ElementType::Kind::Unsigned, sizeof(Count)}.parse(text));
}

unsigned parseWidth(std::string_view text) { return text == "auto" ? 0 : parseUnsigned<unsigned>(text); }

double parseBound(std::string_view text) {
  const Number bound = ElementType{ElementType::Kind::Float, sizeof(double)}.parse(text);
  if (!(bound >= 0)) refuse("a tolerance cannot be " + inQuotes(text));
  return static_cast<double>(bound);
}

/// Every verb takes these, so that changing only the verb takes a working command from one to another.
CLI::App &addVerb(CLI::App &app, const std::string &name, const std::string &help, Verb verb, Command &command) {
  CLI::App &parser = *app.add_subcommand(name, help)->callback([verb, &command] { command.verb = verb; });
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
  launch.add("--args", "FILE", "More words, with # comments", [](const std::string &) {}); // `expand` has taken them.

  const bool hasResults = verb == run;
  Options results(parser, hasResults ? "Results" : "");
  results.addList("--print", "NAME", "Print a buffer in full", command.prints);
  results.addList("--output", "NAME=@FILE", "Save a buffer, as .npy if FILE ends so, else raw", command.outputs);
  results.addList("--expect", "NAME=CONTENTS", "Compare a buffer", command.expectations);
  results.add("--ulp", "N", "Allow this many units in the last place", command.tolerance.ulp, parseBound);
  results.add("--rtol", "X", "Allow this relative error", command.tolerance.relative, parseBound);
  results.add("--atol", "X", "Allow this absolute error", command.tolerance.absolute, parseBound);
  Options(parser, "Options").addText("--json", "FILE|-", "Write the result as JSON", command.jsonPath);
  return parser;
}

void addVerbs(CLI::App &app, Command &command) {
  app.footer(std::string(argumentHelp));
  addVerb(app, "run", "Launch a kernel once (the default)", run, command);

  CLI::App &inspecting =
      addVerb(app, "inspect", "List a module's kernels, constants and capabilities", inspect, command);
  inspecting.add_flag("--remarks", command.showsRemarks, "Show what the vectorizer chose, and why");

  CLI::App &emitting = addVerb(app, "emit", "Print kernels after a stage of the compiler", emit, command);
  Options listing(emitting, "Options");
  listing.addText("--stage", "STAGE", join(weft::stageNames(), ", "), command.stage)->required();
  listing.addText("-o", "FILE", "Write to a file", command.listingPath);
  for (CLI::App *verb : {&inspecting, &emitting})
    Options(*verb, "Options").addText("--cpu", "NAME", "Compile for another CPU, such as znver4", command.cpu);
}

} // namespace

std::optional<Command> parseCommandLine(const std::vector<std::string> &words) {
  Command command;
  CLI::App app("Runs SPIR-V kernels on the CPU.", "spirv-run");
  app.set_version_flag("--version", std::string("spirv-run (Weft) ") + weft::version());
  app.require_subcommand(1);
  addVerbs(app, command);

  std::vector<std::string> expanded;
  expand(words, expanded);
  if (expanded.empty()) refuse("a module is needed\n\n" + app.help());
  const std::string &first = expanded.front();
  const auto isNamed = [&](const CLI::App *verb) { return verb->check_name(first); };
  if (app.get_subcommands(isNamed).empty() && !app.get_option_no_throw(first)) expanded.insert(expanded.begin(), "run");

  try {
    std::ranges::reverse(expanded);
    app.parse(expanded);
  } catch (const CLI::Success &request) {
    app.exit(request);
    return std::nullopt;
  } catch (const CLI::ParseError &error) {
    refuse(error.what() + std::string("\n  see spirv-run --help"));
  }
  return command;
}

} // namespace spirv_run
