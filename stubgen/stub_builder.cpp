#include "stubgen/stub_builder.h"

#include <llvm/IR/Constants.h>
#include <llvm/IR/Module.h>
#include <llvm/TargetParser/Triple.h>

#include <algorithm>
#include <map>

#include "model/run/focus.h"
#include "model/run/stopwatch.h"
#include "reader/reader.h"
#include "stubgen/backend/backend.h"
#include "stubgen/compile/stub_compiler.h"
#include "stubgen/compile/support_code.h"
#include "stubgen/compile/user_sources.h"
#include "stubgen/host/file_bytes.h"
#include "stubgen/platform/elf/elf_format.h"
#include "stubgen/platform/libcxx.h"
#include "stubgen/platform/libraries.h"
#include "stubgen/platform/pe/pe_format.h"
#include "stubgen/platform/provenance.h"
#include "stubgen/print/project.h"
#include "stubgen/shortcut/shortcuts.h"

namespace cxxtract {
namespace {

namespace fs = std::filesystem;

LinkOptions prepared(LinkOptions options) {
  options.workFolder = fs::absolute(options.workFolder);
  options.supportFolder = fs::absolute(options.supportFolder);
  fs::create_directories(options.workFolder);
  return options;
}

std::unique_ptr<ObjectFormat> formatOf(const LinkOptions& options) {
  if (options.target.is(Target::System::Windows)) {
    return std::make_unique<PeFormat>(options);
  }
  return std::make_unique<ElfFormat>(options);
}

std::vector<fs::path> fixedObjects(std::vector<fs::path> objects,
                                   const std::vector<UserSource>& sources) {
  for (const UserSource& source : sources) {
    objects.push_back(source.object);
  }
  return objects;
}

/// The user's sources are read as IR, and come first as they do for the linker.
std::unique_ptr<CodeReader> makeReader(const Target& target, const std::vector<fs::path>& support,
                                       const Libraries& libraries,
                                       std::vector<UserSource>& sources) {
  auto reader = std::make_unique<CodeReader>(target.triple);
  std::set<fs::path> objects;
  for (UserSource& source : sources) {
    reader->add(std::move(*source.code));
    objects.insert(source.object);
  }
  for (const Library& library : libraries.all()) {
    const fs::path& path = library.binary.path;
    if (!objects.contains(path) && library.origin != Library::Origin::Import) {
      reader->add({path, library.origin == Library::Origin::Toolchain ||
                             llvm::is_contained(support, path)});
    }
  }
  return reader;
}

std::string objectWith(const std::map<std::string, std::string>& texts,
                       const std::map<std::string, std::string>& pointers, const Target& target) {
  llvm::LLVMContext context;
  llvm::Module module("fingerprint.c", context);
  module.setTargetTriple(llvm::Triple(llvm::Triple::normalize(target.triple)));
  for (const auto& [name, text] : texts) {
    llvm::Constant* value = llvm::ConstantDataArray::getString(context, text);
    llvm::GlobalVariable* variable = module.getOrInsertGlobal(name, value->getType());
    variable->setInitializer(value);
    variable->setConstant(true);
  }
  for (const auto& [name, symbol] : pointers) {
    // Weak, so that it takes nothing from an archive.
    auto* function =
        llvm::Function::Create(llvm::FunctionType::get(llvm::Type::getVoidTy(context), false),
                               llvm::GlobalValue::ExternalWeakLinkage, symbol, module);
    llvm::GlobalVariable* variable = module.getOrInsertGlobal(name, function->getType());
    variable->setInitializer(function);
    variable->setConstant(true);
  }
  return Backend(module, true).emit(module);
}

}  // namespace

struct StubBuilder::State {
  explicit State(LinkOptions given)
      : options(prepared(std::move(given))),
        format(formatOf(options)),
        support(supportObjects(options)),
        sources(compileUserSources(options)),
        libraries(options, *format, fixedObjects(support, sources)),
        reader(makeReader(options.target, support, libraries, sources)),
        compiler(options, libraries.symbols(), *reader) {}

  /// Gives whether there was a new answer.
  bool answer(const StubSet& stubs, Facts& facts) {
    const Stopwatch stopwatch("reading code");
    const size_t known = facts.code.size();
    for (const auto& [name, question] : stubs.questions) {
      if (asked.insert(name).second && !facts.failures.contains(name)) {
        focusOn(name, {});
        if (std::optional<CodeFacts> code = reader->read(name, question)) {
          facts.code.emplace(name, std::move(*code));
        }
      }
    }
    return facts.code.size() != known;
  }

  /// What a shared library defines, the binder finds there through the stub library's handle.
  [[nodiscard]] Exports exports(const StubSet& stubs) const {
    Exports names{compiler.exports(stubs), exportsForOthers()};
    for (const Piece& piece : stubs.pieces) {
      if (piece.kind == Piece::Kind::Stub) {
        names.lookedUp.insert(piece.name);
      }
    }
    for (const std::string& symbol : stubs.symbols) {
      if (libraries.symbols().contains(symbol) || compiler.definitions().contains(symbol)) {
        names.lookedUp.insert(symbol);
        if (!isInSharedLibrary(symbol)) {
          names.kept.insert(symbol);
        }
      }
    }
    return names;
  }

  /// The libraries that the user named and the sources, but for the C and C++ runtimes.
  [[nodiscard]] std::vector<const Binary*> usersCode() const {
    std::vector<const Binary*> binaries;
    for (const Library& library : libraries.all()) {
      if (library.origin == Library::Origin::User &&
          !llvm::is_contained(support, library.binary.path) &&
          !format->isInEveryProcess(library.binary.soname)) {
        binaries.push_back(&library.binary);
      }
    }
    return binaries;
  }

  [[nodiscard]] std::set<std::string> exportsForOthers() const {
    std::vector<const Library*> linked;
    for (const Library& library : libraries.all()) {
      if (library.origin != Library::Origin::Toolchain &&
          !llvm::is_contained(support, library.binary.path)) {
        linked.push_back(&library);
      }
    }
    const bool opensLibraries = std::ranges::any_of(compiler.objects(), [&](const auto& object) {
      return format->read(object)->opensLibraries;
    });
    return exportsForLibraries(linked, compiler.definitions(), opensLibraries);
  }

  [[nodiscard]] bool isInSharedLibrary(const std::string& symbol) const {
    const auto found = libraries.symbols().find(symbol);
    return found != libraries.symbols().end() && found->second == Provider::SharedLibrary;
  }

  /// The constants that tell the stub library what it was made for, by their symbols.
  [[nodiscard]] std::map<std::string, std::string> texts(const StubSet& stubs,
                                                         const std::string& fingerprint) const {
    Reliance all = reliance;
    all.symbols = stubs.symbols;
    for (const std::string& symbol : compiler.exports(stubs)) {
      // A static local, whose size the header gave.
      if (symbol.starts_with("_ZZ")) {
        all.objects.insert(symbol);
      }
    }
    std::erase_if(all.symbols, [&](const auto& symbol) { return !isInSharedLibrary(symbol); });
    return {{"cxxtract_fingerprint", fingerprint},
            {"cxxtract_reliance", format->printReliance(all, fingerprint, libraries.all())}};
  }

  [[nodiscard]] Shortcuts findShortcuts(const StubSet& stubs,
                                        const std::string& fingerprint) const {
    if (options.debug) {
      return {};
    }
    // The other reader has the sources only as IR.
    CodeReader compiled(options.target.triple);
    for (const UserSource& source : sources) {
      compiled.add({source.object});
    }
    const auto shortCodeOf = [&](const std::string& symbol, std::optional<std::int32_t> entry) {
      const std::string code = reader->shortCodeOf(symbol, entry);
      return code.empty() ? compiled.shortCodeOf(symbol, entry) : code;
    };
    return settleShortcuts(stubs, compiler.prospects(),
                           {options.target, libraries.symbols(), shortCodeOf}, fingerprint);
  }

  LinkOptions options;
  std::unique_ptr<ObjectFormat> format;
  std::vector<fs::path> support;
  std::vector<UserSource> sources;
  Libraries libraries;
  std::unique_ptr<CodeReader> reader;
  std::set<std::string> asked;
  StubCompiler compiler;
  Compilation compilation;
  Reliance reliance;
  Shortcuts shortcuts;
  fs::path linked;
};

StubBuilder::StubBuilder(LinkOptions options)
    : state_(std::make_unique<State>(asksForLibcxx(options) ? withLibcxx(options, kLibcxxFlag)
                                                            : options)) {
  // What the libraries were built with shows only once they are found.
  if (const auto library = libraryWithLibcxx(state_->options, state_->usersCode())) {
    state_.reset();
    state_ = std::make_unique<State>(withLibcxx(std::move(options), *library));
  }
}

StubBuilder::~StubBuilder() = default;

bool StubBuilder::isDefined(const std::string& symbol) const {
  return state_->libraries.symbols().contains(symbol);
}

std::set<Compiler> StubBuilder::compilers() const { return compilersOf(state_->usersCode()); }

std::vector<std::string> StubBuilder::abiFlags() const {
  std::vector<std::string> flags = abiFlagsOf(state_->usersCode());
  append(flags, libcxxFlags(state_->options.target));
  return flags;
}

std::optional<fs::path> StubBuilder::microsoftCxxLibrary() const {
  const std::vector<const Binary*> binaries = state_->usersCode();
  const auto found = std::ranges::find_if(binaries, hasMicrosoftCxx);
  return found == binaries.end() ? std::nullopt : std::optional((*found)->path);
}

std::vector<std::string> StubBuilder::usersSymbols() const {
  std::vector<std::string> names;
  for (const Binary* binary : state_->usersCode()) {
    for (const Binary::Symbol& symbol : binary->symbols) names.push_back(symbol.name);
  }
  return names;
}

bool StubBuilder::usesUsersCode() const {
  std::vector<const Binary*> binaries = state_->usersCode();
  if (binaries.empty()) {
    // Only runtimes were named, as -l m is for the sake of inline code.
    for (const Library& library : state_->libraries.all()) {
      if (library.origin == Library::Origin::User && !library.binary.soname.empty()) {
        binaries.push_back(&library.binary);
      }
    }
  }
  return needsAnyOf(state_->compiler.objects(), binaries);
}

void StubBuilder::expect(const Compilation& compilation) { state_->compiler.expect(compilation); }

bool StubBuilder::probe(const Compilation& compilation, const StubSet& stubs, Facts& facts) {
  state_->compilation = compilation;
  bool changed = state_->compiler.compile(compilation, stubs, facts);
  for (const std::string& symbol : stubs.symbols) {
    if (!isDefined(symbol) && !state_->compiler.definitions().contains(symbol)) {
      changed |= facts.missingSymbols.insert(symbol).second;
    }
  }
  return state_->answer(stubs, facts) || changed;
}

const std::set<DroppedInitialiser>& StubBuilder::droppedInitialisers() const {
  return state_->compiler.droppedInitialisers();
}

void StubBuilder::relyOn(Reliance reliance) { state_->reliance = std::move(reliance); }

void StubBuilder::link(const StubSet& stubs, const std::string& fingerprint,
                       const fs::path& library) {
  std::vector<fs::path> objects = state_->compiler.objects();
  objects.push_back(state_->options.workFolder / "fingerprint.o");
  state_->shortcuts = state_->findShortcuts(stubs, fingerprint);
  writeFile(objects.back(), objectWith(state_->texts(stubs, fingerprint),
                                       state_->shortcuts.pointers, state_->options.target));
  Exports exports = state_->exports(stubs);
  exports.lookedUp.merge(state_->shortcuts.lookedUp);
  state_->format->link(objects, state_->libraries.all(), exports, library);
  state_->linked = library;
}

const std::map<std::string, std::string>& StubBuilder::shortcuts() const {
  return state_->shortcuts.records;
}

std::vector<TextFile> StubBuilder::printSources(const StubSet& stubs, const std::string& name,
                                                const std::string& fingerprint) const {
  std::vector<Library> libraries = state_->libraries.all();
  std::erase_if(libraries, [&](const Library& library) {
    return library.binary.path.parent_path() == (state_->options.workFolder / "").parent_path();
  });
  return printProject(
      {name,
       state_->texts(stubs, fingerprint),
       state_->compilation,
       {state_->sources.begin(), state_->sources.end()},
       state_->format->printExports(state_->exports(stubs), state_->libraries.all()),
       state_->format->linkArguments(libraries)},
      stubs, state_->options);
}

std::vector<std::string> StubBuilder::filesRead() const {
  std::set<std::string> files;
  for (const UserSource& source : state_->sources) {
    files.insert(source.filesRead.begin(), source.filesRead.end());
  }
  const std::vector<std::string>& libraries = state_->libraries.filesRead();
  files.insert(libraries.begin(), libraries.end());
  return {files.begin(), files.end()};
}

std::vector<fs::path> StubBuilder::bundledLibraries() const {
  return state_->format->filesToShip(state_->libraries, state_->linked);
}

}  // namespace cxxtract
