// Reads a library's code, to learn what its functions do with pointers.
#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <string>

#include "model/code_facts.h"

namespace llvm {
class Module;
}  // namespace llvm

namespace cxxtract {

/// A shared library, an archive or an object file.
struct CodeFile {
  std::filesystem::path path;
  bool isStandard = false;  // part of the standard libraries, or of the stubs' support
};

/// What is needed of a module of IR, which can be taken on any thread and outlasts the module.
class LiftedModule {
 public:
  explicit LiftedModule(const llvm::Module& module);
  LiftedModule(LiftedModule&&) noexcept;
  LiftedModule& operator=(LiftedModule&&) noexcept;
  ~LiftedModule();

 private:
  friend class CodeReader;
  struct State;
  std::unique_ptr<State> state_;
};

/// The same files, modules and questions, in the same order, give the same answers. What is damaged
/// or not understood is out of sight, and never an error.
class CodeReader {
 public:
  /// For the machine of this triple, of which the modules must be too.
  explicit CodeReader(const std::string& triple);
  CodeReader(const CodeReader&) = delete;
  CodeReader& operator=(const CodeReader&) = delete;
  ~CodeReader();

  /// In the order in which the linker searches them.
  void add(const CodeFile& file);
  void add(LiftedModule module);

  /// None if no code that can be read defines the symbol.
  std::optional<CodeFacts> read(const std::string& symbol, const CodeQuestion& question);

  /// The bytes of a function that ends at once: it has no loop, and calls, throws and waits for
  /// nothing. Empty for any other, and for one that is not machine code. With an `entry`, the
  /// symbol is a table, and the function is the one at that offset.
  [[nodiscard]] std::string shortCodeOf(const std::string& symbol,
                                        std::optional<std::int32_t> entry = {}) const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace cxxtract
