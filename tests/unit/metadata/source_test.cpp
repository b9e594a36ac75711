#include <gmock/gmock.h>

#include "metadata/source/annotation_text.h"
#include "metadata/source/java_printer.h"

namespace cxxtract {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;
using Base = CppShape::Base;

std::string printed(const Annotation& annotation) {
  return textOf(annotation, "f00d").whole().onOneLine().plain();
}

/// The source of the first.
std::string sourceOf(const std::vector<JavaClass>& classes) {
  const std::vector<TextFile> files =
      printJava({.javaPackage = "p", .classes = classes}, [](const auto&) { return ""; });
  return std::ranges::find(files, "p/" + classes[0].name.path + ".java", &TextFile::path)->text;
}

JavaMethod returning(const JavaType& type, const std::string& name) {
  return {.result = type, .name = name};
}

TEST(Annotations, LeaveOutWhatJavaImplies) {
  EXPECT_EQ(printed(at::Lends{}), "@Lends");
  EXPECT_EQ(printed(at::Call{.symbol = "f"}), R"(@Call("f"))");
  EXPECT_EQ(printed(at::LengthOf{.arrays = {0}}), "@LengthOf(0)");
  EXPECT_EQ(printed(at::LengthOf{.arrays = {0, 1}, .times = 3}),
            "@LengthOf(value = {0, 1}, times = 3)");
  EXPECT_EQ(printed(at::Contents{}), "@Contents({})");
}

TEST(Annotations, KeepZeroesThatMeanSomething) {
  EXPECT_EQ(printed(at::Kept{.by = {kReceiver, 0}, .key = 0}),
            "@Kept(by = {Holder.RECEIVER, 0}, key = 0)");
  EXPECT_EQ(printed(at::Length{.value = 0}), "@Length(0L)");
  EXPECT_EQ(printed(at::Field{.bitOffset = 8, .bitWidth = 3}),
            "@Field(offset = 1, bit = 0, width = 3)");
}

TEST(Annotations, WriteALongWhereNoIntWillDo) {
  EXPECT_EQ(printed(at::Field{.bitOffset = 8ULL << 31U}), "@Field(offset = 2147483648L)");
  EXPECT_EQ(printed(at::NativeClass{.library = {"p", "L"},
                                    .bases = {{.type = {"p", "A"}, .offset = 1ULL << 31U}}}),
            "@NativeClass(library = L.class, bases = @Base(type = A.class, offset = 2147483648L))");
}

TEST(Annotations, KeepTextAsText) {
  EXPECT_EQ(printed(at::Owned{"a\"\\u0041\n\x01"}), R"(@Owned(free = "a\"\\u0041\n\001"))");
}

TEST(Annotations, SpellShapes) {
  const CppShape object = Base::Object;
  EXPECT_EQ(printed(at::As{object.constIf(true).pointer().constIf(true).reference()}),
            R"(@As("const T* const&"))");
  EXPECT_EQ(printed(at::As{CppShape(Base::Uint8).array(3).array(std::nullopt)}),
            R"(@As("uint8[3][]"))");
  EXPECT_EQ(printed(at::As{.shape = object.rvalueReference(), .carrier = JavaClassName{"p", "C"}}),
            R"(@As(value = "T&&", carrier = C.class))");
}

TEST(Source, SpellsTypesAndModifiers) {
  const JavaType map(javaUtil("Map"), {JavaType::wildcard(), JavaType(Primitive::Byte).array()});
  const JavaMethod method{
      .modifiers = {Modifier::Final, Modifier::Static, Modifier::Public},
      .result = map,
      .name = "f",
      .parameters = {{{at::NonNull{}}, JavaType(javaLang("Object")).variadic(), "all"}},
      .body = JavaCode{"// None.\nreturn ", javaUtil("Map"), ".of();"}};
  EXPECT_THAT(sourceOf({{.name = {"p", "A"}, .kind = JavaClass::Kind::Class, .methods = {method}}}),
              AllOf(HasSubstr("import java.util.Map;\nimport org.jspecify.annotations.NonNull;\n"),
                    HasSubstr("public class A {"),
                    HasSubstr("  public static final Map<?, byte[]> f(Object @NonNull ... all) {\n"
                              "    // None.\n    return Map.of();\n  }\n")));
}

TEST(Source, PutsNullnessWhereJavaWantsIt) {
  const auto printedAs = [](const JavaType& type) {
    JavaMethod method = returning(type, "f");
    method.annotations = {at::Nullable{}};
    return sourceOf({{.name = {"p", "A"}, .methods = {method}}, {.name = {"p", "String"}}});
  };
  EXPECT_THAT(printedAs(JavaType(javaUtil("List"), {javaLang("String")})),
              HasSubstr("  @Nullable List<java.lang.String> f();"));
  EXPECT_THAT(printedAs(javaLang("String")), HasSubstr("  java.lang.@Nullable String f();"));
  EXPECT_THAT(printedAs(javaUtil("Map.Entry")), HasSubstr("  Map.@Nullable Entry f();"));
  EXPECT_THAT(printedAs(JavaType(Primitive::Int).array().array()),
              HasSubstr("  int @Nullable [][] f();"));
  EXPECT_THAT(printedAs(Primitive::Int), HasSubstr("  int f();"));
}

TEST(Source, GivesAPackageToWhatCannotBeImported) {
  const JavaClass user{.name = {"p", "A"},
                       .extends = {JavaClassName{"p", "Base"}},
                       .methods = {returning(javaLang("String"), "ownPackage"),
                                   returning(javaUtil("Map.Entry"), "inherited"),
                                   returning(JavaClassName{"q", "B"}, "first"),
                                   returning(JavaClassName{"r", "B"}, "second")}};
  EXPECT_THAT(
      sourceOf(
          {user, {.name = {"p", "String"}}, {.name = {"p", "Base"}}, {.name = {"p", "Base.Map"}}}),
      AllOf(HasSubstr(" java.lang.String ownPackage()"),
            HasSubstr(" java.util.Map.Entry inherited()"), HasSubstr("import q.B;"),
            HasSubstr(" B first()"), HasSubstr(" r.B second()"),
            Not(HasSubstr("import java.util"))));
}

TEST(Source, GivesALinkItsPackageToo) {
  const JavaClass user{.name = {"p", "A"},
                       .doc = {.comment = "/// See ns::Valve."},
                       .fields = {{.type = Primitive::Int, .name = "Valve"}}};
  EXPECT_THAT(sourceOf({user, {.name = {"p", "Valve"}, .cppName = "ns::Valve"}}),
              HasSubstr("{@link p.Valve ns::Valve}"));
}

TEST(Source, BreaksAnAnnotationBetweenElementsAndNeverInAString) {
  const std::string name = std::string(60, 'a') + ", \"" + std::string(60, 'b');
  const JavaClassName one{"p", std::string(50, 'X')};
  const at::NativeClass native{.library = {"p", "L"}, .name = name, .derived = {one, one}};
  EXPECT_THAT(
      sourceOf({{.name = {"p", "A"}, .annotations = {native}}}),
      HasSubstr("@NativeClass(\n    library = L.class,\n    name = " + javaString(name) +
                ",\n    derived = {" + one.path + ".class,\n        " + one.path + ".class})\n"));
}

TEST(Source, DeclaresRecordsAndEnums) {
  const JavaClass record{.name = {"p", "A.R"},
                         .modifiers = {},
                         .kind = JavaClass::Kind::Record,
                         .components = {{.type = Primitive::Long, .name = "bits"}},
                         .implements = {JavaClassName{"p", "A"}}};
  const JavaClass known{.name = {"p", "A.E"},
                        .modifiers = {},
                        .kind = JavaClass::Kind::Enum,
                        .fields = {{.name = "ON", .value = "1L"}}};
  EXPECT_THAT(sourceOf({{.name = {"p", "A"}}, record, known}),
              AllOf(HasSubstr("@param bits"), HasSubstr("  record R(long bits) implements A {"),
                    HasSubstr("  enum E {"), HasSubstr("    ON(1L),\n    ;\n")));
}

TEST(Source, ListsASkippedMemberWithItsWholeSignature) {
  EXPECT_THAT(
      sourceOf({{.name = {"p", "A"}, .doc = {.skipped = {{"f(int n = a ? b : c)", "No."}}}}}),
      HasSubstr("<li>{@code f(int n = a ? b : c)}: No."));
}

}  // namespace
}  // namespace cxxtract
