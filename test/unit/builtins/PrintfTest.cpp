#include "support/Printf.h"

#include <gtest/gtest.h>

#include <bit>
#include <vector>

namespace weft {
namespace {

using Record = abi::PrintfRecord;

Record integer(uint64_t value, uint8_t bits = 32, uint8_t components = 1) {
  return {value, Record::Kind::Integer, bits, components};
}

Record real(double value, uint8_t components = 1) {
  return {std::bit_cast<uint64_t>(value), Record::Kind::Float, 32, components};
}

Record pointer(const void *value) { return {std::bit_cast<uint64_t>(value), Record::Kind::Pointer, 64, 1}; }

std::optional<std::string> format(std::string_view text, const std::vector<Record> &records = {}) {
  return formatPrintf(text, records);
}

TEST(Printf, FormatsScalars) {
  EXPECT_EQ(format("100%% %d %u %#x", {integer(0xffffffff), integer(0xffffffff), integer(255)}),
            "100% -1 4294967295 0xff");
  EXPECT_EQ(format("[%-6.2f|%+e|%G|%a]", {real(1.5), real(2), real(1e-10), real(1)}),
            "[1.50  |+2.000000e+00|1E-10|0x1p+0]");
  EXPECT_EQ(format("%c%5.2s %s %p", {integer('x', 8), pointer("hello"), pointer(nullptr), integer(16, 64)}),
            "x   he (null) 0x10");
  EXPECT_EQ(format("%*.*d", {integer(6), integer(3), integer(7)}), "   007");
}

TEST(Printf, TakesIntegersAtTheNarrowerOfTheStatedAndTheRealSize) {
  EXPECT_EQ(format("%hhd %hu %d %ld", {integer(0x180), integer(0x10002), integer(0xff, 8), integer(~0ULL, 64)}),
            "-128 2 -1 -1");
  EXPECT_EQ(format("%d", {integer(1, 1)}), "1");
}

TEST(Printf, SeparatesComponentsWithCommas) {
  EXPECT_EQ(format("%2.1v2hlf %#v2hhx", {real(1, 2), real(2, 2), integer(250, 8, 2), integer(1, 8, 2)}),
            "1.0,2.0 0xfa,0x1");
}

TEST(Printf, RefusesWhatDoesNotFit) {
  for (const char *text : {"%", "%d %d", "%f", "%s", "%n", "%v2d", "%v0d", "%99999999999d", "%2000000d", "%*d"})
    EXPECT_EQ(format(text, {integer(1)}), std::nullopt) << text;
  EXPECT_EQ(format("%d", {real(1)}), std::nullopt);
}

TEST(Printf, BufferHoldsTextUntilItIsFlushedOrFull) {
  PrintfBuffer buffer;
  const Record record = integer(7);
  testing::internal::CaptureStdout();
  EXPECT_EQ(printFromKernel(&buffer, "%d\n", &record, 1), 0);
  EXPECT_EQ(printFromKernel(&buffer, "%f\n", &record, 1), -1);
  EXPECT_EQ(testing::internal::GetCapturedStdout(), "");

  testing::internal::CaptureStdout();
  buffer.flush();
  EXPECT_EQ(testing::internal::GetCapturedStdout(), "7\n");

  testing::internal::CaptureStdout();
  buffer.append(std::string(PrintfBuffer::capacity + 1, 'x'));
  EXPECT_EQ(testing::internal::GetCapturedStdout().size(), PrintfBuffer::capacity + 1);
}

} // namespace
} // namespace weft
