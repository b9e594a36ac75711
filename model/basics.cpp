#include "model/basics.h"

namespace cxxtract {

bool matchesGlob(std::string_view glob, std::string_view name) {
  size_t inGlob = 0;
  size_t inName = 0;
  size_t lastStar = std::string_view::npos;
  size_t starEnd = 0;
  while (inName < name.size()) {
    if (inGlob < glob.size() && glob[inGlob] == '*') {
      lastStar = inGlob++;
      starEnd = inName;
    } else if (inGlob < glob.size() && (glob[inGlob] == '?' || glob[inGlob] == name[inName])) {
      ++inGlob;
      ++inName;
    } else if (lastStar != std::string_view::npos) {
      inGlob = lastStar + 1;
      inName = ++starEnd;
    } else {
      return false;
    }
  }
  return glob.find_first_not_of('*', inGlob) == std::string_view::npos;
}

}  // namespace cxxtract
