package org.cxxtract.internal.standard;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.Arrays;
import java.util.Objects;
import org.cxxtract.carrier.InputStreamCarrier;
import org.cxxtract.carrier.OutputStreamCarrier;

/** A library's own streams as Java's. Closing one leaves the C++ stream open. */
public final class StreamViews {
  private StreamViews() {}

  private static void check(boolean hasWorked) throws IOException {
    if (!hasWorked) {
      throw new IOException("the C++ stream has failed");
    }
  }

  /** Reads a {@code std::istream}. */
  public static final class Input extends InputStream implements View {
    private static final int CHUNK = 8192;

    private final InputStreamCarrier stream;

    public Input(InputStreamCarrier stream) {
      this.stream = stream;
    }

    @Override
    public InputStreamCarrier carrier() {
      return stream;
    }

    @Override
    public int read() throws IOException {
      byte[] one = new byte[1];
      return read(one, 0, 1) < 0 ? -1 : Byte.toUnsignedInt(one[0]);
    }

    @Override
    public int read(byte[] into, int offset, int length) throws IOException {
      Objects.checkFromIndexSize(offset, length, into.length);
      if (length == 0) {
        return 0;
      }
      byte[] chunk = new byte[Math.min(length, CHUNK)];
      int count = (int) stream.read(chunk, chunk.length);
      check(count >= 0);
      System.arraycopy(chunk, 0, into, offset, count);
      return count == 0 ? -1 : count;
    }
  }

  /** Writes to a {@code std::ostream}. */
  public static final class Output extends OutputStream implements View {
    private final OutputStreamCarrier stream;

    public Output(OutputStreamCarrier stream) {
      this.stream = stream;
    }

    @Override
    public OutputStreamCarrier carrier() {
      return stream;
    }

    @Override
    public void write(int value) throws IOException {
      write(new byte[] {(byte) value}, 0, 1);
    }

    @Override
    public void write(byte[] from, int offset, int length) throws IOException {
      Objects.checkFromIndexSize(offset, length, from.length);
      check(stream.write(Arrays.copyOfRange(from, offset, offset + length), length));
    }

    @Override
    public void flush() throws IOException {
      check(stream.flush());
    }
  }
}
