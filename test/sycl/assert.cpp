// assert in kernels. A true one changes nothing; a false one, run in a child
// process, must print its text and make `wait` throw, which there ends the program.
#undef NDEBUG
#include "Check.h"
#include <cassert>
#include <csignal>
#include <string>
#include <sys/wait.h>

void run(sycl::queue &q, int limit) {
  check::SharedArray<int> mem(q, 8);
  int *p = mem.get();
  q.parallel_for<class Asserting>(8, [=](sycl::id<1> i) {
    assert(int(i) < limit && "index beyond limit");
    p[i] = 1;
  });
  q.wait();
  for (int i = 0; i < limit; ++i) EXPECT(p[i] == 1);
}

int main(int argc, char **argv) {
  sycl::queue q = check::weftQueue();
  if (argc > 1) return run(q, 7), 0;

  check::section("true assertion", [&] { run(q, 8); });
  check::section("false assertion", [&] {
    FILE *child = popen(("ulimit -c 0; exec '" + std::string(argv[0]) + "' child 2>&1").c_str(), "r");
    std::string text;
    for (int c; (c = std::fgetc(child)) != EOF;) text += char(c);
    const int status = pclose(child);
    std::printf("  child's status %d, output:\n%s", status, text.c_str());
    EXPECT(text.find("index beyond limit") != std::string::npos);
    EXPECT(WIFSIGNALED(status) && WTERMSIG(status) == SIGABRT);
  });
  return check::verdict();
}
