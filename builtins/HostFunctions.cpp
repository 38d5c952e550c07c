#include "builtins/Library.h"

#include "support/Printf.h"

#include <dlfcn.h>
#include <sleef.h>

#include <cmath>
#include <cstring>
#include <string>

// What LLVM's code generator calls in the compiler's support library. Only the addresses matter here.
#define WEFT_SUPPORT_FUNCTIONS(apply)                                                                                  \
  apply(extendhfsf2) apply(extendhfdf2) apply(truncsfhf2) apply(truncdfhf2) apply(divti3) apply(udivti3) apply(modti3) \
      apply(umodti3) apply(floattisf) apply(floattidf) apply(floatuntisf) apply(floatuntidf) apply(fixsfti)            \
          apply(fixdfti) apply(fixunssfti) apply(fixunsdfti) apply(powisf2) apply(powidf2)
#define WEFT_DECLARE(name) extern "C" void name() __asm__("__" #name);
#define WEFT_ENTRY(name) {"__" #name, address(name)},

WEFT_SUPPORT_FUNCTIONS(WEFT_DECLARE)

namespace weft::builtins {
namespace {

struct HostFunction {
  std::string_view name;
  void *address;
};

template <class Function> void *address(Function *function) { return reinterpret_cast<void *>(function); }

template <auto Function, class... Operands> double inLongDouble(Operands... operands) {
  return static_cast<double>(Function(operands...));
}

/// Looks in the very library that Weft is linked with. A table would make every process bind hundreds of symbols.
void *findSleefFunction(std::string_view name) {
  static void *const library = [] {
    Dl_info info{};
    return dladdr(address(Sleef_sin_u10), &info) ? dlopen(info.dli_fname, RTLD_LAZY | RTLD_NOLOAD) : nullptr;
  }();
  return library ? dlsym(library, std::string(name).c_str()) : nullptr;
}

} // namespace

void *findHostFunction(std::string_view name) {
  if (name.starts_with("Sleef_")) return findSleefFunction(name);

  using Binary = double(double, double);
  static const HostFunction functions[] = {{abi::printfFunctionName, address(printFromKernel)},
                                           {abi::assertionFunctionName, address(failAssertionFromKernel)},
                                           {"weft.host.acosh", address(inLongDouble<acoshl, double>)},
                                           {"weft.host.asinh", address(inLongDouble<asinhl, double>)},
                                           {"weft.host.atan2", address(inLongDouble<atan2l, double, double>)},
                                           {"weft.host.cosh", address(inLongDouble<coshl, double>)},
                                           {"weft.host.exp", address(inLongDouble<expl, double>)},
                                           {"weft.host.hypot", address(inLongDouble<hypotl, double, double>)},
                                           {"weft.host.log1p", address(inLongDouble<log1pl, double>)},
                                           {"weft.host.pow", address(inLongDouble<powl, double, double>)},
                                           {"weft.host.sinh", address(inLongDouble<sinhl, double>)},

                                           {"memcpy", address(std::memcpy)},
                                           {"memmove", address(std::memmove)},
                                           {"memset", address(std::memset)},
                                           {"fma", address<double(double, double, double)>(std::fma)},
                                           {"fmaf", address(fmaf)},
                                           {"fmax", address<Binary>(std::fmax)},
                                           {"fmaxf", address(fmaxf)},
                                           {"fmin", address<Binary>(std::fmin)},
                                           {"fminf", address(fminf)},
                                           {"fmod", address<Binary>(std::fmod)},
                                           {"fmodf", address(fmodf)},
                                           WEFT_SUPPORT_FUNCTIONS(WEFT_ENTRY)};
  for (const HostFunction &function : functions)
    if (function.name == name) return function.address;
  return nullptr;
}

} // namespace weft::builtins
