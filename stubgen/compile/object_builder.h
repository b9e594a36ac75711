// One attempt to turn pieces into an object file.
#pragma once

#include <map>
#include <memory>
#include <optional>
#include <set>
#include <string>

#include "reader/reader.h"
#include "stubgen/backend/emitter.h"
#include "stubgen/compile/frontend.h"
#include "stubgen/ir/dropped_initialiser.h"
#include "stubgen/ir/gcc_names.h"
#include "stubgen/platform/symbol_table.h"
#include "stubgen/shortcut/prospect.h"

namespace cxxtract {

struct Toolchain {
  const Frontend& frontend;
  const SymbolTable& symbols;
  const GccNames& gccNames;
  bool debug = false;
  bool defersCode = false;
};

struct StubObject {
  std::string bytes;
  std::optional<DeferredCode> deferred;  // instead of them
  std::map<std::string, StubFacts> stubs;
  Prospects prospects;
  std::shared_ptr<LiftedModule> code;
  std::map<std::string, std::string> unlinkable;  // what was left out, and the symbol that it needs
  std::set<std::string> definitions;              // that the headers themselves make
  std::set<std::string> sharedData;
  std::set<DroppedInitialiser> droppedInitialisers;
};

/// It lacks the pieces that are blamed, and is empty if `errors.first` is not.
/// The `isFirst` object holds the headers' own definitions.
std::optional<StubObject> buildObject(const Toolchain& toolchain, const Pieces& pieces,
                                      bool isFirst, CompileErrors& errors);

}  // namespace cxxtract
