#include "device-build/ResidentCompiler.h"

#include "device-build/Channel.h"
#include "device-build/ChildProcess.h"
#include "device-build/Trace.h"

#include "llvm/ADT/StringSet.h"

#include <atomic>
#include <sys/socket.h>
#include <sys/stat.h>
#include <unistd.h>

using namespace llvm;

namespace lanewise {
namespace {

std::pair<dev_t, ino_t> identityOf(const FileHandle &File) {
  struct stat Status = {};
  fstat(File.number(), &Status);
  return {Status.st_dev, Status.st_ino};
}

class Connection {
public:
  Connection(FileHandle Socket, std::string Compiler)
      : Socket(std::move(Socket)), Compiler(std::move(Compiler)) {}

  ~Connection() {
    if (!ownsNumber())
      Socket.abandon();
  }

  bool leadsTo(StringRef Wanted) const {
    return Process == getpid() && Compiler == Wanted && ownsNumber();
  }

  std::optional<Message> ask(ArrayRef<std::string> Arguments,
                             ArrayRef<const CodeModule *> Inputs) {
    auto Words = to_vector_of<StringRef>(Arguments);
    SmallVector<StringRef> Contents;
    for (const CodeModule *Input : Inputs) {
      Words.push_back(Input->Hash);
      Contents.push_back(
          Sent.insert(Input->Hash).second ? Input->Portable->Code.ref() : "");
    }
    if (!sendMessage(Socket.number(), Words) ||
        !sendMessage(Socket.number(), Contents))
      return std::nullopt;
    return receiveMessage(Socket.number());
  }

private:
  /// The program may close every descriptor, and reuse the numbers.
  bool ownsNumber() const { return identityOf(Socket) == Identity; }

  FileHandle Socket;
  const std::string Compiler;
  const std::pair<dev_t, ino_t> Identity = identityOf(Socket);
  /// A forked child must not share its parent's.
  const pid_t Process = getpid();
  StringSet<> Sent;
};

/// A build takes it out, so threads need no lock that a fork could leave held.
std::atomic<Connection *> Idle;

std::unique_ptr<Connection> start(const std::string &Path,
                                  std::string Compiler) {
  int Ends[2];
  if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, Ends))
    return nullptr;
  FileHandle Ours = FileHandle::pastStandardStreams(Ends[0]);
  FileHandle Theirs = FileHandle::pastStandardStreams(Ends[1]);
  trace("starting a resident device compiler");
  consumeError(runChild(Path, ResidentFlag.str(), {}, &Theirs).takeError());
  return std::make_unique<Connection>(std::move(Ours), std::move(Compiler));
}

} // namespace

std::optional<std::string>
askResidentCompiler(const std::string &Path, const std::string &Version,
                    ArrayRef<std::string> Arguments,
                    ArrayRef<const CodeModule *> Inputs) {
  std::string Compiler = Path + " " + Version;
  std::unique_ptr<Connection> Line(Idle.exchange(nullptr));
  if (!Line || !Line->leadsTo(Compiler))
    Line = start(Path, Compiler);
  std::optional<Message> Answer =
      Line ? Line->ask(Arguments, Inputs) : std::nullopt;
  if (!Answer || Answer->size() != 1)
    return std::nullopt;
  delete Idle.exchange(Line.release());
  return std::move(Answer->front());
}

} // namespace lanewise
