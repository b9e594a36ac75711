#include "stubgen/platform/libraries.h"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/Process.h>

#include "stubgen/host/llvm_tools.h"

namespace cxxtract {
namespace {

namespace fs = std::filesystem;
using Origin = Library::Origin;

std::vector<fs::path> existingFolders(llvm::StringRef list) {
  std::vector<fs::path> folders;
  for (const llvm::StringRef folder : llvm::split(list, ':')) {
    if (std::error_code unreadable; fs::is_directory(folder.str(), unreadable)) {
      folders.push_back(fs::canonical(folder.str()));
    }
  }
  return folders;
}

std::vector<fs::path> foldersInVariable(const std::string& name) {
  return existingFolders(llvm::sys::Process::GetEnv(name).value_or(""));
}

std::vector<fs::path> compilerFolders(const LinkOptions& options) {
  const Target& target = options.target;
  std::vector<fs::path> folders = existingFolders(llvm::join(target.libraryFolders, ":"));
  // What Clang would add to the folders of a cross compiler is this machine's own.
  if (folders.empty() || !target.sysroot.empty()) {
    std::vector<std::string> arguments = target.clangFlags();
    arguments.emplace_back("-print-search-dirs");
    const std::string output =
        runLlvmTool("clang++", arguments, options.workFolder / "folders").output;
    append(folders,
           existingFolders(llvm::StringRef(output).split("libraries: =").second.split('\n').first));
  }
  return folders;
}

Provider providerOf(const Binary& binary, const Binary::Symbol& symbol) {
  if (binary.kind == Binary::Kind::Shared || !symbol.dll.empty()) {
    return Provider::SharedLibrary;
  }
  return binary.kind == Binary::Kind::Archive ? Provider::Archive : Provider::Object;
}

}  // namespace

Libraries::Libraries(const LinkOptions& options, const ObjectFormat& format,
                     const std::vector<fs::path>& objects)
    : format_(format),
      target_(options.target),
      loaderFolders_(foldersInVariable(options.target.loaderPathVariable)),
      systemFolders_(compilerFolders(options)) {
  for (const std::string& folder : options.libraryFolders) {
    folders_.push_back(fs::absolute(folder).lexically_normal());
  }
  append(folders_, foldersInVariable("LIBRARY_PATH"));
  append(folders_, systemFolders_);
  if (target_.libraryFolders.empty()) {
    folders_.emplace_back(target_.sysroot + "/usr/local/lib");
  }

  for (const fs::path& object : objects) {
    addFile(object, Origin::User);
  }
  filesRead_.clear();
  for (const std::string& name : options.libraries) {
    lastNamed_.clear();
    addUserLibrary(name);
    if (options.wholeArchives.contains(name)) {
      for (Library& library : libraries_) {
        library.isWhole |= lastNamed_.contains(fs::canonical(library.binary.path));
      }
    }
  }
  for (const std::string& name : format.runtimeLibraries()) {
    addByName(name, Origin::Toolchain);
  }
  for (size_t index = 0; index < libraries_.size(); ++index) {
    addDependencies(index);
  }
  for (const fs::path& dll : options.importedDlls) {
    addFile(dll, Origin::Import);
  }
  symbols_.emplace("__dso_handle", Provider::Object);  // from the compiler's start-up file
}

void Libraries::addUserLibrary(const std::string& name) {
  const bool isPath = llvm::StringRef(name).contains('/');
  if (!isPath && (addByName(name, Origin::User) || addFirst(folders_, {name}, Origin::User))) {
    return;
  }
  if (fs::is_regular_file(name)) {
    if (!addFile(name, Origin::User)) {
      throw UserError(fmt::format(
          "the library {} was built for another kind of machine. Name one built for {}.", name,
          target_.name));
    }
    return;
  }
  if (isPath) {
    throw UserError(fmt::format("the library {} does not exist. Check the path after -l.", name));
  }
  const std::vector<std::string> files =
      name.starts_with(':') ? std::vector{name.substr(1)} : format_.filesOfLibrary(name);
  throw UserError(
      fmt::format("cannot find the library '{}': there is no {} for {} in {}. Install "
                  "its development package, or name its folder with -L.",
                  name, fmt::join(files, " or "), target_.name,
                  fmt::join(std::set<std::string>(folders_.begin(), folders_.end()), ", ")));
}

bool Libraries::addByName(const std::string& name, Origin origin) {
  if (name.starts_with(':')) {
    return addFirst(folders_, {name.substr(1)}, origin);
  }
  return addFirst(folders_, format_.filesOfLibrary(name), origin);
}

bool Libraries::addFirst(const std::vector<fs::path>& folders,
                         const std::vector<std::string>& files, Origin origin) {
  for (const fs::path& folder : folders) {
    for (const std::string& file : files) {
      std::error_code unreadable;
      if (fs::is_regular_file(folder / file, unreadable) && addFile(folder / file, origin)) {
        return true;
      }
    }
  }
  return false;
}

bool Libraries::addFile(const fs::path& path, Origin origin) {
  const fs::path real = fs::canonical(path);
  lastNamed_.insert(real);
  if (seen_.contains(real)) {
    return true;
  }
  std::optional<Binary> binary = format_.read(path);
  if (!binary) {
    return false;
  }
  seen_.insert(real);
  filesRead_.push_back(binary->path);
  if (binary->kind == Binary::Kind::Script) {
    addScript(*binary, origin);
    return true;
  }
  for (const Binary::Symbol& symbol : binary->symbols) {
    symbols_.emplace(symbol.name, providerOf(*binary, symbol));
  }
  const bool isInSystemFolder = llvm::is_contained(systemFolders_, real.parent_path());
  libraries_.push_back({std::move(*binary), origin, isInSystemFolder});
  return true;
}

void Libraries::addScript(const Binary& script, Origin origin) {
  std::vector<fs::path> folders{script.path.parent_path()};
  append(folders, folders_);
  for (const std::string& input : script.needed) {
    const bool isInSysroot =
        input.starts_with('/') && script.path.native().starts_with(target_.sysroot + "/");
    if (input.starts_with("-l")
            ? !addByName(input.substr(2), origin)
            : !addFirst(folders, {isInSysroot ? target_.sysroot + input : input}, origin)) {
      throw UserError(fmt::format("cannot find {}, which {} names. Name its folder with -L.", input,
                                  script.path.native()));
    }
  }
}

void Libraries::addDependencies(size_t index) {
  const Origin origin = libraries_[index].origin;
  const Binary& binary = libraries_[index].binary;
  if (origin == Origin::Toolchain && !target_.is(Target::System::Windows)) {
    return;
  }
  // An import library stands for its DLL.
  const bool passesOrigin = origin == Origin::Toolchain || binary.kind == Binary::Kind::Archive;
  const std::vector<fs::path> runPaths = binary.runPaths;
  std::vector<fs::path> folders{binary.path.parent_path()};
  append(folders, loaderFolders_);
  append(folders, folders_);
  // A copy, as adding moves the libraries. What is not found here may be in the loader's cache.
  for (const std::string& soname : std::vector(binary.needed)) {
    if (findLoaded(soname) == nullptr && !addDependency(runPaths, soname, Origin::Dependency)) {
      addDependency(folders, soname, passesOrigin ? origin : Origin::StrayDependency);
    }
  }
}

bool Libraries::addDependency(const std::vector<fs::path>& folders, const std::string& soname,
                              Origin origin) {
  return llvm::any_of(folders, [&](const fs::path& folder) {
    const fs::path file = format_.dependencyIn(folder, soname);
    std::error_code unreadable;
    return fs::is_regular_file(file, unreadable) && addFile(file, origin);
  });
}

const Library* Libraries::findLoaded(const std::string& soname) const {
  const auto found = llvm::find_if(libraries_, [&](const Library& library) {
    return library.binary.kind == Binary::Kind::Shared && library.binary.loadedName() == soname;
  });
  return found == libraries_.end() ? nullptr : &*found;
}

std::vector<fs::path> Libraries::toBundle() const {
  std::vector<const Binary*> binaries;
  const auto add = [&](const Library* library) {
    if (library != nullptr && library->binary.kind == Binary::Kind::Shared &&
        !format_.isInEveryProcess(library->binary.loadedName()) &&
        !llvm::is_contained(binaries, &library->binary)) {
      binaries.push_back(&library->binary);
    }
  };
  for (const Library& library : libraries_) {
    // Unlike libstdc++, it is not on every system.
    const bool isLibcxx = library.binary.soname.starts_with("libc++.");
    add(library.origin == Origin::User || isLibcxx ? &library : nullptr);
  }
  std::vector<fs::path> files;
  while (files.size() < binaries.size()) {
    const Binary& binary = *binaries[files.size()];
    for (const std::string& soname : binary.needed) {
      add(findLoaded(soname));
    }
    const fs::path named = fs::canonical(binary.path).replace_filename(binary.loadedName());
    files.push_back(fs::exists(named) ? named : binary.path);
  }
  return files;
}

}  // namespace cxxtract
