// Output from kernels: sycl::stream and printf, checked by capturing stdout (POSIX).
#include "Check.h"
#include <string>
#include <unistd.h>

template <class F> std::string captured(F body) {
  struct Redirect {
    FILE *file = std::tmpfile();
    int saved = dup(STDOUT_FILENO);
    Redirect() { std::fflush(stdout), dup2(fileno(file), STDOUT_FILENO); }
    ~Redirect() { std::fflush(stdout), dup2(saved, STDOUT_FILENO), close(saved), std::fclose(file); }
  } redirect;
  body();
  std::fflush(stdout);
  std::string text(4096, '\0');
  text.resize(pread(fileno(redirect.file), text.data(), text.size(), 0));
  return text;
}

bool contains(const std::string &text, const std::string &part) {
  if (text.find(part) != std::string::npos) return true;
  std::printf("  captured: %s\n", text.c_str());
  return false;
}

int main() {
  sycl::queue q = check::weftQueue();

  check::section("sycl::stream", [&] {
    const std::string text = captured([&] {
      q.submit([&](sycl::handler &h) {
        sycl::stream out{4096, 128, h};
        h.parallel_for<class Stream>(4, [=](sycl::id<1> i) { out << "item " << i[0] << ' ' << 1.5f << sycl::endl; });
      });
      q.wait();
    });
    for (int i = 0; i < 4; ++i) EXPECT(contains(text, "item " + std::to_string(i) + " 1.5\n"));
  });

  check::section("printf", [&] {
    const std::string text = captured([&] {
      q.parallel_for<class Printf>(4, [=](sycl::id<1> i) {
         sycl::ext::oneapi::experimental::printf("item %d %5.2f %s %#lx %c\n", int(i), 2.5f, "text", 1ul << 40, 'z');
       }).wait();
    });
    for (int i = 0; i < 4; ++i) EXPECT(contains(text, "item " + std::to_string(i) + "  2.50 text 0x10000000000 z\n"));
  });
  return check::verdict();
}
