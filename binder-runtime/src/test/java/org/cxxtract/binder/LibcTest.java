package org.cxxtract.binder;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.nio.charset.StandardCharsets;
import org.cxxtract.Binder;
import org.cxxtract.Cpp;
import org.cxxtract.CppObject;
import org.cxxtract.Ref;
import org.cxxtract.metadata.Allocate;
import org.cxxtract.metadata.As;
import org.cxxtract.metadata.Call;
import org.cxxtract.metadata.Destroyed;
import org.cxxtract.metadata.Field;
import org.cxxtract.metadata.Holder;
import org.cxxtract.metadata.Kept;
import org.cxxtract.metadata.Lends;
import org.cxxtract.metadata.Length;
import org.cxxtract.metadata.LengthOf;
import org.cxxtract.metadata.Library;
import org.cxxtract.metadata.NativeClass;
import org.cxxtract.metadata.NativeScope;
import org.cxxtract.metadata.NonNull;
import org.cxxtract.metadata.Owned;
import org.junit.jupiter.api.Test;

/** The metadata is enough: these interfaces are written by hand, and there are no stubs. */
class LibcTest {
  @Library("libc.so.6")
  @NativeScope(library = Libc.class)
  public interface Libc {
    @Call(value = "strlen", direct = true, critical = true)
    long strlen(@NonNull String text);

    @Call(value = "strtol", direct = true, errno = true)
    long strtol(String text, @As("char**") Ref<String> end, int base);

    @Call(value = "strtof", direct = true)
    float strtof(String text, MemorySegment end);

    @Call(value = "frexp", direct = true)
    double frexp(double value, @As("int32*") Ref.OfInt exponent);

    @Call(value = "snprintf", direct = true)
    int snprintf(@As("char*") byte[] to, @LengthOf(0) long size, String format, Object... values);

    @Call(value = "strdup", direct = true)
    @Owned(free = "free")
    String strdup(String text);

    @Call(value = "memset", direct = true)
    void memset(MemorySegment to, int value, @LengthOf(0) long size);

    @Call(value = "memchr", direct = true)
    @Length(1)
    MemorySegment memchr(@Kept(by = Holder.RESULT) MemorySegment in, int value, long size);

    @Call(value = "gmtime_r", direct = true)
    @As("T*")
    Time gmtime(@As("const int64*") Ref.OfLong seconds, @Lends @As("T*") Time time);

    @Allocate
    Time time();

    @Call(value = "fopen", direct = true, errno = true)
    @As("T*")
    Stream fopen(String path, String mode);

    @Call(value = "fgetc", direct = true)
    int fgetc(@As("T*") Stream stream);

    @Call(value = "fclose", direct = true)
    int fclose(@Destroyed @As("T*") Stream stream);

    @Field(symbol = "environ")
    @As("char**")
    Ref<String> environ();

    @Call(value = "getenv", direct = true)
    String getenv(String name);

    @Field(symbol = "opterr")
    int opterr();

    @Call(value = "no_such_function", direct = true)
    void absent();
  }

  @NativeClass(library = Libc.class, name = "tm", size = 56, align = 8, plain = true)
  public interface Time extends CppObject {
    @Field(offset = 20)
    int year();

    @Field(offset = 48)
    String zone();
  }

  @NativeClass(library = Libc.class, name = "FILE")
  public interface Stream extends CppObject {}

  private final Libc libc = Binder.bind(Libc.class);

  @Test
  void textIsUtf8AndNeverCut() {
    assertEquals(6, libc.strlen("zwölf"));
    assertEquals("zwölf 🧭", libc.strdup("zwölf 🧭"));
    assertEquals(100_000, libc.strlen("x".repeat(100_000)));
    assertThrows(IllegalArgumentException.class, () -> libc.strlen("a\0b"));
    assertThrows(IllegalArgumentException.class, () -> libc.strlen("a\uD800"));
    assertThrows(NullPointerException.class, () -> libc.strlen(null));
  }

  @Test
  void outParametersAndErrno() {
    Ref<String> end = Ref.empty();
    assertEquals(12, libc.strtol("12 apples", end, 10));
    assertEquals(" apples", end.get());
    assertEquals(Long.MAX_VALUE, libc.strtol("9".repeat(30), null, 10));
    assertEquals(34, Cpp.errno());
  }

  @Test
  void floatsTravelInTheirOwnRegisters() {
    Ref.OfInt exponent = Ref.ofInt(0);
    assertEquals(0.75, libc.frexp(12, exponent));
    assertEquals(4, exponent.get());
    assertEquals(1.5f, libc.strtof("1.5", null));
  }

  @Test
  void variableArgumentsOverflowOntoTheStack() {
    byte[] text = new byte[200];
    String format = "%s %d %ld %d" + " %.0f".repeat(10) + " %d";
    int length =
        libc.snprintf(
            text, 200, format, "a", -1, 1L << 40, true, 1f, 2., 3., 4., 5., 6., 7., 8., 9., 10., 7);
    assertEquals(
        "a -1 1099511627776 1 1 2 3 4 5 6 7 8 9 10 7",
        new String(text, 0, length, StandardCharsets.UTF_8));
    assertThrows(IndexOutOfBoundsException.class, () -> libc.snprintf(text, 201, ""));
  }

  @Test
  void segmentsAreChecked() {
    MemorySegment segment;
    try (Arena arena = Arena.ofConfined()) {
      segment = arena.allocate(4);
      libc.memset(segment, 1, 4);
      assertEquals(0x01010101, segment.get(ValueLayout.JAVA_INT, 0));
      assertThrows(IndexOutOfBoundsException.class, () -> libc.memset(segment, 1, 5));
    }
    assertThrows(IllegalStateException.class, () -> libc.memset(segment, 1, 4));
  }

  @Test
  void aPointerIntoAnArgumentBorrowsFromIt() {
    try (Arena arena = Arena.ofConfined()) {
      MemorySegment found = libc.memchr(arena.allocateFrom("abc"), 'b', 3);
      assertEquals('b', found.get(ValueLayout.JAVA_BYTE, 0));
      assertNotEquals(Arena.global().scope(), found.scope());
      assertNull(libc.memchr(arena.allocateFrom("abc"), 'z', 3));
    }
  }

  @Test
  void structsAndVariables() {
    Time time = libc.time();
    assertEquals(time, libc.gmtime(Ref.ofLong(1_000_000_000), time));
    assertEquals(101, time.year());
    assertEquals("GMT", time.zone());
    assertEquals(1, libc.opterr());
  }

  @Test
  void aPointerToPointersIsIndexedAsInC() {
    String[] second = libc.environ().get(1).split("=", 2);
    assertEquals(second[1], libc.getenv(second[0]));
  }

  @Test
  void handlesCloseThroughTheirOwnFunction() {
    assertNull(libc.fopen("/no/such/file", "r"));
    assertEquals(2, Cpp.errno());
    Stream stream = Cpp.own(libc.fopen("/dev/null", "r"), libc::fclose);
    assertEquals(-1, libc.fgetc(stream));
    Cpp.close(stream);
    Cpp.close(stream);
    assertThrows(IllegalStateException.class, () -> libc.fgetc(stream));
  }

  @Test
  void aMissingSymbolCostsOnlyItsOwnMethod() {
    assertThrows(UnsatisfiedLinkError.class, libc::absent);
    String message = assertThrows(LinkageError.class, () -> Binder.verify(Libc.class)).getMessage();
    assertTrue(message.startsWith("1 API points") && message.contains("no_such_function"), message);
  }
}
