#include "test/unit/opencl/Driver.h"

#include <csignal>
#include <filesystem>
#include <thread>
#include <unistd.h>

namespace {

constexpr const char *storesValue = "kernel void run(global int *out) { *out = VALUE; }";

class Source : public Driver {
protected:
  cl_program fromSource(const std::string &text) {
    const char *string = text.c_str();
    return make(clReleaseProgram, clCreateProgramWithSource, context, 1, &string, nullptr);
  }

  static cl_int buildWith(cl_program program, const std::string &options) {
    return clBuildProgram(program, 0, nullptr, options.c_str(), nullptr, nullptr);
  }

  cl_program built(cl_program program, const std::string &options = "") {
    EXPECT_OK(buildWith(program, options)) << logOf(program);
    return program;
  }

  cl_program compiled(cl_program program) {
    EXPECT_OK(clCompileProgram(program, 0, nullptr, "", 0, nullptr, nullptr, nullptr, nullptr)) << logOf(program);
    return program;
  }

  cl_program linked(const std::vector<cl_program> &inputs, const char *options = "") {
    return make(clReleaseProgram, clLinkProgram, context, 0, nullptr, options, inputs.size(), inputs.data(), nullptr,
                nullptr);
  }

  static std::vector<unsigned char> binaryOf(cl_program program) {
    std::vector<unsigned char> binary(query<size_t>(clGetProgramInfo, program, CL_PROGRAM_BINARY_SIZES));
    unsigned char *place = binary.data();
    EXPECT_OK(clGetProgramInfo(program, CL_PROGRAM_BINARIES, sizeof place, static_cast<void *>(&place), nullptr));
    return binary;
  }

  cl_program reloaded(cl_program program) {
    const std::vector<unsigned char> binary = binaryOf(program);
    const unsigned char *bytes = binary.data();
    const size_t size = binary.size();
    return make(clReleaseProgram, clCreateProgramWithBinary, context, 1, &device, &size, &bytes, nullptr);
  }

  std::string logOf(cl_program program) {
    return queryText(clGetProgramBuildInfo, program, device, CL_PROGRAM_BUILD_LOG);
  }

  cl_program_binary_type typeOf(cl_program program) {
    return query<cl_program_binary_type>(clGetProgramBuildInfo, program, device, CL_PROGRAM_BINARY_TYPE);
  }

  /// What the kernel `run` stores, if the launch ends with `status`.
  cl_uint resultOf(cl_program program, size_t global = 1, size_t local = 1, cl_int status = CL_SUCCESS) {
    cl_kernel kernel = clCreateKernel(program, "run", nullptr);
    cl_mem out = makeBuffer({0});
    EXPECT_OK(set(kernel, 0, out));
    EXPECT_EQ(clEnqueueNDRangeKernel(queue, kernel, 1, nullptr, &global, &local, 0, nullptr, nullptr), status);
    const cl_uint result = read(out).front();
    EXPECT_OK(clReleaseKernel(kernel));
    return result;
  }
};

TEST_F(Source, StringsAreJoined) {
  std::array<const char *, 2> strings{"kernel void run(global int *out) {cut", " *out = 4; }"};
  const std::array<size_t, 2> lengths{34, 0};
  cl_program program = make(clReleaseProgram, clCreateProgramWithSource, context, 2, strings.data(), lengths.data());
  EXPECT_EQ(queryText(clGetProgramInfo, program, CL_PROGRAM_SOURCE), "kernel void run(global int *out) { *out = 4; }");
  EXPECT_EQ(resultOf(built(program)), 4U);
}

TEST_F(Source, AFailedBuildHasALogAndAGoodOneMayFollow) {
  cl_program program = fromSource(storesValue);
  EXPECT_EQ(buildWith(program, "-nonsense"), CL_INVALID_BUILD_OPTIONS);
  EXPECT_EQ(buildWith(program, ""), CL_BUILD_PROGRAM_FAILURE);
  EXPECT_TRUE(logOf(program).starts_with("<source>:1:43: error: use of undeclared identifier")) << logOf(program);
  EXPECT_EQ(typeOf(program), cl_program_binary_type(CL_PROGRAM_BINARY_TYPE_NONE));
  EXPECT_EQ(resultOf(built(program, "-D VALUE=5")), 5U);
  EXPECT_EQ(logOf(program), "");
  EXPECT_EQ(resultOf(built(program, "-D VALUE=6")), 6U);
}

TEST_F(Source, BuildsRunSideBySideAndLeaveSignalsAlone) {
  const auto handlers = [] {
    std::vector<void (*)(int)> all;
    for (int signal = 1; signal < SIGSYS; ++signal)
      if (struct sigaction action{}; sigaction(signal, nullptr, &action) == 0) all.push_back(action.sa_handler);
    return all;
  };
  const auto before = handlers();
  const std::array programs{fromSource(storesValue), fromSource(storesValue), fromSource(storesValue)};
  {
    const std::jthread first([&] { built(programs[0], "-DVALUE=1"); });
    const std::jthread second([&] { built(programs[1], "-DVALUE=2"); });
    EXPECT_EQ(buildWith(programs[2], ""), CL_BUILD_PROGRAM_FAILURE);
  }
  EXPECT_EQ(resultOf(programs[0]), 1U);
  EXPECT_EQ(resultOf(programs[1]), 2U);
  EXPECT_EQ(handlers(), before);
}

TEST_F(Source, ABinaryHoldsItsOptionsAndIncludedFiles) {
  const std::filesystem::path folder = testing::TempDir() + "weft headers " + std::to_string(getpid());
  std::filesystem::create_directory(folder);
  std::ofstream(folder / "value.h") << "#define VALUE (40 + MORE)\n";
  cl_program program =
      built(fromSource(std::string("#include <value.h>\n") + storesValue), "-DMORE=2 -I \"" + folder.string() + "\"");
  std::filesystem::remove_all(folder);

  cl_program copy = reloaded(program);
  EXPECT_EQ(typeOf(copy), cl_program_binary_type(CL_PROGRAM_BINARY_TYPE_EXECUTABLE));
  EXPECT_EQ(resultOf(built(copy)), 42U);
  EXPECT_EQ(binaryOf(copy), binaryOf(program));
  EXPECT_EQ(resultOf(reloaded(program)), 42U) << "without a build";
}

TEST_F(Source, ADamagedBinaryIsRefused) {
  const std::vector<unsigned char> whole = binaryOf(built(fromSource(storesValue), "-DVALUE=1"));
  const auto load = [&](const unsigned char *bytes, size_t size) {
    return failureOf(clCreateProgramWithBinary, context, 1, &device, &size, &bytes, nullptr);
  };
  for (size_t index = 1; index < whole.size(); ++index) {
    std::vector<unsigned char> changed = whole;
    changed[index] ^= 0x81;
    EXPECT_EQ(load(changed.data(), changed.size()), CL_INVALID_BINARY);
    EXPECT_EQ(load(whole.data(), index), CL_INVALID_BINARY);
  }
}

TEST_F(Source, ObjectsAndLibrariesLink) {
  cl_program header = fromSource("int twice(int);\n#define VALUE twice(21)");
  const char *name = "nested/twice.h";
  cl_program caller = fromSource(std::string("#include \"nested/twice.h\"\n") + storesValue);
  EXPECT_OK(clCompileProgram(caller, 0, nullptr, "", 1, &header, &name, nullptr, nullptr));
  EXPECT_EQ(typeOf(caller), cl_program_binary_type(CL_PROGRAM_BINARY_TYPE_COMPILED_OBJECT));
  cl_program library = linked({compiled(fromSource("int twice(int x) { return 2 * x; }"))}, "-create-library");
  EXPECT_EQ(typeOf(library), cl_program_binary_type(CL_PROGRAM_BINARY_TYPE_LIBRARY));
  EXPECT_EQ(resultOf(linked({reloaded(caller), reloaded(library)}, "-cl-fast-relaxed-math")), 42U);

  cl_int status = CL_SUCCESS;
  cl_program failed = clLinkProgram(context, 0, nullptr, "", 1, &caller, nullptr, nullptr, &status);
  EXPECT_EQ(status, CL_LINK_PROGRAM_FAILURE);
  EXPECT_EQ(logOf(failed), "the function 'twice' is called but never defined");
  EXPECT_OK(clReleaseProgram(failed));
  EXPECT_EQ(failureOf(clLinkProgram, context, 0, nullptr, "-w", 1, &caller, nullptr, nullptr),
            CL_INVALID_LINKER_OPTIONS);
  EXPECT_EQ(failureOf(clLinkProgram, context, 0, nullptr, "", 1, &header, nullptr, nullptr), CL_INVALID_OPERATION);
}

TEST_F(Source, ObjectsOfBothLanguagesLink) {
  cl_program source = compiled(fromSource("kernel void other(global int *out) { *out = 1; }"));
  cl_program program = linked({source, compiled(makeProgram())});
  EXPECT_EQ(queryText(clGetProgramInfo, program, CL_PROGRAM_KERNEL_NAMES), "other;run");
  EXPECT_EQ(resultOf(built(reloaded(program))), 1U);
}

TEST_F(Source, SpecializationConstantsReachBuildsLinksAndBinaries) {
  cl_program program = makeProgram();
  EXPECT_EQ(resultOf(built(program)), 1U);
  const cl_uint value = 9;
  EXPECT_EQ(clSetProgramSpecializationConstant(program, 8, sizeof value, &value), CL_INVALID_SPEC_ID);
  EXPECT_EQ(clSetProgramSpecializationConstant(program, 7, 2, &value), CL_INVALID_VALUE);
  EXPECT_EQ(clSetProgramSpecializationConstant(fromSource(storesValue), 7, sizeof value, &value), CL_INVALID_PROGRAM);
  EXPECT_OK(clSetProgramSpecializationConstant(program, 7, sizeof value, &value));
  EXPECT_EQ(resultOf(built(reloaded(built(program)))), value);
  EXPECT_EQ(resultOf(linked({compiled(program)})), value);
}

TEST_F(Source, LinkedObjectsKeepTheirOwnSpecializationConstants) {
  cl_program other = makeProgram(module(OTHER_KERNELS));
  cl_program own = makeProgram();
  const cl_uint forOther = 5, forOwn = 9;
  EXPECT_OK(clSetProgramSpecializationConstant(other, 7, sizeof forOther, &forOther));
  EXPECT_EQ(resultOf(linked({compiled(other), compiled(own)})), 1U);
  EXPECT_OK(clSetProgramSpecializationConstant(own, 7, sizeof forOwn, &forOwn));
  EXPECT_EQ(resultOf(built(reloaded(linked({other, compiled(own)})))), forOwn);
}

TEST_F(Source, OnlyNewerVersionsMayHavePartialGroups) {
  cl_program program = fromSource("kernel void run(global int *out) { atomic_inc(out); }");
  EXPECT_EQ(resultOf(built(program), 3, 2, CL_INVALID_WORK_GROUP_SIZE), 0U);
  EXPECT_EQ(resultOf(built(program, "-cl-std=CL3.0"), 3, 2), 3U);
  EXPECT_EQ(resultOf(built(program, "-cl-std=CL3.0 -cl-uniform-work-group-size"), 3, 2, CL_INVALID_WORK_GROUP_SIZE),
            0U);
}

TEST_F(Source, PrivateMemoryCountsTheArraysThatAKernelReaches) {
  cl_program program = built(fromSource(R"(
    int pick(int index) { int table[100] = {index}; return table[index]; }
    kernel void arrays(global int *out) { long own[5] = {*out}; *out = own[*out] + pick(*out); }
    kernel void scalars(global int *out) { int value = *out; *out = value * value; })"));
  const auto bytesOf = [&](const char *name) {
    cl_kernel kernel = make(clReleaseKernel, clCreateKernel, program, name);
    return query<cl_ulong>(clGetKernelWorkGroupInfo, kernel, device, CL_KERNEL_PRIVATE_MEM_SIZE);
  };
  EXPECT_EQ(bytesOf("arrays"), 440U);
  EXPECT_EQ(bytesOf("scalars"), 0U);
}

TEST_F(Source, KernelsTellHowTheyAreDeclared) {
  cl_program program = built(fromSource(R"(
    kernel __attribute__((reqd_work_group_size(4, 2, 1), vec_type_hint(uint4)))
    void run(const global float4 *restrict in, local volatile unsigned *tile, write_only image2d_t image) {})"),
                             "-cl-kernel-arg-info");
  cl_kernel kernel = make(clReleaseKernel, clCreateKernel, program, "run");
  EXPECT_EQ(queryText(clGetKernelInfo, kernel, CL_KERNEL_ATTRIBUTES),
            "reqd_work_group_size(4,2,1) vec_type_hint(uint4)");
  EXPECT_EQ(queryText(clGetKernelArgInfo, kernel, 0, CL_KERNEL_ARG_NAME), "in");
  EXPECT_EQ(queryText(clGetKernelArgInfo, kernel, 0, CL_KERNEL_ARG_TYPE_NAME), "float4*");
  EXPECT_EQ(queryText(clGetKernelArgInfo, kernel, 1, CL_KERNEL_ARG_TYPE_NAME), "uint*");
  EXPECT_EQ(query<cl_long>(clGetKernelArgInfo, kernel, 0, CL_KERNEL_ARG_TYPE_QUALIFIER),
            CL_KERNEL_ARG_TYPE_CONST | CL_KERNEL_ARG_TYPE_RESTRICT);
  EXPECT_EQ(query<cl_int>(clGetKernelArgInfo, kernel, 1, CL_KERNEL_ARG_ADDRESS_QUALIFIER), CL_KERNEL_ARG_ADDRESS_LOCAL);
  EXPECT_EQ(query<cl_int>(clGetKernelArgInfo, kernel, 2, CL_KERNEL_ARG_ACCESS_QUALIFIER),
            CL_KERNEL_ARG_ACCESS_WRITE_ONLY);
  EXPECT_EQ(clGetKernelArgInfo(kernel, 3, CL_KERNEL_ARG_NAME, 0, nullptr, nullptr), CL_INVALID_ARG_INDEX);
  EXPECT_EQ(clGetKernelArgInfo(makeKernel("run"), 0, CL_KERNEL_ARG_NAME, 0, nullptr, nullptr),
            CL_KERNEL_ARG_INFO_NOT_AVAILABLE);
}

} // namespace
