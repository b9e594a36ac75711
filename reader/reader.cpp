#include "reader/reader.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/BinaryFormat/Magic.h>
#include <llvm/IR/Module.h>
#include <llvm/Object/Archive.h>
#include <llvm/Support/MemoryBuffer.h>

#include "reader/arm/aapcs.h"
#include "reader/arm/control.h"
#include "reader/elf/elf_image.h"
#include "reader/flow/summaries.h"
#include "reader/flow/verdict.h"
#include "reader/ir/ir_image.h"
#include "reader/pe/coff_image.h"
#include "reader/x86/control.h"
#include "reader/x86/system_v.h"
#include "reader/x86/windows.h"

namespace cxxtract {
namespace {

const reader::Processor& processorOf(const llvm::Triple& triple) {
  if (triple.isAArch64()) {
    return reader::arm::aapcs();
  }
  return triple.isOSWindows() ? reader::x86::windows() : reader::x86::systemV();
}

}  // namespace

struct LiftedModule::State {
  std::unique_ptr<reader::Image> image;
};

LiftedModule::LiftedModule(const llvm::Module& module)
    : state_(new State{reader::loadIr(module, processorOf(module.getTargetTriple()).convention)}) {}

LiftedModule::LiftedModule(LiftedModule&&) noexcept = default;
LiftedModule& LiftedModule::operator=(LiftedModule&&) noexcept = default;
LiftedModule::~LiftedModule() = default;

struct CodeReader::State {
  explicit State(const reader::Processor& machine) : processor(machine) {}

  void addFile(const CodeFile& file) {
    auto buffer = llvm::MemoryBuffer::getFile(file.path.native(), false, false);
    if (!buffer) {
      program.addUnreadable();
      return;
    }
    const llvm::MemoryBufferRef bytes = *buffers.emplace_back(std::move(*buffer));
    if (llvm::identify_magic(bytes.getBuffer()) != llvm::file_magic::archive) {
      addImage(bytes.getBuffer(), file);
    } else if (llvm::errorToBool(addMembers(bytes, file))) {
      program.addUnreadable();
    }
  }

  llvm::Error addMembers(llvm::MemoryBufferRef bytes, const CodeFile& file) {
    auto archive = llvm::object::Archive::create(bytes);
    if (!archive) {
      return archive.takeError();
    }
    llvm::Error error = llvm::Error::success();
    for (const auto& member : archives.emplace_back(std::move(*archive))->children(error)) {
      addImage(llvm::expectedToOptional(member.getBuffer()).value_or(""), file);
    }
    return error;
  }

  void addImage(llvm::StringRef bytes, const CodeFile& file) {
    if (const std::optional<std::string> symbol = reader::importedSymbolOf(bytes)) {
      if (!file.isStandard && symbol->starts_with("_Z")) {
        promised.push_back(*symbol);
      }
      return;
    }
    std::unique_ptr<reader::Image> image =
        processor.coffMachine != 0
            ? reader::loadCoff(bytes, file.path.filename().native(), processor)
            : reader::loadElf(bytes, processor);
    if (image) {
      image->isStandard = file.isStandard;
      program.add(std::move(image));
    } else {
      program.addUnreadable();
    }
  }

  /// An import library of C++ without its DLL leaves classes out of sight.
  void checkPromises() {
    for (const std::string& symbol : std::exchange(promised, {})) {
      if (!program.find(symbol)) {
        program.addUnreadable();
      }
    }
  }

  const reader::Processor& processor;
  std::vector<std::string> promised;  // by import libraries
  std::vector<std::unique_ptr<llvm::MemoryBuffer>> buffers;
  std::vector<std::unique_ptr<llvm::object::Archive>> archives;  // a thin one holds its members
  reader::Program program;
  reader::Summaries summaries{program, processor.convention};
};

CodeReader::CodeReader(const std::string& triple)
    : state_(std::make_unique<State>(processorOf(llvm::Triple(llvm::Triple::normalize(triple))))) {}

CodeReader::~CodeReader() = default;

void CodeReader::add(const CodeFile& file) { state_->addFile(file); }

void CodeReader::add(LiftedModule module) { state_->program.add(std::move(module.state_->image)); }

std::optional<CodeFacts> CodeReader::read(const std::string& symbol, const CodeQuestion& question) {
  state_->checkPromises();
  const reader::Convention& convention = state_->processor.convention;
  const std::optional<reader::Location> function = state_->program.find(symbol);
  const reader::Summary* standard =
      reader::summaryByName(symbol, function, state_->program, convention);
  if (standard == nullptr && !function) {
    return std::nullopt;
  }
  CodeFacts facts = reader::factsOf(
      standard != nullptr ? *standard : state_->summaries.of(*function, question.virtualClass),
      question, convention);
  facts.isFromMachineCode |=
      standard != nullptr || state_->program.image(function->image).unwinding;
  return facts;
}

std::string CodeReader::shortCodeOf(const std::string& symbol,
                                    std::optional<std::int32_t> entry) const {
  std::optional<reader::Location> function = state_->program.find(symbol);
  if (function && entry) {
    function = state_->program.pointerAt(*function + *entry);
  }
  if (!function) {
    return "";
  }
  const bool isArm = &state_->processor == &reader::arm::aapcs();
  return llvm::toStringRef(
             reader::shortCodeAt(state_->program.image(function->image), function->address,
                                 isArm ? reader::arm::controlOf : reader::x86::controlOf))
      .str();
}

}  // namespace cxxtract
