#include "device-build/ChildProcess.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Errno.h"

#include <csignal>
#include <cstring>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

using namespace llvm;

namespace lanewise {
namespace {

std::string responseFile(ArrayRef<std::string> Arguments) {
  std::string Text;
  for (const std::string &Argument : Arguments) {
    for (char Character : Argument) {
      if (isSpace(Character) || StringRef("\"'\\").contains(Character))
        Text += '\\';
      Text += Character;
    }
    Text += '\n';
  }
  return Text;
}

class Spawner {
public:
  Spawner() {
    posix_spawn_file_actions_init(&Actions);
    posix_spawnattr_init(&Attributes);
    // What the program blocks or ignores must not carry over to the tool.
    sigset_t Signals;
    sigemptyset(&Signals);
    posix_spawnattr_setsigmask(&Attributes, &Signals);
    sigaddset(&Signals, SIGCHLD);
    posix_spawnattr_setsigdefault(&Attributes, &Signals);
    posix_spawnattr_setflags(&Attributes,
                             POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETSIGDEF);
  }

  ~Spawner() {
    posix_spawnattr_destroy(&Attributes);
    posix_spawn_file_actions_destroy(&Actions);
  }

  void pass(const FileHandle &File, int As) {
    posix_spawn_file_actions_adddup2(&Actions, File.number(), As);
  }

  Expected<pid_t> start(std::string Tool, std::string Argument) {
    char *Arguments[] = {Tool.data(), Argument.data(), nullptr};
    pid_t Child = 0;
    if (int Failure = posix_spawn(&Child, Tool.c_str(), &Actions, &Attributes,
                                  Arguments, environ))
      return createStringError("cannot run '" + Tool +
                               "': " + sys::StrError(Failure));
    return Child;
  }

private:
  posix_spawn_file_actions_t Actions;
  posix_spawnattr_t Attributes;
};

/// Even if the status is lost, this returns only once the child has ended.
std::string waitForFailure(pid_t Child) {
  int Status = 0;
  if (sys::RetryAfterSignal(-1, waitpid, Child, &Status, 0) != Child)
    return "";
  if (WIFSIGNALED(Status))
    return "was killed by signal " + std::to_string(WTERMSIG(Status)) + " (" +
           strsignal(WTERMSIG(Status)) + ")";
  if (WEXITSTATUS(Status))
    return "exited with status " + std::to_string(WEXITSTATUS(Status));
  return "";
}

} // namespace

Expected<ChildResult> runChild(const std::string &Tool,
                               ArrayRef<std::string> Arguments,
                               ArrayRef<FileHandle> Inherited,
                               const FileHandle *Input) {
  // The standard streams in order, then the response file.
  std::vector<FileHandle> Files;
  for (const std::string &Contents : {{}, {}, {}, responseFile(Arguments)}) {
    Expected<FileHandle> File = FileHandle::inMemory(Contents);
    if (!File)
      return File.takeError();
    Files.push_back(std::move(*File));
  }

  Spawner Spawn;
  Spawn.pass(Input ? *Input : Files[STDIN_FILENO], STDIN_FILENO);
  for (int Stream : {STDOUT_FILENO, STDERR_FILENO})
    Spawn.pass(Files[Stream], Stream);
  Spawn.pass(Files.back(), Files.back().number());
  for (const FileHandle &File : Inherited)
    Spawn.pass(File, File.number());
  Expected<pid_t> Child = Spawn.start(Tool, "@" + Files.back().path());
  if (!Child)
    return Child.takeError();

  ChildResult Result;
  Result.Failure = waitForFailure(*Child);
  if (Error Failure = Files[STDOUT_FILENO].readAll().moveInto(Result.Output))
    return Failure;
  if (Error Failure = Files[STDERR_FILENO].readAll().moveInto(Result.Log))
    return Failure;
  return Result;
}

} // namespace lanewise
