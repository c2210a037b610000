// lanewise: shows devices, the device code in files, and the cache.
#include "tools/lanewise/Commands.h"

#include "llvm/Support/CommandLine.h"
#include "llvm/Support/InitLLVM.h"

using namespace llvm;
using namespace lanewise;

namespace {

cl::SubCommand Devices("devices", "List the devices and their sub-group sizes");
cl::SubCommand Inspect("inspect", "Show the device code that a file holds");
cl::SubCommand Cache("cache", "Show, limit or clear the cache");

cl::OptionCategory Options("Options");
cl::opt<bool> Json("json", cl::desc("Print JSON"), cl::cat(Options),
                   cl::sub(Devices), cl::sub(Inspect), cl::sub(Cache));
cl::opt<std::string>
    File(cl::Positional, cl::Required, cl::sub(Inspect),
         cl::desc("<object, archive, library, program or SYCLBIN>"));
cl::opt<std::string> Extract("extract", cl::value_desc("folder"),
                             cl::desc("Write each image to a file"),
                             cl::cat(Options), cl::sub(Inspect));
cl::opt<bool> Clear("clear", cl::desc("Remove every entry"), cl::cat(Options),
                    cl::sub(Cache));
cl::opt<std::string>
    Limit("limit", cl::value_desc("size"),
          cl::desc("Keep at most this many bytes of kernels, as in 500M or 2G"),
          cl::cat(Options), cl::sub(Cache));

void printVersion(raw_ostream &Out) {
  Out << "lanewise " LANEWISE_VERSION "\n";
}

// LLVM's own --version is only for the top level.
cl::opt<bool> Version("version", cl::desc("Display the version"),
                      cl::cat(Options), cl::sub(Devices), cl::sub(Inspect),
                      cl::sub(Cache), cl::callback([](const bool &) {
                        printVersion(outs());
                        std::exit(0);
                      }));

Error run() {
  if (Devices)
    return showDevices(Json);
  if (Inspect)
    return inspect(File, Extract, Json);
  if (Cache)
    return manageCache(Clear,
                       Limit.getNumOccurrences()
                           ? std::optional<StringRef>(Limit)
                           : std::nullopt,
                       Json);
  return createStringError("expected devices, inspect or cache; see --help");
}

} // namespace

int main(int Count, char **Arguments) {
  InitLLVM Init(Count, Arguments);
  for (cl::SubCommand *Each :
       {&cl::SubCommand::getTopLevel(), &Devices, &Inspect, &Cache})
    cl::HideUnrelatedOptions(Options, *Each);
  cl::SetVersionPrinter(printVersion);
  cl::ParseCommandLineOptions(Count, Arguments,
                              "Devices, device code and the cache\n");
  ExitOnError("lanewise: error: ")(run());
}
