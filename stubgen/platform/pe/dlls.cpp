#include "stubgen/platform/pe/dlls.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/Support/Regex.h>

#include <set>

namespace cxxtract {
namespace {

struct LoadOrder {
  const std::vector<Library>& libraries;
  std::set<std::string> seen;
  std::vector<NeededDll> dlls;

  void add(const std::string& name, const Binary& user) {
    if (!seen.insert(name).second) {
      return;
    }
    const Library* library = findDll(libraries, name);
    if (library != nullptr && library->origin != Library::Origin::Import) {
      addNeedsOf(library->binary);
    }
    dlls.push_back({name, library, &user});
  }

  void addNeedsOf(const Binary& user) {
    for (const std::string& name : user.needed) {
      add(name, user);
    }
  }
};

}  // namespace

bool isCompilerRuntime(const std::string& dll) {
  static const llvm::Regex kName(
      R"(^lib(stdc\+\+|gcc_s_seh|winpthread|mcfgthread|atomic|ssp|gomp|quadmath|gfortran)-[0-9]+\.dll$)");
  return kName.match(dll);
}

const Library* findDll(const std::vector<Library>& libraries, const std::string& name) {
  const auto found = llvm::find_if(libraries, [&](const Library& library) {
    return library.binary.kind == Binary::Kind::Shared && library.binary.soname == name;
  });
  return found == libraries.end() ? nullptr : &*found;
}

std::vector<NeededDll> dllsInLoadOrder(const std::vector<Library>& libraries, const Binary* stubs) {
  LoadOrder order{libraries};
  for (const Library& library : libraries) {
    if (library.origin != Library::Origin::User) {
      continue;
    }
    if (library.binary.kind == Binary::Kind::Shared) {
      order.add(library.binary.soname, library.binary);
    } else {
      order.addNeedsOf(library.binary);
    }
  }
  if (stubs != nullptr) {
    order.addNeedsOf(*stubs);
  }
  return std::move(order.dlls);
}

}  // namespace cxxtract
