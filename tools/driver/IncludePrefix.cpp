#include "tools/driver/IncludePrefix.h"

#include "clang/Basic/LangOptions.h"
#include "clang/Lex/Lexer.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"

using namespace llvm;
namespace tok = clang::tok;

namespace lanewise {
namespace {

/// The headers of C, C++ and POSIX that may be included in any order.
constexpr StringLiteral StandardHeaders =
    "algorithm any array atomic barrier bit bitset cassert cctype cerrno cfenv "
    "cfloat charconv chrono cinttypes climits clocale cmath compare complex "
    "concepts condition_variable csetjmp csignal cstdarg cstddef cstdint "
    "cstdio cstdlib cstring ctime cwchar cwctype deque exception expected "
    "filesystem format forward_list fstream functional future "
    "initializer_list iomanip ios iosfwd iostream istream iterator latch "
    "limits list locale map memory memory_resource mutex new numbers numeric "
    "optional ostream print queue random ranges ratio regex semaphore set "
    "shared_mutex source_location span sstream stack stdexcept streambuf "
    "string string_view system_error thread tuple type_traits typeindex "
    "typeinfo unordered_map unordered_set utility valarray variant vector "
    "version "
    "assert.h ctype.h errno.h fenv.h float.h inttypes.h limits.h math.h "
    "signal.h stdarg.h stdbool.h stddef.h stdint.h stdio.h stdlib.h string.h "
    "time.h "
    "dirent.h dlfcn.h fcntl.h getopt.h immintrin.h libgen.h malloc.h memory.h "
    "omp.h pthread.h strings.h sys/mman.h sys/resource.h sys/stat.h "
    "sys/time.h sys/types.h sys/wait.h unistd.h bits/stdc++.h";

/// The directives with which a text starts, each as its tokens without the `#`.
class DirectiveReader {
public:
  explicit DirectiveReader(StringRef Text)
      : Lexer({}, language(), Text.begin(), Text.begin(), Text.end()) {
    Lexer.LexFromRawLexer(Token);
  }

  /// Empty at the end, or at anything that is not a directive.
  SmallVector<StringRef> next() {
    SmallVector<StringRef> Words;
    if (Token.isNot(tok::hash))
      return Words;
    for (Lexer.LexFromRawLexer(Token); !atEnd() && !Token.isAtStartOfLine();
         Lexer.LexFromRawLexer(Token))
      Words.emplace_back(Lexer.getBufferLocation() - Token.getLength(),
                         Token.getLength());
    // A name that a backslash splits over lines is not what it looks like.
    if (Words.size() > 1 && Words[1].contains('\\'))
      Words = {"unknown"};
    return Words.empty() ? SmallVector<StringRef>{"empty"} : Words;
  }

  bool atEnd() const { return Token.is(tok::eof); }

private:
  static const clang::LangOptions &language() {
    static const clang::LangOptions Cxx = [] {
      clang::LangOptions Options;
      Options.CPlusPlus = Options.CPlusPlus11 = Options.CPlusPlus14 = true;
      Options.LineComment = Options.RawStringLiterals = true;
      return Options;
    }();
    return Cxx;
  }

  clang::Lexer Lexer;
  clang::Token Token;
};

/// Each `read` function returns whether reading can go on.
class PrefixReader {
public:
  PrefixReader(const IncludeFolders &Folders, ArrayRef<std::string> Defined)
      : Folders(Folders), Defined(Defined) {}

  bool readFile(const std::string &Path) {
    sys::fs::file_status Status;
    // A pipe can be read only once, and a second visit needs the macros'
    // values.
    if (sys::fs::status(Path, Status) || !sys::fs::is_regular_file(Status) ||
        !Visited.insert(Status.getUniqueID()).second)
      return false;
    auto File = MemoryBuffer::getFile(Path);
    if (!File)
      return false;
    DirectiveReader Reader((*File)->getBuffer());
    for (auto Words = Reader.next(); !Words.empty(); Words = Reader.next())
      if (!readDirective(Words, sys::path::parent_path(Path)))
        return false;
    return Reader.atEnd();
  }

  std::optional<IncludePrefix> result() const {
    return HasSycl ? std::optional(Prefix) : std::nullopt;
  }

private:
  bool readDirective(ArrayRef<StringRef> Words, StringRef Folder) {
    if (Words[0] == "endif" || Words.equals({"pragma", "once"}))
      return true;
    if (Words.size() < 2)
      return false;
    if (Words[0] == "include")
      return readInclude(
          {Words[1].begin(), size_t(Words.back().end() - Words[1].begin())},
          Folder);
    // Past the SYCL header, one more macro could only cost us the whole PCH.
    if (HasSycl)
      return false;
    // The branch is taken unless the compiler or a header defines the name, and
    // then the check of the macros finds it.
    const bool IsGuard = Words[0] == "ifndef" &&
                         !is_contained(Defined, Words[1]) &&
                         !is_contained(Prefix.Macros, Words[1]);
    if (!IsGuard && Words[0] != "define" && Words[0] != "undef")
      return false;
    Prefix.Macros.push_back(Words[1].str());
    return true;
  }

  bool readInclude(StringRef Written, StringRef Folder) {
    const bool IsQuoted = Written.starts_with('"');
    if (!IsQuoted && !(Written.starts_with('<') && Written.ends_with('>')))
      return false;
    const std::string Name = Written.drop_front().drop_back().str();

    std::vector<std::string> Searched;
    if (IsQuoted) {
      Searched.push_back(Folder.empty() ? "." : Folder.str());
      append_range(Searched, Folders.Quoted);
    }
    append_range(Searched, Folders.Any);
    for (const std::string &Each : Searched)
      if (sys::fs::is_regular_file(Each + "/" + Name))
        return readFile(Each + "/" + Name);

    if (Name == SyclHeader || Name == "CL/sycl.hpp")
      return HasSycl = true;
    if (!is_contained(split(StandardHeaders, ' '), Name))
      return false;
    Prefix.StandardHeaders.insert(Name);
    return true;
  }

  const IncludeFolders &Folders;
  ArrayRef<std::string> Defined;
  std::set<sys::fs::UniqueID> Visited;
  IncludePrefix Prefix;
  bool HasSycl = false;
};

} // namespace

std::optional<IncludePrefix> readIncludePrefix(StringRef Source,
                                               const IncludeFolders &Folders,
                                               ArrayRef<std::string> Defined) {
  PrefixReader Reader(Folders, Defined);
  Reader.readFile(Source.str());
  return Reader.result();
}

} // namespace lanewise
