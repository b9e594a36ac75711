#include "metadata/jar/types_file.h"

#include <gmock/gmock.h>

namespace cxxtract {
namespace {

using testing::ElementsAre;
using testing::FieldsAre;
using testing::HasSubstr;
using testing::ThrowsMessage;

// As version 0.1.0 wrote what `plan` gives.
constexpr const char* kFormat1 = R"json({"format": 1, "module": "p", "requires": ["q"], "classes": [
  {"package": "p", "path": "Box.Lid", "cpp": "Box::Lid", "keywords": "public interface",
   "annotations": ["@\u0001org.cxxtract.metadata/NativeClass\u0002(library = \u0001p/Library$\u0002.class, name = \"Box::Lid\", size = 4294967296L, align = 8)"],
   "extends": ["\u0001java.lang/Iterable\u0002<\u0001java.util/Map.Entry\u0002<?, byte[]>>"],
   "methods": [{"name": "f", "result": "void",
                "parameters": ["Native$", "\u0001java.lang/Object\u0002..."]}]},
  {"package": "p", "path": "LidLike", "cpp": "", "keywords": "public interface",
   "annotations": ["@\u0001org.cxxtract.metadata/ConvertsTo\u0002(\u0001p/Box.Lid\u0002.class)"],
   "extends": [], "methods": []},
  {"package": "p", "path": "Jam", "cpp": "Jam", "keywords": "public class", "annotations": [],
   "extends": [], "methods": [{"name": "Jam", "result": "", "parameters": []}]}]})json";

constexpr std::uint64_t kSize = 1ULL << 32U;

JavaClassName lid() { return {"p", "Box.Lid"}; }

JavaType iterable() {
  const JavaType bytes = JavaType(Primitive::Byte).array();
  return {javaLang("Iterable"), {JavaType(javaUtil("Map.Entry"), {JavaType::wildcard(), bytes})}};
}

JavaType objects() { return JavaType(javaLang("Object")).variadic(); }

Plan plan() {
  const JavaMethod method{.result = Primitive::Void,
                          .name = "f",
                          .parameters = {{.type = classInScope("Native$")}, {.type = objects()}}};
  const JavaMethod factory{.modifiers = {Modifier::Static}, .result = lid(), .name = "create"};
  return {.javaPackage = "p",
          .requiredModules = {"q"},
          .classes = {{.name = lid(),
                       .cppName = "Box::Lid",
                       .annotations = {at::NativeClass{.size = kSize}},
                       .extends = {iterable()},
                       .methods = {method, factory}},
                      {.name = {"p", "LidLike"}, .annotations = {at::ConvertsTo{lid()}}},
                      {.name = {"p", "Library$"}, .doc = {.isInternal = true}},
                      {.name = {"p", "Jam"},
                       .cppName = "Jam",
                       .kind = JavaClass::Kind::Class,
                       .methods = {{.name = "Jam"}}}}};
}

TEST(TypesFile, GivesTheSameInEachFormat) {
  for (const std::string& text : {printTypes(plan()), std::string(kFormat1)}) {
    SCOPED_TRACE(text);
    const ImportedBinding binding = parseTypes(text, "p.jar");
    EXPECT_EQ(binding.module, "p");
    EXPECT_THAT(binding.requiredModules, ElementsAre("q"));
    const auto none = ElementsAre();
    const auto method = FieldsAre("f", JavaType(Primitive::Void),
                                  ElementsAre(JavaType(classInScope("Native$")), objects()));
    EXPECT_THAT(
        binding.classes,
        ElementsAre(
            FieldsAre(lid(), "Box::Lid", true, kSize, std::nullopt, ElementsAre(iterable()),
                      ElementsAre(method)),
            FieldsAre(JavaClassName{"p", "LidLike"}, "", true, 0, lid(), none, none),
            FieldsAre(JavaClassName{"p", "Jam"}, "Jam", false, 0, std::nullopt, none, none)));
  }
}

void expectRefusal(const std::string& text, const std::string& message) {
  EXPECT_THAT([&] { parseTypes(text, "p.jar"); },
              ThrowsMessage<UserError>(HasSubstr("--import p.jar: " + message)))
      << text;
}

std::string damaged(std::string text, const std::string& good, const std::string& bad) {
  return text.replace(text.find(good), good.size(), bad);
}

TEST(TypesFile, RefusesWhatIsDamagedOrNewer) {
  expectRefusal(R"({"format": 3})", "another version");
  for (const std::string& text :
       {std::string("{"), std::string("[]"), damaged(printTypes(plan()), "void", "vacuum"),
        damaged(printTypes(plan()), R"("path")", R"("road")"), damaged(kFormat1, ">>", ">"),
        damaged(kFormat1, "byte[]", "byte["), damaged(kFormat1, "java.lang/Object", ""),
        damaged(kFormat1, "size = 4", "size = x"), damaged(kFormat1, R"("void")", "7")}) {
    expectRefusal(text, "it is damaged");
  }
}

}  // namespace
}  // namespace cxxtract
