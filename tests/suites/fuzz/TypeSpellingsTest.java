package fuzz;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.List;
import java.util.SplittableRandom;
import org.cxxtract.internal.meta.CppType;
import org.cxxtract.internal.meta.CppType.Kind;
import org.junit.jupiter.api.Test;

/** The binder's parser of the types in {@code @As}. */
class TypeSpellingsTest {
  private final SplittableRandom random = new SplittableRandom(1);

  private String pick(String... choices) {
    return choices[random.nextInt(choices.length)];
  }

  @Test
  void everyTypeIsReadAsItWasSpelled() {
    for (int i = 0; i < 20_000; i++) {
      String base = pick("T", "int32_t", "long double", "string", "constant");
      boolean isConst = random.nextBoolean();
      String text = (isConst ? "const " : "") + base;
      var type = new CppType(Kind.BASE, base, null, isConst, -1);
      for (int depth = random.nextInt(4); depth > 0 && !type.isReference(); depth--) {
        String part = pick("*", "*const", "* const", "&", "&&", "[]", "[12]");
        text += pick("", " ") + part;
        type =
            switch (part) {
              case "&" -> new CppType(Kind.REFERENCE, base, type, false, -1);
              case "&&" -> new CppType(Kind.RVALUE, base, type, false, -1);
              case "[]" -> new CppType(Kind.ARRAY, base, type, type.isConst(), -1);
              case "[12]" -> new CppType(Kind.ARRAY, base, type, type.isConst(), 12);
              default -> new CppType(Kind.POINTER, base, type, part.endsWith("const"), -1);
            };
      }
      assertEquals(type, CppType.parse(text), text);
    }
  }

  @Test
  void otherTextGivesATypeOrIsRefused() {
    for (int i = 0; i < 50_000; i++) {
      var text = new StringBuilder();
      for (int count = random.nextInt(7); count > 0; count--) {
        text.append(pick("T", "const", " ", "*", "&", "[", "]", "-", "9999999999"));
      }
      try {
        assertTrue(text.indexOf(CppType.parse(text.toString()).base()) >= 0, text::toString);
      } catch (IllegalArgumentException refusal) {
        assertTrue(List.of("[", "]").stream().allMatch(text.toString()::contains), text::toString);
      }
    }
  }
}
