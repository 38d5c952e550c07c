// When the system refuses Weft memory, the call fails and the context goes on working.

#include "Session.h"

#include <sys/resource.h>
#include <unistd.h>

namespace {

/// While it lives, the process can map only a little more than it has.
class Shortage {
public:
  explicit Shortage(rlim_t spareBytes = 64 << 20) {
    rlim_t pages = 0;
    std::ifstream("/proc/self/statm") >> pages;
    getrlimit(RLIMIT_AS, &before);
    const rlimit tight{pages * getpagesize() + spareBytes, before.rlim_max};
    EXPECT_EQ(setrlimit(RLIMIT_AS, &tight), 0);
  }
  ~Shortage() { setrlimit(RLIMIT_AS, &before); }

private:
  rlimit before{};
};

struct Needy : Session {
  /// Its one group needs a gibibyte.
  cl_kernel hungryKernel() {
    const char *source = "kernel void hungry(global int *out) {"
                         "  int own[1 << 18]; own[*out] = 7; barrier(CLK_LOCAL_MEM_FENCE);"
                         "  if (get_global_id(0) == 0) out[1] = own[*out];"
                         "}";
    cl_program program = make(clReleaseProgram, clCreateProgramWithSource, context, 1, &source, nullptr);
    EXPECT_OK(build(program));
    cl_kernel kernel = make(clReleaseKernel, clCreateKernel, program, "hungry");
    set(kernel, 0, out);
    return kernel;
  }

  cl_int launch(cl_kernel kernel, size_t items) {
    const cl_int status = clEnqueueNDRangeKernel(queue, kernel, 1, nullptr, &items, &items, 0, nullptr, nullptr);
    return status ? status : clFinish(queue);
  }

  cl_mem out = makeBuffer({0, 0});
};

TEST(OutOfMemory, ForABuffer) {
  inNewProcess([] {
    Session session;
    {
      const Shortage shortage;
      EXPECT_EQ(failureOf(clCreateBuffer, session.context, 0, 256 << 20, nullptr), CL_MEM_OBJECT_ALLOCATION_FAILURE);
      EXPECT_EQ(clSVMAlloc(session.context, 0, 256 << 20, 0), nullptr);
    }
    EXPECT_OK(session.compute());
  });
}

TEST(OutOfMemory, ForPrivateMemory) {
  inNewProcess([] {
    Needy session;
    cl_kernel kernel = session.hungryKernel();
    EXPECT_OK(session.launch(kernel, 1));
    const Shortage shortage;
    EXPECT_EQ(session.launch(kernel, 1024), CL_OUT_OF_RESOURCES);
    EXPECT_OK(session.launch(kernel, 1));
    EXPECT_EQ(session.read(session.out), Words({0, 7}));
  });
}

TEST(OutOfMemory, ForTheCompiler) {
  inNewProcess([] {
    Needy session;
    EXPECT_OK(session.compute());
    cl_kernel kernel = session.hungryKernel();
    {
      const Shortage shortage;
      EXPECT_EQ(session.launch(kernel, 1), CL_OUT_OF_RESOURCES);
    }
    EXPECT_OK(session.launch(kernel, 1));
    EXPECT_EQ(session.read(session.out), Words({0, 7}));
  });
}

TEST(OutOfMemory, ForAProgramsVariables) {
  inNewProcess([] {
    Session session;
    EXPECT_OK(session.compute());
    const char *source = "global char huge[1 << 30]; kernel void use(global int *out) { *out = huge[*out]++; }";
    cl_program program =
        session.make(clReleaseProgram, clCreateProgramWithSource, session.context, 1, &source, nullptr);
    {
      const Shortage shortage(512 << 20); // Enough for the compiler itself.
      EXPECT_EQ(clBuildProgram(program, 0, nullptr, "-cl-std=CL3.0", nullptr, nullptr), CL_BUILD_PROGRAM_FAILURE);
      EXPECT_EQ(queryText(clGetProgramBuildInfo, program, session.device, CL_PROGRAM_BUILD_LOG),
                "cannot allocate memory for a program's code or variables");
    }
    EXPECT_OK(session.compute());
  });
}

} // namespace
