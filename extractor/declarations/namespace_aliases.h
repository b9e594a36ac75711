// The namespaces that a library publishes under an alias.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "extractor/parse/own_headers.h"
#include "extractor/spelling/scopes.h"
#include "model/api.h"

namespace cxxtract {

using NamespacePath = std::vector<std::string>;

/// As Api::aliasedNamespaces has them. An alias counts if it lifts one of the library's namespaces
/// out of those around it, or makes an internal one public. A mere abbreviation does not.
std::map<NamespacePath, NamespacePath> findAliasedNamespaces(const TranslationUnit& unit,
                                                             const OwnHeaders& own,
                                                             const PublicNamespaces& namespaces);

/// The path by which users know a namespace.
NamespacePath knownPathOf(const NamespacePath& declared, const Api& api);

}  // namespace cxxtract
