# Weft needs the standard library of GCC 16, whether GCC or clang compiles it.

include(CheckSourceCompiles)
check_source_compiles(CXX "
  #include <version>
  static_assert(_GLIBCXX_RELEASE >= 16);
  int main() {}" WEFT_HAS_LIBSTDCXX_16)
if(NOT WEFT_HAS_LIBSTDCXX_16)
  unset(WEFT_HAS_LIBSTDCXX_16 CACHE)
  message(FATAL_ERROR "Weft needs GCC 16 or newer, or clang 22 with its standard library, but the compiler is "
    "${CMAKE_CXX_COMPILER_ID} ${CMAKE_CXX_COMPILER_VERSION} (${CMAKE_CXX_COMPILER}). See docs/install.md.")
endif()

# That library asks for std::find's loop to be unrolled, and clang warns wherever it can't do that.
add_compile_options($<$<CXX_COMPILER_ID:Clang>:-Wno-pass-failed>)
