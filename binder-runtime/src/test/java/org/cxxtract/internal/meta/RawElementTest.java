package org.cxxtract.internal.meta;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.io.InputStream;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import java.util.List;
import org.cxxtract.metadata.As;
import org.cxxtract.metadata.Field;
import org.junit.jupiter.api.Test;

class RawElementTest {
  private static final String ODD_TEXT = "é中𝒳\0";

  @Retention(RetentionPolicy.RUNTIME)
  @Target(ElementType.TYPE_USE)
  @interface Mark {}

  @Retention(RetentionPolicy.RUNTIME)
  @interface Foreign {
    double wide();

    float narrow();

    char[] letters();
  }

  interface Subject {
    double WIDE = 0.5;

    @Foreign(wide = 1, narrow = 2, letters = 'c')
    @Field(offset = -(1L << 40) - 1, symbol = ODD_TEXT)
    <@Mark T extends @Mark Number> @Mark T method(
        @Mark Subject this,
        List<@Mark T> inner,
        @As(value = "T*", type = Subject.class) @Mark T outer)
        throws @Mark IOException;
  }

  private static RawElement method() throws IOException {
    try (InputStream file = Subject.class.getResourceAsStream("RawElementTest$Subject.class")) {
      return new RawElement(file.readAllBytes(), Subject.class.getClassLoader()).methods.getFirst();
    }
  }

  @Test
  void readsMetadataAmongOtherAnnotations() throws IOException {
    RawElement method = method();
    assertEquals(-(1L << 40) - 1, method.find("Field").number("offset", 0));
    assertEquals(ODD_TEXT, method.find("Field").text("symbol"));
    assertNull(method.find(0, "As"));
    assertEquals(Subject.class, method.find(1, "As").type("type"));
    assertEquals("outer", method.parameterName(1));
  }

  @Test
  void aTypeAnnotationCountsOnlyOnTheWholeType() throws IOException {
    List<String> mark = List.of(Mark.class.descriptorString());
    assertTrue(method().hasTypeAnnotation(-1, mark));
    assertFalse(method().hasTypeAnnotation(0, mark));
    assertTrue(method().hasTypeAnnotation(1, mark));
  }
}
