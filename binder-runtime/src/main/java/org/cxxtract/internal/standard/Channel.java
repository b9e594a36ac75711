package org.cxxtract.internal.standard;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;

import java.io.Closeable;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.lang.foreign.MemorySegment;
import java.lang.invoke.MethodHandles;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Deque;
import java.util.Map;
import java.util.WeakHashMap;
import java.util.concurrent.ConcurrentHashMap;
import org.cxxtract.carrier.Carrier;
import org.cxxtract.internal.Traces;
import org.cxxtract.internal.callback.UpcallStubs;
import org.cxxtract.internal.callback.Upcalls;
import org.cxxtract.internal.life.ThreadState;
import org.cxxtract.internal.life.Wrapper;
import org.cxxtract.internal.memory.Memory;
import org.cxxtract.internal.type.NativeType;

/** Java's side of a C++ stream that reads or writes one of Java's. */
public final class Channel {
  // The requests, and the size of the buffer, as in streams.h.
  private static final int READ = 0;
  private static final int GIVE_BACK = 1;
  private static final int WRITE = 2;
  private static final int FLUSH = 3;
  private static final int CLOSE = 4;
  private static final int REFUSE_SEEK = 5;
  private static final int READ_AHEAD = 6;
  private static final int CAPACITY = 8192;

  private static final MethodHandles.Lookup LOOKUP = MethodHandles.lookup();

  /** By the address of the C++ stream. */
  private static final Map<Long, Channel> OPEN = new ConcurrentHashMap<>();

  /** What C++ looked at and did not use, of streams that cannot take it back. */
  private static final Map<InputStream, Deque<Byte>> UNREAD =
      Collections.synchronizedMap(new WeakHashMap<>());

  private final Closeable stream;
  private Deque<Byte> unread;
  private byte[] buffer;

  /** How many bytes have been read since the stream was marked. */
  private long marked;

  private boolean isMarkUnlimited;
  private boolean hasEnded;

  /** It is linked when C++ first gets one of Java's streams. */
  private static final class Server {
    static final long ADDRESS = UpcallStubs.of(LOOKUP, "serve", 4, -1);
  }

  public static long upcall() {
    return Server.ADDRESS;
  }

  private Channel(Closeable stream) {
    this.stream = stream;
    unread = stream instanceof InputStream input ? UNREAD.get(input) : null;
  }

  public static <J extends Closeable> Carrier<J> connect(Carrier<J> carrier, J stream) {
    Upcalls.connect(NativeType.of(Wrapper.of(carrier)).library);
    OPEN.put(Wrapper.of(carrier).address, new Channel(stream));
    return carrier;
  }

  /** Returns the Java stream behind a C++ one, or null. */
  public static Closeable streamOf(Carrier<?> carrier) {
    Channel channel = OPEN.get(Wrapper.of(carrier).address);
    return channel == null ? null : channel.stream;
  }

  /** Returns a count, or -1 on a failure, which the call into C++ throws when it returns. */
  static long serve(long address, long request, long bytes, long count) {
    if (request == CLOSE) {
      OPEN.remove(address);
      return 0;
    }
    ThreadState thread = ThreadState.current();
    Throwable failure = thread.beginCallback();
    try {
      return failure != null ? -1 : OPEN.get(address).answer((int) request, bytes, count);
    } catch (Throwable thrown) {
      // On a thread of C++'s own, no call waits to throw it.
      if (StackWalker.getInstance().walk(frames -> frames.skip(1).findAny().isEmpty())) {
        Traces.uncaught(thrown);
      } else {
        failure = thrown;
      }
      return -1;
    } finally {
      thread.endCallback(failure);
    }
  }

  private long answer(int request, long bytes, long count) throws IOException {
    switch (request) {
      case READ, READ_AHEAD -> {
        return read((InputStream) stream, bytes, (int) count, request == READ_AHEAD);
      }
      case GIVE_BACK -> giveBack((InputStream) stream, bytes, count);
      case WRITE -> write((OutputStream) stream, bytes, count);
      case FLUSH -> {
        if (stream instanceof OutputStream output) {
          output.flush();
        }
      }
      case REFUSE_SEEK ->
          throw new IOException(
              "C++ tried to seek in an OutputStream, or over 1 MiB back in an InputStream");
      default -> throw new IllegalArgumentException("no such request: " + request);
    }
    return 0;
  }

  private byte[] buffer(int size) {
    if (buffer == null || buffer.length < size) {
      buffer = new byte[size];
    }
    return buffer;
  }

  /** Takes more than is wanted only where that can be undone. */
  private int read(InputStream input, long into, int wanted, boolean isForSeek) throws IOException {
    if (unread != null && !unread.isEmpty()) {
      int count = Math.min(wanted, unread.size());
      for (int i = 0; i < count; i++) {
        Memory.putByte(into + i, unread.removeFirst());
      }
      return count;
    }
    boolean canUndo = input.markSupported();
    if (canUndo) {
      mark(input, isForSeek);
    }
    int most = canUndo ? CAPACITY : wanted;
    int count = Math.clamp(input.read(buffer(most), 0, most), 0, most);
    MemorySegment.copy(buffer, 0, Memory.ALL, JAVA_BYTE, into, count);
    marked += canUndo ? count : 0;
    hasEnded = count == 0;
    return count;
  }

  /** C++ may come back from a seek, so one mark has to cover all that the seek reads. */
  private void mark(InputStream input, boolean isForSeek) throws IOException {
    if (isForSeek && !isMarkUnlimited) {
      if (marked > 0) {
        input.reset();
      }
      input.mark(Integer.MAX_VALUE);
      input.skipNBytes(marked);
      isMarkUnlimited = true;
    } else if (!isForSeek && !(isMarkUnlimited && hasEnded)) {
      input.mark(CAPACITY);
      marked = 0;
      isMarkUnlimited = false;
    }
  }

  private void giveBack(InputStream input, long from, long count) throws IOException {
    long undone = Math.min(count, marked);
    if (undone > 0) {
      input.reset();
      input.skipNBytes(marked - undone);
    } else if (count > 0 && unread == null) {
      undone = stepBack(input, count);
    }
    if (isMarkUnlimited) {
      // Or a buffered stream would hold all that Java reads from now on.
      input.mark(0);
      isMarkUnlimited = false;
    }
    marked = 0;
    for (long i = count - undone - 1; i >= 0; i--) {
      unread = UNREAD.computeIfAbsent(input, unused -> new ArrayDeque<>());
      unread.addFirst(Memory.getByte(from + i));
    }
  }

  /**
   * Returns how far it could go back. The JDK's streams over files skip backwards, and its others
   * stay or refuse. A filter might skip in the stream beneath it, whose bytes are not its own.
   */
  private static long stepBack(InputStream input, long count) {
    if (input.getClass().getModule() != InputStream.class.getModule()
        || input instanceof FilterInputStream) {
      return 0;
    }
    try {
      return -input.skip(-count);
    } catch (IOException | IllegalArgumentException refused) {
      return 0;
    }
  }

  private void write(OutputStream output, long from, long count) throws IOException {
    for (long done = 0; done < count; done += CAPACITY) {
      int part = (int) Math.min(CAPACITY, count - done);
      MemorySegment.copy(Memory.ALL, JAVA_BYTE, from + done, buffer(part), 0, part);
      output.write(buffer, 0, part);
    }
  }
}
