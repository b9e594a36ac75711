#include "model/java_forms.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <string_view>

#include "model/type_queries.h"

namespace cxxtract {
namespace {

const std::set<std::string_view> kWithJavaForm{"std::array",
                                               "std::basic_string",
                                               "std::bitset",
                                               "std::chrono::duration",
                                               "std::chrono::time_point",
                                               "std::chrono::year_month_day",
                                               "std::complex",
                                               "std::copyable_function",
                                               "std::deque",
                                               "std::filesystem::path",
                                               "std::forward_list",
                                               "std::function",
                                               "std::function_ref",
                                               "std::initializer_list",
                                               "std::list",
                                               "std::map",
                                               "std::move_only_function",
                                               "std::multimap",
                                               "std::multiset",
                                               "std::optional",
                                               "std::pair",
                                               "std::priority_queue",
                                               "std::queue",
                                               "std::reference_wrapper",
                                               "std::set",
                                               "std::span",
                                               "std::stack",
                                               "std::tuple",
                                               "std::unordered_map",
                                               "std::unordered_multimap",
                                               "std::unordered_multiset",
                                               "std::unordered_set",
                                               "std::variant",
                                               "std::vector"};

bool isInterface(const Type& type) {
  return type.is(Type::Kind::Record) && !hasJavaForm(*type.record);
}

void addClassesIn(const Type& type, bool isArgument, std::vector<const Record*>& found) {
  if (type.inner != nullptr) addClassesIn(*type.inner, false, found);
  for (const Type* parameter : type.parameters) addClassesIn(*parameter, false, found);
  if (!type.is(Type::Kind::Record)) return;
  const Record& record = *type.record;
  if (!hasJavaForm(record)) {
    if (!isArgument || !isEmptyClass(record)) found.push_back(&record);
  } else if (record.smartPointer) {
    addClassesIn(*record.smartPointer->pointee, false, found);
  } else if (!record.templateName.starts_with("std::chrono::")) {
    for (const TemplateArgument& argument : record.templateArguments) {
      if (argument.type != nullptr && !argument.isDefault)
        addClassesIn(*argument.type, true, found);
    }
  }
}

}  // namespace

bool hasJavaForm(const Record& record) {
  if (record.origin != Origin::Standard) {
    return isStringView(*record.type) ||
           (record.smartPointer && (record.origin == Origin::Foreign ||
                                    record.smartPointer->kind != SmartPointer::Kind::Weak));
  }
  const std::string& name = record.templateName;
  if (kWithJavaForm.contains(name.empty() ? record.qualifiedName : name) ||
      isStringView(*record.type)) {
    return true;
  }
  const Type* first = record.templateArguments.empty() ? nullptr : record.templateArguments[0].type;
  if (first == nullptr) return false;
  if (name == "std::basic_istream" || name == "std::basic_ostream") return first->display == "char";
  const bool isValue = !first->is(Type::Kind::Array) && !first->is(Type::Kind::Void);
  if (name == "std::unique_ptr" || name == "std::auto_ptr") return isValue;
  if (name == "std::shared_ptr") return isInterface(*first) || (isValue && first->isConst);
  return name == "std::weak_ptr" && isInterface(*first);
}

std::vector<const Record*> classesIn(const Type& type) {
  std::vector<const Record*> found;
  addClassesIn(type, false, found);
  return found;
}

bool isStandardMachinery(const Record& record) {
  return record.name.starts_with('_') || record.name.ends_with("iterator") ||
         std::ranges::count(record.namespaces, "ranges") > 0;
}

std::string howToOpen(const Record& record) {
  if (record.skip) return record.skip->detail;
  if (record.origin == Origin::Standard && (hasJavaForm(record) || isStandardMachinery(record))) {
    return "Java has no form for it here. Bind an inline function that uses it.";
  }
  if (!record.headerFault.empty()) {
    return fmt::format("The named headers only declare it, and {} cannot be added to them: {}",
                       record.definingHeader, record.headerFault);
  }
  if (!record.definingHeader.empty()) {
    return fmt::format("The named headers do not define it. Name {} too.", record.definingHeader);
  }
  if (!record.isComplete && (record.templateName.empty() || record.origin == Origin::Standard)) {
    return "The named headers only declare it. Name a header that defines it too.";
  }
  const char* reason = record.origin == Origin::Own
                           ? "Nothing that is bound needs its members"
                           : "It is beyond what is bound of other libraries";
  return fmt::format("{}. Open it with --instantiate '{}'.", reason, record.qualifiedName);
}

bool isEmptyClass(const Record& record) {
  return record.isComplete && !record.isPolymorphic && record.storedTypes.empty() &&
         record.size <= 1 && std::ranges::all_of(record.bases, [](const Base& base) {
           return isEmptyClass(*base.record);
         });
}

}  // namespace cxxtract
