package org.cxxtract.internal.convert;

import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.List;
import org.cxxtract.internal.life.Handle;
import org.cxxtract.internal.life.KeepGraph;
import org.cxxtract.internal.life.heap.JavasMemory;
import org.cxxtract.internal.memory.Memory;
import org.cxxtract.internal.memory.Scratch;

/**
 * The native copy of segments of the Java heap, for one call or while C++ keeps one. Segments that
 * overlap or touch share a copy, as they may be the ends of a range or the two sides of a move.
 */
public final class HeapCopy {
  private final List<MemorySegment> segments = new ArrayList<>(1);
  private final String label;

  // Offsets in the Java array.
  private final long start;
  private long end;

  private boolean isKept;
  private long address;

  /** Has the copy if C++ keeps it. */
  private SegmentMirror mirror;

  /**
   * Has it otherwise. It is not the thread's own, which a call with native segments need not find.
   */
  private Scratch memory;

  /** One argument's place in a copy. */
  public record Part(HeapCopy copy, MemorySegment segment) {
    public long address() {
      return copy.make() + (segment.address() - copy.start);
    }

    /** Returns a handle that keeps both sides in step for as long as it is kept. */
    public Handle keep() {
      long address = address();
      return KeepGraph.mirrored(address, copy.mirror);
    }

    public void copyBack() {
      if (!copy.isKept) {
        MemorySegment.copy(Memory.ALL, address(), segment, 0, segment.byteSize());
      }
    }
  }

  /** Begins a copy at the segment with the lowest offset. */
  public HeapCopy(MemorySegment first, String label) {
    start = first.address();
    end = start;
    this.label = label;
  }

  /** Returns whether a segment begins in one of this copy's, or at its end. */
  public boolean reaches(MemorySegment next) {
    for (MemorySegment known : segments) {
      long offset = next.address() - known.address();
      // Unlike heapBase(), equality tells the array of a read-only segment too.
      if (offset <= known.byteSize() && known.asSlice(offset, 0).equals(next)) {
        return true;
      }
    }
    return false;
  }

  public Part add(MemorySegment segment, boolean isRetained) {
    segments.add(segment);
    end = Math.max(end, segment.address() + segment.byteSize());
    isKept |= isRetained;
    return new Part(this, segment);
  }

  private long make() {
    if (address != 0) {
      return address;
    }
    if (isKept) {
      mirror = new SegmentMirror(segments, start, end - start);
      address = mirror.address();
      return address;
    }
    memory = new Scratch(0, 0, new JavasMemory());
    address = memory.allocateFenced(end - start, 1, label);
    for (MemorySegment segment : segments) {
      long place = address + (segment.address() - start);
      MemorySegment.copy(segment, 0, Memory.ALL, place, segment.byteSize());
    }
    return address;
  }

  /** Throws if C++ has written past the end. */
  public void checkFence() {
    if (memory != null) {
      memory.checkFences(0);
    }
  }

  public void release() {
    if (memory != null) {
      memory.reset(0);
    }
  }
}
