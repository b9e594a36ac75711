package org.cxxtract.internal.leaf;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.lang.classfile.ClassFile;
import java.lang.constant.ClassDesc;
import java.lang.invoke.MethodHandles;
import java.nio.ByteBuffer;
import java.util.HexFormat;
import java.util.List;
import org.junit.jupiter.api.Test;

class LeavesTest {
  @Test
  void findsEachNameInByteOrder() {
    List<String> parts = List.of("a", "1", "ab", "22", "z", "333", "é", "4");
    Leaves leaves = Leaves.read(file(LeafCompiler.VERSION, parts));
    for (int at = 0; at < parts.size(); at += 2) {
      assertArrayEquals(parts.get(at + 1).getBytes(UTF_8), leaves.find(parts.get(at)));
    }
    for (String absent : List.of("", "aa", "b", "ü")) {
      assertNull(leaves.find(absent));
    }
  }

  @Test
  void aFileOfAnotherVersionLeavesTheStubsInCharge() {
    assertNull(Leaves.read(file(LeafCompiler.VERSION + 1, List.of("a", "1"))).find("a"));
    assertNull(Leaves.read(new byte[0]).find("a"));
  }

  @Test
  void compilesBranchesAndConstants() throws ReflectiveOperationException {
    // x < 0 ? -129 : x
    String leaf = "0101" + "1600" + "0200" + "94" + "9b00" + "1600ad" + "e000" + "02ff7e" + "ad";
    assertEquals(5, run(leaf, 5));
    assertEquals(-129, run(leaf, -1));
  }

  @Test
  void keepsThePayloadOfANan() throws ReflectiveOperationException {
    assertEquals(0xFFFFFFFFFFFFFFFEL, run("0101" + "047e" + "e101" + "ad", 0));
  }

  @Test
  void refusesWhatItDoesNotKnow() {
    assertThrows(IllegalArgumentException.class, () -> run("0201" + "1600ad", 0));
    assertThrows(IllegalArgumentException.class, () -> run("0101" + "b80001", 0));
  }

  private static byte[] file(int version, List<String> parts) {
    ByteBuffer file = ByteBuffer.allocate(200).put("CXL".getBytes(UTF_8)).put((byte) version);
    int offset = file.putInt(parts.size() / 2).position() + Integer.BYTES * (parts.size() + 1);
    for (String part : parts) {
      file.putInt(offset).put(offset, part.getBytes(UTF_8));
      offset += part.getBytes(UTF_8).length;
    }
    return file.putInt(offset).array();
  }

  private static long run(String hex, long argument) throws ReflectiveOperationException {
    byte[] leaf = HexFormat.of().parseHex(hex);
    byte[] bytes =
        ClassFile.of()
            .build(
                ClassDesc.of(LeavesTest.class.getPackageName(), "Compiled"),
                type ->
                    type.withMethodBody(
                        "run",
                        LeafCompiler.type(leaf),
                        ClassFile.ACC_STATIC,
                        code -> LeafCompiler.emit(code, leaf, memory -> memory.aconst_null())));
    Class<?> compiled = MethodHandles.lookup().defineHiddenClass(bytes, true).lookupClass();
    return (long) compiled.getDeclaredMethod("run", long.class).invoke(null, argument);
  }
}
