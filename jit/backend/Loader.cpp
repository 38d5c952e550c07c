#include "jit/backend/Loader.h"

#include "builtins/Library.h"
#include "jit/backend/Debuggers.h"
#include "jit/check/Hooks.h"
#include "weft/Error.h"

#include <llvm/ExecutionEngine/Orc/AbsoluteSymbols.h>
#include <llvm/ExecutionEngine/Orc/ObjectLinkingLayer.h>
#include <llvm/ExecutionEngine/Orc/SelfExecutorProcessControl.h>

#include <mutex>
#include <pthread.h>

using namespace llvm;
using namespace llvm::orc;

namespace weft::jit {
namespace {

/// What went wrong in the link that this thread asked for. ORC would print it.
thread_local std::string linkErrors;

class HostFunctions : public DefinitionGenerator {
public:
  llvm::Error tryToGenerate(LookupState &, LookupKind, JITDylib &library, JITDylibLookupFlags,
                            const SymbolLookupSet &wanted) override {
    SymbolMap found;
    for (const auto &[name, flags] : wanted)
      for (const auto find : {builtins::findHostFunction, findHook})
        if (void *address = find(*name)) found[name] = {ExecutorAddr::fromPtr(address), JITSymbolFlags::Exported};
    return found.empty() ? llvm::Error::success() : library.define(absoluteSymbols(std::move(found)));
  }
};

/// Notes where the sections of the last object were put.
class SectionRecorder : public ObjectLinkingLayer::Plugin {
public:
  void modifyPassConfig(MaterializationResponsibility &, jitlink::LinkGraph &,
                        jitlink::PassConfiguration &passes) override {
    passes.PostAllocationPasses.emplace_back([this](jitlink::LinkGraph &graph) {
      sections.clear();
      for (const jitlink::Section &section : graph.sections())
        if (const jitlink::SectionRange range(section); !range.empty())
          sections[section.getName().str()] = {range.getStart().getValue(), range.getSize()};
      return llvm::Error::success();
    });
  }

  llvm::Error notifyFailed(MaterializationResponsibility &) override { return llvm::Error::success(); }
  llvm::Error notifyRemovingResources(JITDylib &, ResourceKey) override { return llvm::Error::success(); }
  void notifyTransferringResources(JITDylib &, ResourceKey, ResourceKey) override {}

  LoadedSections sections;
};

struct Linker {
  Linker()
      : session(cantFail(SelfExecutorProcessControl::Create(nullptr, std::make_unique<InPlaceTaskDispatcher>()))),
        layer(session) {
    session.setErrorReporter([](llvm::Error error) { linkErrors += toString(std::move(error)) + "; "; });
    layer.addPlugin(recorder);
  }

  ExecutionSession session;
  ObjectLinkingLayer layer;
  std::shared_ptr<SectionRecorder> recorder = std::make_shared<SectionRecorder>();
  uint64_t librariesMade = 0;
};

/// Held for all that is done with the linker, and across a `fork`, so that the child finds none of ORC's locks taken.
std::mutex linking;
[[maybe_unused]] const int watchingForks =
    pthread_atfork([] { linking.lock(); }, [] { linking.unlock(); }, [] { linking.unlock(); });

/// Never destroyed, so that the host can release programs from its own destructors.
Linker &linker() {
  static auto *const instance = new Linker;
  return *instance;
}

[[noreturn]] void fail(llvm::Error error) {
  const std::string why = std::exchange(linkErrors, {}) + toString(std::move(error));
  if (StringRef(why).contains(std::make_error_code(std::errc::not_enough_memory).message()))
    throw Error(Error::Kind::OutOfMemory, "cannot allocate memory for a program's code or variables");
  throw Error(Error::Kind::Internal, "linking failed: " + why);
}

} // namespace

struct LoadedObject::Library {
  JITDylib &dylib = linker().session.createBareJITDylib(std::to_string(linker().librariesMade++));
  LoadedSections sections;
  std::optional<DebuggerEntry> debuggerEntry;

  ~Library() {
    const std::lock_guard lock(linking);
    debuggerEntry.reset();
    consumeError(linker().session.removeJITDylib(dylib));
    linker().session.getSymbolStringPool()->clearDeadEntries();
  }
};

LoadedObject::LoadedObject(std::string_view object, std::shared_ptr<const LoadedObject> dependency)
    : dependency(std::move(dependency)) {
  const std::lock_guard lock(linking);
  library = std::make_unique<Library>();
  library->dylib.addGenerator(std::make_unique<HostFunctions>());
  if (this->dependency) library->dylib.addToLinkOrder(this->dependency->library->dylib);
  if (llvm::Error error = linker().layer.add(library->dylib, MemoryBuffer::getMemBufferCopy(object)))
    fail(std::move(error));
}

LoadedObject::~LoadedObject() = default;

void *LoadedObject::find(const std::string &symbol) const {
  const std::lock_guard lock(linking);
  Expected<ExecutorSymbolDef> found = linker().session.lookup({&library->dylib}, symbol);
  if (!found) fail(found.takeError());
  library->sections.merge(linker().recorder->sections);
  return found->toPtr<void *>();
}

void LoadedObject::announce(std::string_view object, const std::string &name) {
  const std::lock_guard lock(linking);
  library->debuggerEntry.emplace(object, library->sections);
  tellPerf(name, library->sections);
}

} // namespace weft::jit
