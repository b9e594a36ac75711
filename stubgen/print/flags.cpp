#include "stubgen/print/flags.h"

namespace cxxtract {

bool isStandardFlag(const std::string& flag) { return flag.starts_with("-std="); }

const char* languageName(Language language) { return language == Language::C ? "c" : "c++"; }

}  // namespace cxxtract
