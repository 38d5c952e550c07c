#include "jit/DiskCache.h"
#include "jit/CacheEntry.h"

#include <gtest/gtest.h>

#include <fstream>
#include <set>
#include <unistd.h>

namespace weft::jit {
namespace {

namespace fs = std::filesystem;

class Cache : public testing::Test {
protected:
  void TearDown() override { fs::remove_all(folder); }

  fs::path folder = fs::path(testing::TempDir()) / ("weft-cache-" + std::to_string(getpid()));
  DiskCache cache{folder, 2500};
};

TEST_F(Cache, GivesBackWhatWasStored) {
  EXPECT_EQ(cache.load("a"), std::nullopt);
  cache.store("a", std::string("x\0y", 3));
  EXPECT_EQ(cache.load("a"), std::string("x\0y", 3));
  EXPECT_EQ(fs::status(folder).permissions(), fs::perms::owner_all);
}

TEST_F(Cache, MissesDamagedEntries) {
  for (const uintmax_t size : {0, 3, 8, 50}) {
    cache.store("a", std::string(100, 'x'));
    fs::resize_file(folder / "a", size);
    EXPECT_EQ(cache.load("a"), std::nullopt) << size;
  }
  cache.store("a", "contents");
  fs::copy_file(folder / "a", folder / "b");
  EXPECT_EQ(cache.load("b"), std::nullopt);
}

TEST_F(Cache, IgnoresAFolderThatOthersCanWrite) {
  cache.store("a", "contents");
  fs::permissions(folder, fs::perms::all);
  EXPECT_EQ(cache.load("a"), std::nullopt);
  cache.store("b", "contents");
  EXPECT_FALSE(fs::exists(folder / "b"));
}

TEST_F(Cache, SurvivesAFileInTheFoldersPlace) {
  std::ofstream(folder) << "not a folder";
  cache.store("a", "contents");
  EXPECT_EQ(cache.load("a"), std::nullopt);
}

TEST_F(Cache, DropsTheLeastRecentlyUsed) {
  auto time = fs::file_time_type::clock::now() - std::chrono::hours(9);
  for (const char *key : {"a", "b", "c"}) {
    DiskCache(folder).store(key, std::string(1000, 'x'));
    fs::last_write_time(folder / key, time += std::chrono::hours(1));
  }
  ASSERT_TRUE(cache.load("a"));
  cache.prune();
  EXPECT_TRUE(cache.load("a"));
  EXPECT_FALSE(cache.load("b"));
  EXPECT_TRUE(cache.load("c"));
}

TEST(CacheEntry, KeepsAllThatALaunchNeeds) {
  const Compiled original{
      std::string("\0code", 5), {1U << 20, 24}, {false, true, {1, 300}, {0}, true, {{1, 200, 8, true}}, {{4, 2}}}};
  const std::optional<Compiled> copy = fromCacheEntry(toCacheEntry(original));
  ASSERT_TRUE(copy);
  EXPECT_EQ(copy->output, original.output);
  EXPECT_EQ(copy->scratch.fixedBytes, 1U << 20);
  EXPECT_EQ(copy->scratch.bytesPerItem, 24U);
  EXPECT_FALSE(copy->traits.seesGroups);
  EXPECT_TRUE(copy->traits.mayWait);
  EXPECT_EQ(copy->traits.steeringParameters, original.traits.steeringParameters);
  EXPECT_EQ(copy->traits.writtenParameters, original.traits.writtenParameters);
  EXPECT_EQ(copy->traits.members, original.traits.members);
  EXPECT_EQ(copy->traits.gridBounds, original.traits.gridBounds);
  EXPECT_FALSE(fromCacheEntry("\x01\x02"));
}

TEST(CacheEntry, HasAKeyForEachAssumption) {
  const abi::Size3 size{4, 1, 1};
  const std::vector<Variant> variants = {{},
                                         {.width = 1},
                                         {.hot = true},
                                         {.smallRange = true},
                                         {.uniformGroups = true},
                                         {.disjointBuffers = true},
                                         {.coversGridBounds = true},
                                         {.globalSize = size},
                                         {.globalOffset = size},
                                         {.localSize = size},
                                         {.values = {{0, 1}}},
                                         {.values = {{0, 2}}},
                                         {.values = {{1, 1}}}};
  std::set<std::string> keys = {cacheKey("other", "k", {}), cacheKey("program", "other", {})};
  for (const Variant &variant : variants) keys.insert(cacheKey("program", "k", variant));
  EXPECT_EQ(keys.size(), variants.size() + 2);

  const auto with = [](uint64_t bits) {
    return hashProgram({{{.contents = "words", .specializationValues = {{7, bits}}}}});
  };
  EXPECT_NE(with(1), with(2));
}

} // namespace
} // namespace weft::jit
