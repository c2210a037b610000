#include "formats/FileTable.h"
#include "targets/BuildOptions.h"
#include "test/unit/packaging/Random.h"

using namespace lanewise;

TEST(PropertySets, RoundTripHoweverTheLinesEnd) {
  for (unsigned Seed = 0; Seed < Seeds; ++Seed) {
    Random Make(Seed);
    PropertySets Sets = Make.propertySets();
    PropertySets Read =
        valueOf(parsePropertySets(Make.reformat(printPropertySets(Sets))));
    ASSERT_EQ(Read.size(), Sets.size());
    for (const auto &[Name, Set] : Sets)
      EXPECT_TRUE(llvm::equal(Set, Read[Name])) << Seed;
  }
}

TEST(PropertySets, EncodeBytesAsDpcppDoes) {
  PropertySets Sets;
  Sets["s"]["empty"] = ByteArray{};
  Sets["s"]["six"] = ByteArray{std::string("\6\0\0\0", 4)};
  Sets["s"]["bits"] = ByteArray{"\2", 2};
  Sets["s"]["text"] = ByteArray{"spir64-unknown-unknown"};
  EXPECT_EQ(printPropertySets(Sets),
            "[s]\nempty=2|AAAAAAAAAAA\nsix=2|gAAAAAAAAAgBAAAA\n"
            "bits=2|CAAAAAAAAAgA\n"
            "text=2|wCAAAAAAAAwcwlmc2QTL152au92du1Sdutmbvdnb\n");
}

TEST(PropertySets, NameTheLineAndCauseOfBadText) {
  for (auto [Text, Message] : {
           std::pair{"k=1|1", "line 1: expected '[set]'"},
           {"[s]\n\nk", "line 3: expected '[set]' or 'key=type|value'"},
           {"[s]\nk=1|", "expected"},
           {"[s]\nk=3|x", "unknown property type '3'"},
           {"[s]\nk=1|-1", "not an unsigned 32-bit integer"},
           {"[s]\nk=1|4294967296", "not an unsigned 32-bit integer"},
           {"[s]\nk=2|AAAAAAAAAAA=", "a character outside"},
           {"[s]\nk=2|AAAA", "lacks its bit count"},
           {"[s]\nk=2|///////////", "shorter than its bit count"},
       })
    EXPECT_CONTAINS(errorOf(parsePropertySets(Text)), Message);
}

TEST(FileTables, RoundTripHoweverTheLinesEnd) {
  for (unsigned Seed = 0; Seed < Seeds; ++Seed) {
    Random Make(Seed);
    auto Cell = [&] { return Make.below(2) ? Make.name() : ""; };
    auto Rows = Make.list(
        [&] { return FileTableRow{Make.name(), Cell(), Cell(), Cell()}; });
    EXPECT_EQ(valueOf(parseFileTable(Make.reformat(printFileTable(Rows)))),
              Rows);
    std::vector<std::string> Names = Make.names();
    EXPECT_EQ(valueOf(parseNameList(Make.reformat(printNameList(Names)))),
              Names);
  }
}

TEST(FileTables, TakeColumnsInAnyOrder) {
  EXPECT_EQ(valueOf(parseFileTable("[Symbols|Code]\ns|c")),
            (std::vector<FileTableRow>{{"c", "", "s", ""}}));
}

TEST(FileTables, NameTheCauseOfBadText) {
  for (auto [Text, Message] : {
           std::pair{"", "the first line must name the columns"},
           {"[Symbols]", "no Code column"},
           {"[Code|Code]", "repeated column 'Code'"},
           {"[Code|Other]", "column 'Other'"},
           {"[Code|Symbols]\na", "line 2: expected 2 cells, found 1"},
           {"[Code|Symbols]\n|s", "line 2: the Code cell is empty"},
       })
    EXPECT_CONTAINS(errorOf(parseFileTable(Text)), Message);
}

TEST(BuildOptions, QuotedWordsSurviveSplitting) {
  for (unsigned Seed = 0; Seed < Seeds; ++Seed) {
    Random Make(Seed);
    std::vector<std::string> Words = Make.names();
    std::string Text;
    for (const std::string &Word : Words) {
      char Quote = Make.below(2) ? '"' : '\'';
      Text = appendOptions(Text, Quote + Word + Quote);
    }
    EXPECT_EQ(splitOptions(Text), Words);
  }
}

TEST(BuildOptions, MathOptionsAreValidAtBothStages) {
  for (BuildStage Stage : {BuildStage::Compile, BuildStage::Link}) {
    BuildOptions Options =
        valueOf(parseBuildOptions("-cl-fast-relaxed-math", Stage));
    EXPECT_TRUE(Options.Contract && Options.NoSignedZeros &&
                Options.FiniteMath && Options.UnsafeMath);
    EXPECT_FALSE(Options.DenormalsAreZero);
  }
}

TEST(BuildOptions, TheLastLevelWins) {
  EXPECT_EQ(
      valueOf(parseBuildOptions("-cl-opt-disable -O3", BuildStage::Compile))
          .OptimizationLevel,
      3u);
}

TEST(BuildOptions, AValueIsJoinedOrTheNextWord) {
  EXPECT_TRUE(
      valueOf(parseBuildOptions("-DA='b c' -I 'd e' -g", BuildStage::Compile))
          .DebugInfo);
  EXPECT_CONTAINS(errorOf(parseBuildOptions("-g -I", BuildStage::Compile)),
                  "'-I' needs a value");
}

TEST(BuildOptions, AWrongStageNamesTheRightFlag) {
  EXPECT_CONTAINS(errorOf(parseBuildOptions("-g", BuildStage::Link)),
                  "-Xsycl-target-backend");
  EXPECT_CONTAINS(
      errorOf(parseBuildOptions("-enable-link-options", BuildStage::Compile)),
      "-Xsycl-target-linker");
  EXPECT_CONTAINS(errorOf(parseBuildOptions("'-a b'", BuildStage::Compile)),
                  "unknown device compile option '-a b'");
}
