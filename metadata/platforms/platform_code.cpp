#include "metadata/platforms/platform_code.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "model/text.h"

namespace cxxtract {
namespace {

/// Each line indented, and ended.
JavaCode block(JavaCode code) {
  if (!code.parts.empty() && code.parts.back().text.ends_with('\n'))
    code.parts.back().text.pop_back();
  for (JavaCode::Part& part : code.parts) part.text = replaced(part.text, "\n", "\n  ");
  return JavaCode("{\n  ") + code + "\n}";
}

}  // namespace

PlatformCode::PlatformCode(const Platforms& platforms) {
  for (const PlatformClasses& each : platforms) names_.push_back(each.platform);
  for (const JavaClass& type : platforms.front().classes) {
    if (const auto* library = findAnnotation<at::Library>(type.annotations)) {
      library_ = type.name;
      binding_ = library->name;
    }
  }
}

void PlatformCode::addBranch(std::vector<Branch>& branches, const JavaCode& code, size_t platform) {
  const auto same = std::ranges::find(branches, code, &Branch::code);
  (same == branches.end() ? branches.emplace_back(Branch{code, {}}) : *same).on.push_back(platform);
}

std::vector<std::string> PlatformCode::namesOf(const Set& set) const {
  std::vector<std::string> names;
  for (const size_t platform : set) names.push_back(names_[platform]);
  return names;
}

std::string PlatformCode::identifierOf(size_t platform) const {
  return replaced(names_[platform], "-", "_");
}

std::string PlatformCode::flagOf(size_t platform) const { return "on_" + identifierOf(platform); }

std::string PlatformCode::literalsOf(const Set& set) const {
  return fmt::format("\"{}\"", fmt::join(namesOf(set), "\", \""));
}

std::vector<JavaField> PlatformCode::flags() const {
  Set all;
  std::vector<JavaField> fields;
  for (const std::string& name : names_) {
    fields.push_back({.type = Primitive::Boolean,
                      .name = flagOf(all.size()),
                      .value = fmt::format("platform.equals(\"{}\")", name)});
    all.push_back(all.size());
  }
  const JavaCode current{carrierClass("CurrentPlatform"),
                         fmt::format(".among({}, {})", javaString(binding_), literalsOf(all))};
  fields.insert(fields.begin(), {.type = javaLang("String"), .name = "platform", .value = current});
  return fields;
}

JavaCode PlatformCode::isOn(const Set& set) const {
  JavaCode test;
  for (const size_t platform : set) {
    test += JavaCode{test.parts.empty() ? "" : " || ", library_, '.' + flagOf(platform)};
  }
  return test;
}

JavaCode PlatformCode::statements(const std::vector<Branch>& branches) const {
  if (branches.size() == 1) return branches.front().code;
  JavaCode code;
  for (const Branch& branch : branches) {
    code += &branch == &branches.back()
                ? block(branch.code)
                : JavaCode("if (") + isOn(branch.on) + ") " + block(branch.code) + " else ";
  }
  return code;
}

JavaCode PlatformCode::expression(const std::vector<Branch>& branches) const {
  JavaCode code;
  for (const Branch& branch : branches) {
    code +=
        &branch == &branches.back() ? branch.code : isOn(branch.on) + " ? " + branch.code + " : ";
  }
  return code;
}

JavaCode PlatformCode::refusal(const std::string& what, const Set& set) const {
  return {"throw ", carrierClass("CurrentPlatform"),
          fmt::format(".lacks({}, {});", javaString(what), literalsOf(set))};
}

JavaCode PlatformCode::guard(const std::string& what, const Set& set) const {
  return JavaCode("if (!(") + isOn(set) + ")) " + block(refusal(what, set)) + "\n";
}

void PlatformCode::note(JavaDoc& doc, const Set& set, const std::string& elsewhere) const {
  doc.notes.insert(doc.notes.begin(),
                   fmt::format("Only on {}. Elsewhere {}.", inWords(namesOf(set)), elsewhere));
}

}  // namespace cxxtract
