#include "tools/device-compiler/Resident.h"

#include "device-build/FileHandle.h"

#include "llvm/Support/raw_ostream.h"

#include <poll.h>
#include <unistd.h>

using namespace llvm;

namespace lanewise {
namespace {

constexpr int IdleMilliseconds = 2000;

bool awaitRequest() {
  pollfd Socket{STDIN_FILENO, POLLIN, 0};
  return poll(&Socket, 1, IdleMilliseconds) > 0;
}

} // namespace

void serveRequests(
    function_ref<void(const Message &, const Message &)> Compile) {
  // A pipe of the program's would otherwise stay open.
  closefrom(STDERR_FILENO + 1);
  // As the program's child, this process would confuse its calls of `wait`.
  if (fork() != 0)
    _exit(0);

  FileHandle Output(STDOUT_FILENO);
  while (awaitRequest()) {
    std::optional<Message> Arguments = receiveMessage(STDIN_FILENO);
    std::optional<Message> Inputs = receiveMessage(STDIN_FILENO);
    if (!Arguments || !Inputs)
      break;
    Compile(*Arguments, *Inputs);
    outs().flush();
    std::optional<std::string> Code = expectedToOptional(Output.readAll());
    if (!Code || !sendMessage(STDIN_FILENO, StringRef(*Code)) ||
        ftruncate(STDOUT_FILENO, 0) || lseek(STDOUT_FILENO, 0, SEEK_SET))
      break;
  }
  _exit(0);
}

} // namespace lanewise
