#include "device-build/KernelCache.h"
#include "test/unit/packaging/Random.h"

#include <csignal>
#include <fcntl.h>
#include <filesystem>
#include <fstream>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

using namespace lanewise;
namespace fs = std::filesystem;

namespace {

class Cache : public testing::Test {
protected:
  Cache() { store("key", "code"); }
  ~Cache() override { fs::remove_all(Root); }

  static std::string makeRoot() {
    std::string Path = testing::TempDir() + "lanewise-cache-XXXXXX";
    return mkdtemp(Path.data());
  }

  void store(const std::string &Key, const std::string &Code) {
    ASSERT_EQ(toString(Kernels.store(Key, Code)), "");
  }

  std::string missReason(const std::string &Key = "key") {
    return errorOf(Kernels.load(Key));
  }

  std::string Root = makeRoot();
  KernelCache Kernels{Root};
  std::string Entry = Kernels.folder() + "/key.so";
};

} // namespace

TEST_F(Cache, EntriesRoundTrip) {
  for (unsigned Seed = 0; Seed < 20; ++Seed) {
    std::string Code = Random(Seed).bytes(50000);
    store("key", Code);
    EXPECT_EQ(valueOf(Kernels.load("key")).Code.str(), Code);
  }
  EXPECT_EQ(missReason("other"), "there is no entry");
}

TEST_F(Cache, EveryFlipAndTruncationIsAMiss) {
  std::string Good;
  std::getline(std::ifstream(Entry), Good, '\0');
  for (size_t Index = 0; Index < Good.size(); ++Index) {
    std::string Flipped = Good;
    Flipped[Index] ^= char(1 << Index % 8);
    for (const std::string &Bad : {Flipped, Good.substr(0, Index)}) {
      std::ofstream(Entry) << Bad;
      EXPECT_EQ(missReason(), "the entry is damaged");
    }
  }
}

TEST_F(Cache, AnEntryUnderAnotherNameIsAMiss) {
  fs::rename(Entry, Kernels.folder() + "/yek.so");
  EXPECT_EQ(missReason("yek"), "the entry is damaged");
}

TEST_F(Cache, APipeIsAMissAndNoHang) {
  fs::remove(Entry);
  ASSERT_EQ(mkfifo(Entry.c_str(), 0600), 0);
  EXPECT_EQ(missReason(), "the entry cannot be read");
}

TEST_F(Cache, IsPrivate) {
  EXPECT_EQ(fs::status(Kernels.folder()).permissions(), fs::perms::owner_all);
  chmod(Entry.c_str(), 0620);
  EXPECT_EQ(missReason(), "another user could have written the entry");
  chmod(Entry.c_str(), 0600);
  chmod(Kernels.folder().c_str(), 0707);
  EXPECT_CONTAINS(missReason(), "is not private");
  EXPECT_CONTAINS(toString(Kernels.store("new", "code")), "is not private");
}

TEST_F(Cache, AnotherUsersEntryIsAMiss) {
  if (chown(Entry.c_str(), geteuid() + 1, -1))
    GTEST_SKIP() << "only root can give a file away";
  EXPECT_EQ(missReason(), "another user could have written the entry");
}

TEST_F(Cache, APathThatOthersCanRedirectIsNotHandedOut) {
  chmod(Root.c_str(), 0777);
  KernelCache::Entry Found = valueOf(Kernels.load("key"));
  EXPECT_EQ(Found.Code.str(), "code");
  EXPECT_EQ(Found.StablePath, "");
}

TEST_F(Cache, AWriteThatFailsLeavesNothing) {
  rlimit Before;
  getrlimit(RLIMIT_FSIZE, &Before);
  rlimit FullDisk{100, Before.rlim_max};
  auto *Handler = std::signal(SIGXFSZ, SIG_IGN);
  setrlimit(RLIMIT_FSIZE, &FullDisk);
  std::string Failure = toString(Kernels.store("big", std::string(1000, 'x')));
  setrlimit(RLIMIT_FSIZE, &Before);
  std::signal(SIGXFSZ, Handler);

  EXPECT_CONTAINS(Failure, "File too large");
  EXPECT_EQ(Kernels.usage().Bytes, fs::file_size(Entry));
}

TEST_F(Cache, EvictsTheOldestAndWhatKilledWritersLeft) {
  std::string Partial = Kernels.folder() + "/killed.partial";
  std::ofstream(Partial) << std::string(500, 'x');
  const timespec LongAgo[2] = {{1, 0}, {1, 0}};
  utimensat(AT_FDCWD, Partial.c_str(), LongAgo, 0);
  utimensat(AT_FDCWD, Entry.c_str(), LongAgo, 0);

  ASSERT_EQ(toString(Kernels.setLimit(5000)), "");
  for (unsigned Index = 0; Index < 20; ++Index) {
    store(std::to_string(Index), std::string(1000, 'x'));
    EXPECT_LE(Kernels.usage().Bytes, 5000u);
  }
  EXPECT_FALSE(fs::exists(Partial));
  EXPECT_EQ(missReason(), "there is no entry");
  EXPECT_EQ(missReason("19"), "");
  EXPECT_CONTAINS(toString(Kernels.store("big", std::string(5000, 'x'))),
                  "larger than the cache's limit");
}
