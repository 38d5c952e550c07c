#include "builtins/Bitcode.h"

// The build leaves one file of bitcode for each CPU level in WEFT_BITCODE_FOLDER.
#define WEFT_EMBED_BITCODE(level)                                                                                      \
  asm(".pushsection .rodata\n.balign 8\n"                                                                              \
      "weftBitcode" #level ": .incbin \"" WEFT_BITCODE_FOLDER "/" #level ".bc\"\n"                                     \
      "weftBitcode" #level "End:\n.popsection");                                                                       \
  extern "C" __attribute__((visibility("hidden"))) const char weftBitcode##level[], weftBitcode##level##End[]

WEFT_EMBED_BITCODE(Sse42);
WEFT_EMBED_BITCODE(Avx2);
WEFT_EMBED_BITCODE(Avx512);

namespace weft::builtins {

std::string_view embeddedBitcode(abi::CpuLevel cpu) {
  switch (cpu) {
  case abi::CpuLevel::Sse42: return {weftBitcodeSse42, weftBitcodeSse42End};
  case abi::CpuLevel::Avx2: return {weftBitcodeAvx2, weftBitcodeAvx2End};
  case abi::CpuLevel::Avx512: break;
  }
  return {weftBitcodeAvx512, weftBitcodeAvx512End};
}

} // namespace weft::builtins
