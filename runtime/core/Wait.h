// Waiting for commands. A waiting thread helps to run what it waits for and
// nothing else, since another kernel may be polling for this very thread.
#pragma once

#include "runtime/core/Command.h"

namespace lanewise {

void waitFor(Command &Target);
/// Waits for the commands submitted to the queue so far.
void waitFor(Queue &Target);
void waitForPredecessors(Command &Target);
/// Waits for the commands that mention an address in that range.
void waitForUsers(const void *Begin, size_t Bytes);
void waitForUsers(Memory &Data, size_t Begin, size_t End);

/// Has them complete as soon as they have run, without waiting.
void watchUsers(Memory &Data, size_t Begin, size_t End);

/// Keeps a submitter from running ever further ahead of the devices.
void waitForBacklog();

/// Waits for the commands that are under way, and those that follow from them.
void finishStartedCommands();
/// Makes `exit` wait for commands that are under way, before it destroys the
/// objects that they use.
void finishStartedCommandsAtExit();

bool isIdle(Queue &Target);
std::vector<Ref<Command>> predecessorsOf(Command &Target);

} // namespace lanewise
