package org.cxxtract.internal.leaf;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.util.Arrays;

/** The leaves of one binding, by the name of their stub. A lookup reads only what it compares. */
public final class Leaves {
  /** Has no leaves, so that every call goes to its stub. */
  public static final Leaves NONE = new Leaves(new byte[0], 0);

  private static final byte[] MAGIC = {'C', 'X', 'L', LeafCompiler.VERSION};
  private static final int OFFSETS = MAGIC.length + Integer.BYTES;

  private final ByteBuffer file;
  private final int count;

  private Leaves(byte[] file, int count) {
    this.file = ByteBuffer.wrap(file);
    this.count = count;
  }

  /** Wraps the resource {@code leaves}. One of another version has no leaves: the stubs remain. */
  public static Leaves read(byte[] file) {
    if (file.length < OFFSETS || !Arrays.equals(file, 0, MAGIC.length, MAGIC, 0, MAGIC.length)) {
      return NONE;
    }
    return new Leaves(file, ByteBuffer.wrap(file).getInt(MAGIC.length));
  }

  /** Returns the stub's code for {@link LeafCompiler}, or null if it is no leaf. */
  public byte[] find(String stub) {
    byte[] name = stub.getBytes(UTF_8);
    int low = 0;
    int high = count;
    while (low < high) {
      int middle = (low + high) >>> 1;
      int code = offset(2 * middle + 1);
      int order =
          Arrays.compareUnsigned(file.array(), offset(2 * middle), code, name, 0, name.length);
      if (order == 0) {
        return Arrays.copyOfRange(file.array(), code, offset(2 * middle + 2));
      }
      if (order < 0) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return null;
  }

  private int offset(int index) {
    return file.getInt(OFFSETS + Integer.BYTES * index);
  }
}
