#include "Modules.h"

#include <llvm/ADT/StringRef.h>

#include <cstring>
#include <random>

namespace weft::test {
namespace {

/// The modules of the execution tests and of the tests of kernel IR, as binaries.
std::vector<std::pair<std::string, std::string>> samples() {
  std::vector<std::pair<std::string, std::string>> result;
  for (const char *folder : {"instructions", "reader"}) {
    for (const auto &file : std::filesystem::directory_iterator(std::filesystem::path(WEFT_LIT_DIR) / folder)) {
      if (file.path().extension() != ".spvasm") continue;
      std::string text = litFile(file.path());
      const llvm::StringRef original = text;
      const bool needsKernel = original.contains("%compute =");
      if (!original.contains("OpMemoryModel")) text.insert(0, litFile("instructions/Inputs/prologue.spvasm"));
      if (needsKernel) text += litFile("instructions/Inputs/each-item.spvasm");
      result.emplace_back(file.path().filename(), toBinary(text));
    }
  }
  std::ranges::sort(result);
  return result;
}

/// Mostly a word that is plausible, since that gets further into the reader than noise does.
uint32_t corrupt(uint32_t word, uint32_t idBound, std::mt19937 &random) {
  const uint32_t noise = random();
  switch (random() % 8) {
  case 0: return noise;
  case 1: return word ^ 1U << noise % 32;
  case 2: return noise % 2 ? 0 : ~(noise / 2 % 2);
  case 3: return word + (noise % 2 ? 0x10000 : -0x10000);
  default: return word > 0xffff ? (word & 0xffff0000) | noise % 404 : noise % idBound;
  }
}

/// The seed is GoogleTest's if `--gtest_shuffle` is given, so with `--gtest_repeat` this runs for as long as one likes.
TEST(Corruption, OneWrongWordIsAnErrorWithItsPlaceOrIsHarmless) {
  constexpr unsigned trialsPerModule = 600;
  std::mt19937 random(GTEST_FLAG_GET(shuffle) ? testing::UnitTest::GetInstance()->random_seed() : 1);
  const auto modules = samples();
  unsigned errors = 0;
  for (const auto &[name, original] : modules) {
    ASSERT_FALSE(errorOf(original)) << name;
    std::vector<uint32_t> words(original.size() / 4);
    std::memcpy(words.data(), original.data(), original.size());

    for (unsigned trial = 0; trial < trialsPerModule; ++trial) {
      const size_t index = random() % words.size();
      const uint32_t word = corrupt(words[index], words[3], random);
      std::string module = original;
      std::memcpy(&module[index * 4], &word, 4);
      const std::optional<Error> error = errorOf(module);
      if (!error) continue;
      ++errors;
      const bool blamesModule =
          error->kind() == Error::Kind::InvalidModule || error->kind() == Error::Kind::Unsupported;
      ASSERT_TRUE(blamesModule && llvm::StringRef(error->what()).contains("word "))
          << name << " with word " << index << " set to " << word << ": " << error->what();
    }
  }
  EXPECT_GT(errors, modules.size() * trialsPerModule / 3);
}

} // namespace
} // namespace weft::test
