// Messages between a program and its resident device compiler.
#pragma once

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"

#include <optional>
#include <string>
#include <vector>

namespace lanewise {

/// Makes the device compiler answer requests on the socket that is its standard
/// input. A request is two messages, the arguments and then the contents of the
/// inputs that they name, left empty for a name that it has had before. The
/// answer is one message, with what it would have written.
inline constexpr llvm::StringLiteral ResidentFlag = "--resident";

using Message = std::vector<std::string>;

// Both fail once the other side has gone, and raise no signal.
bool sendMessage(int Socket, llvm::ArrayRef<llvm::StringRef> Parts);
std::optional<Message> receiveMessage(int Socket);

} // namespace lanewise
