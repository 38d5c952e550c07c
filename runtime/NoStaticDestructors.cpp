/// The linker sends here each request to destroy a static object of libweft.so at exit, LLVM's included, and none is
/// granted. So the host may use Weft from its own static destructors, or exit while a kernel is being compiled.
// NOLINTNEXTLINE(bugprone-reserved-identifier, readability-identifier-naming): the linker dictates the name.
extern "C" int __wrap___cxa_atexit(void (*)(void *), void *, void *) { return 0; }
