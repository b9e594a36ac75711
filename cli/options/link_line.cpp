#include "cli/options/link_line.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/Regex.h>

#include <set>
#include <utility>

#include "cli/host/files.h"
#include "cli/options/flag_reader.h"

namespace cxxtract {
namespace {

// The linker takes a long option after one dash or two, so these have none.
const std::set<llvm::StringRef> kStatic = {"Bstatic", "dn", "non_shared", "static"};
const std::set<llvm::StringRef> kDynamic = {"Bdynamic", "dy", "call_shared"};
/// All libraries form one group, and all are needed, since Java looks functions up in them.
const std::set<llvm::StringRef> kAlreadySo = {"start-group", "end-group", "(",
                                              ")",           "as-needed", "no-as-needed"};
/// Their value may be named like a library that is not to be linked.
const std::set<llvm::StringRef> kNameAFile = {"soname", "h", "exclude-libs", "auxiliary", "f",
                                              "filter", "F", "just-symbols", "R",         "plugin"};

class LinkLineReader {
 public:
  explicit LinkLineReader(Options& options) : options_(options) {}

  void read() {
    for (FlagReader reader(options_.linkLine); !reader.atEnd();) {
      if (const auto list = reader.takeValueOf("-Wl,")) {
        for (const llvm::StringRef word : llvm::split(*list, ',')) {
          forLinker_.push_back(word.str());
        }
      } else if (const auto word = reader.takeValueOf("-Xlinker")) {
        forLinker_.push_back(*word);
      } else {
        readLinkerWords();
        if (!takeInput(reader)) {
          options_.linkFlags.push_back(reader.take());
        }
      }
    }
    readLinkerWords();
  }

 private:
  struct State {
    bool isWhole = false;
    bool isStatic = false;
  };

  void readLinkerWords() {
    for (FlagReader reader(std::exchange(forLinker_, {})); !reader.atEnd();) {
      if (const auto name = reader.takeValueOf("--library=")) {
        addByName(*name);
      } else if (const auto folder = reader.takeValueOf("--library-path=")) {
        options_.libraryFolders.push_back(*folder);
      } else if (!takeInput(reader)) {
        const std::string word = reader.take();
        const llvm::StringRef option =
            word.starts_with('-') ? llvm::StringRef(word).ltrim('-') : "";
        if (!changesState(option)) {
          append(options_.linkFlags, {"-Xlinker", word});
        }
        if (kNameAFile.contains(option) && !reader.atEnd()) {
          append(options_.linkFlags, {"-Xlinker", reader.take()});
        }
      }
    }
  }

  bool takeInput(FlagReader& reader) {
    if (const auto name = reader.takeValueOf("-l")) {
      addByName(*name);
    } else if (const auto folder = reader.takeValueOf("-L")) {
      options_.libraryFolders.push_back(*folder);
    } else if (isLibraryFile(reader.peek())) {
      const std::string path = reader.take();
      add(llvm::StringRef(path).contains('/') ? path : "./" + path);
    } else {
      return false;
    }
    return true;
  }

  bool changesState(llvm::StringRef option) {
    if (option == "whole-archive" || option == "no-whole-archive") {
      state_.isWhole = option == "whole-archive";
    } else if (kStatic.contains(option) || kDynamic.contains(option)) {
      state_.isStatic = kStatic.contains(option);
    } else if (option == "push-state") {
      saved_.push_back(state_);
    } else if (option == "pop-state" && !saved_.empty()) {
      state_ = saved_.back();
      saved_.pop_back();
    } else {
      return kAlreadySo.contains(option);
    }
    return true;
  }

  void addByName(const std::string& name) {
    // jextract writes a path as `-l :path`.
    if (name.starts_with(':') && fs::is_regular_file(name.substr(1))) {
      add(fs::absolute(name.substr(1)));
      return;
    }
    const bool isFile = name.find_first_of(":/") != std::string::npos || isLibraryFile(name);
    add(state_.isStatic && !isFile ? ":lib" + name + ".a" : name);
  }

  void add(const std::string& library) {
    options_.libraries.push_back(library);
    if (state_.isWhole) {
      options_.wholeArchives.insert(library);
    }
  }

  Options& options_;
  std::vector<std::string> forLinker_;  // an option and its value may come in separate flags
  State state_;
  std::vector<State> saved_;
};

}  // namespace

bool isLibraryFile(const std::string& word) {
  static const llvm::Regex kName(R"(^[^-].*\.(a|o|dll|lib|obj|so(\.[0-9]+)*)$)");
  return kName.match(word);
}

void readLinkLine(Options& options) { LinkLineReader(options).read(); }

}  // namespace cxxtract
