package org.cxxtract.binder;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import org.cxxtract.Binder;
import org.cxxtract.Cpp;
import org.cxxtract.CppObject;
import org.cxxtract.metadata.As;
import org.cxxtract.metadata.Call;
import org.cxxtract.metadata.Library;
import org.cxxtract.metadata.NativeClass;
import org.cxxtract.metadata.NativeScope;
import org.cxxtract.metadata.Owned;
import org.cxxtract.metadata.Restructures;
import org.cxxtract.metadata.Special;
import org.junit.jupiter.api.Test;

/** In format 2 a method has a role by its annotation, and never by its name. */
class FormatTest {
  @Library(value = "libc.so.6", format = 2)
  @NativeScope(library = Texts.class)
  public interface Texts {
    @Call(value = "strdup", direct = true)
    @Owned(free = "free")
    @As("T*")
    Text text(String text);

    @Call(value = "strdup", direct = true)
    @Owned(free = "free")
    @As("T*")
    Unique unique(String text);

    @Call(value = "strdup", direct = true)
    @Owned(free = "free")
    @As("T*")
    @Special(Special.Kind.COPY)
    Text duplicate(@As("const T&") Text source);

    @Call(value = "strdup", direct = true)
    @As("T*")
    Unique create(@As("const T&") Unique source);
  }

  @NativeClass(library = Texts.class, statics = Texts.class)
  public interface Text extends CppObject {
    @Call(value = "strlen", direct = true)
    long length();

    @Call(value = "strspn", direct = true)
    @Special(Special.Kind.EQUALS)
    boolean beginsLike(@As(value = "const T&", type = Text.class) Object other);

    @Call(value = "strlen", direct = true)
    @Restructures(kind = Restructures.Kind.CLEAR)
    void clear();
  }

  @NativeClass(library = Texts.class, statics = Texts.class)
  public interface Unique extends CppObject {}

  private final Texts texts = Binder.bind(Texts.class);

  @Test
  void annotationsGiveRoles() {
    Text text = texts.text("four");
    Text copy = Cpp.copy(text);
    assertNotEquals(Cpp.address(text), Cpp.address(copy));
    assertEquals(4, copy.length());
    assertTrue(text.beginsLike(copy));
    assertFalse(text.beginsLike("four"));
  }

  @Test
  void namesGiveNone() {
    assertThrows(UnsupportedOperationException.class, () -> Cpp.copy(texts.unique("one")));
  }

  @Test
  void onlyACarrierSaysHowItRestructures() {
    String message = assertThrows(LinkageError.class, texts.text("")::clear).getMessage();
    assertTrue(message.endsWith("Text.clear is not in a carrier that can CLEAR"), message);
  }
}
