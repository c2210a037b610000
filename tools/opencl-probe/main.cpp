// lanewise-opencl-probe: loads the OpenCL drivers, so that the runtime learns
// whether a program would survive doing so.
#include "runtime/opencl/Api.h"

#include "llvm/Support/CommandLine.h"
#include "llvm/Support/raw_ostream.h"

#include <unistd.h>

using namespace lanewise::opencl;

int main(int Count, char **Arguments) {
  llvm::cl::HideUnrelatedOptions(
      llvm::ArrayRef<const llvm::cl::OptionCategory *>());
  llvm::cl::SetVersionPrinter([](llvm::raw_ostream &Out) {
    Out << "lanewise-opencl-probe " LANEWISE_VERSION "\n";
  });
  llvm::cl::ParseCommandLineOptions(
      Count, Arguments,
      "Prints 'usable' if an OpenCL device can run Lanewise's kernels\n");
  constexpr unsigned PatienceSeconds = 20;
  alarm(PatienceSeconds);
  llvm::ExitOnError("lanewise-opencl-probe: error: ")(openLoader());
  // Otherwise the program need not pay for loading the drivers again.
  bool IsUsable = false;
  for (cl_platform_id Platform : platformIds())
    for (cl_device_id Device : deviceIds(Platform))
      IsUsable |= takesOurSpirv(Device);
  if (IsUsable)
    llvm::outs() << "usable\n";
  llvm::outs().flush();
  // Drivers are slow to shut down.
  _exit(0);
}
