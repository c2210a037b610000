// A message is the number of its parts, then the size and bytes of each.
#include "device-build/Channel.h"

#include "llvm/Support/Errno.h"

#include <sys/socket.h>

using namespace llvm;

namespace lanewise {
namespace {

template <typename Transfer, typename Byte>
bool transferAll(Transfer Some, int Socket, Byte *Bytes, size_t Size) {
  while (Size) {
    ssize_t Done =
        sys::RetryAfterSignal(-1, Some, Socket, Bytes, Size, MSG_NOSIGNAL);
    if (Done <= 0)
      return false;
    Bytes += Done;
    Size -= Done;
  }
  return true;
}

void appendSize(std::string &Bytes, size_t Size) {
  Bytes.append(reinterpret_cast<const char *>(&Size), sizeof Size);
}

bool receiveSize(int Socket, auto &Container) {
  size_t Size = 0;
  if (!transferAll(recv, Socket, reinterpret_cast<char *>(&Size), sizeof Size))
    return false;
  Container.resize(Size);
  return true;
}

} // namespace

bool sendMessage(int Socket, ArrayRef<StringRef> Parts) {
  std::string Bytes;
  appendSize(Bytes, Parts.size());
  for (StringRef Part : Parts) {
    appendSize(Bytes, Part.size());
    Bytes += Part;
  }
  return transferAll(send, Socket, Bytes.data(), Bytes.size());
}

std::optional<Message> receiveMessage(int Socket) {
  Message Parts;
  if (!receiveSize(Socket, Parts))
    return std::nullopt;
  for (std::string &Part : Parts)
    if (!receiveSize(Socket, Part) ||
        !transferAll(recv, Socket, Part.data(), Part.size()))
      return std::nullopt;
  return Parts;
}

} // namespace lanewise
