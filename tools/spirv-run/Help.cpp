#include "Help.h"

#include "Text.h"
#include "weft/Types.h"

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
  s=linear,clamp            a sampler)";

constexpr std::string_view statusHelp =
    "0 success, 1 mismatch, finding or regression, 2 usage or file error, 3 module refused, 4 launch failed.";

/// By verb. The first of each is also in the command's own help.
const std::map<std::string, std::vector<std::string>> examples{
    {"run",
     {"saxpy.spv a=2 x:4xf32=1,2,3,4 y:4xf32=10 --global 4",
      "blas.spv -k gemm @a.npy @b.npy c:512x512xf32 n=512 --global 512,512 --output c=@c.npy",
      "exp.cl @x.npy y:1Mxf32 --global 1M --expect y=@want.npy --ulp 3"}},
    {"check",
     {"check reduce.cl in:1000xi32=iota out:4xi32 tile:256xi32 --global 1024 --local 256",
      "check blas.spv --args gemm.args --json findings.json"}},
    {"bench",
     {"bench blas.spv --args gemm.args --sweep local=8,8/16,16 --json gemm.json",
      "bench blas.spv --args gemm.args --sweep local=8,8/16,16 --baseline gemm.json",
      "bench saxpy.cl 2 {n}xf32=1 {n}xf32 --global {n} --bytes 12x{n} --sweep n=4K/256K/16M --plot saxpy.svg"}},
    {"compare",
     {"compare nbody.spv pos:4Kx4xf32=random acc:4Kx4xf32 --global 4K --against pocl --rtol 1e-5 --bench",
      "compare blas.spv --args gemm.args --against scalar"}},
    {"inspect", {"inspect blas.spv --remarks", "inspect gemm.cl n=512 --global 512,512 --remarks --cpu haswell"}},
    {"emit", {"emit blas.spv -k gemm --stage asm --local 16,16", "emit gemm.cl --stage asm --cpu znver4 -o gemm.s"}},
    {"devices", {"devices"}},
};

std::string commandLines(const std::vector<std::string> &commands) {
  return join(commands, "\n", [](const std::string &words) { return "  spirv-run " + words; });
}

std::vector<const CLI::App *> verbsOf(const CLI::App &app) { return app.get_subcommands({}); }

std::string roff(std::string_view text) {
  return "\\&" + replaceAll(replaceAll(replaceAll(std::string(text), "\\", "\\e"), "-", "\\-"), "\n", "\n\\&") + '\n';
}

std::string verbatim(std::string_view text) { return ".PP\n.nf\n" + roff(text) + ".fi\n"; }

std::string describeOptions(const CLI::App &verb, std::string_view group) {
  std::string page;
  for (const CLI::Option *option : verb.get_options()) {
    if (!option->nonpositional() || option == verb.get_help_ptr() || option->get_group() != group) continue;
    const std::string value = option->get_expected_min() == 0 ? "" : ' ' + option->get_type_name();
    page += ".TP\n.B " + roff(replaceAll(option->get_name(false, true), ",", ", ") + value) +
            roff(option->get_description() + '.');
  }
  return page;
}

} // namespace

void addExamples(CLI::App &app) {
  std::vector<std::string> firsts;
  for (CLI::App *verb : app.get_subcommands({})) {
    const std::vector<std::string> &own = examples.at(verb->get_name());
    firsts.push_back(own.front());
    const bool takesArguments = verb->get_option_no_throw("ARGUMENT") != nullptr;
    verb->footer((takesArguments ? std::string(argumentHelp) + "\n\n" : "") + "Examples:\n" + commandLines(own));
  }
  app.footer(std::string(argumentHelp) + "\n\nExamples:\n" + commandLines(firsts) +
             "\n\nspirv-run VERB --help lists a verb's options.\nExit status: " + std::string(statusHelp));
}

std::string manualPage(const CLI::App &app) {
  std::string page = std::string(".TH SPIRV-RUN 1 \"\" \"Weft ") + weft::version() + "\"\n.SH NAME\n" +
                     "spirv\\-run \\- run, check and time SPIR\\-V and OpenCL C kernels on the CPU\n" +
                     ".SH SYNOPSIS\n" + roff("spirv-run [VERB] MODULE [ARGUMENT...] --global X[,Y[,Z]] [OPTION...]") +
                     ".SH DESCRIPTION\n" + roff(app.get_description()) + verbatim(argumentHelp) + ".SH VERBS\n";
  for (const CLI::App *verb : verbsOf(app))
    page += ".SS " + verb->get_name() + '\n' + roff(verb->get_description() + '.') +
            verbatim(commandLines(examples.at(verb->get_name()))) + describeOptions(*verb, {"Options"});
  const CLI::App &bench = *app.get_subcommand("bench");
  return page + ".SH OPTIONS\n.SS The launch\n" + describeOptions(bench, {"Launch"}) + ".SS Results\n" +
         describeOptions(bench, {"Results"}) + ".SS Timing, for bench and compare\n" +
         describeOptions(bench, {"Timing"}) + ".SH EXIT STATUS\n" + roff(statusHelp) + ".SH ENVIRONMENT\n" +
         roff("OCL_ICD_VENDORS says where the OpenCL loader looks for drivers. NO_COLOR turns colour off. Weft's own "
              "variables begin with WEFT_, and are in settings.md.") +
         ".SH SEE ALSO\n" + roff("spirv-run.md and tutorial.md, in Weft's documentation.");
}

} // namespace spirv_run
