// Chooses arguments for a class template that nothing in the headers specialises.
#pragma once

#include <vector>

#include "extractor/templates/search_tools.h"

namespace cxxtract {

/// Those that the library has compiled, or whose members the headers specialise.
std::vector<clang::CXXRecordDecl*> provenSpecialisations(const SearchTools& tools,
                                                         clang::ClassTemplateDecl& pattern);

/// The few that its bases, its constructors, its constraints or its code point to.
std::vector<clang::CXXRecordDecl*> likelySpecialisations(const SearchTools& tools,
                                                         clang::ClassTemplateDecl& pattern);

}  // namespace cxxtract
