package org.cxxtract.internal.convert;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;

import java.lang.foreign.MemorySegment;
import java.lang.ref.Reference;
import java.util.List;
import org.cxxtract.internal.life.Handle;
import org.cxxtract.internal.life.spi.Mirror;
import org.cxxtract.internal.life.values.Slabs;
import org.cxxtract.internal.memory.Memory;

/** What {@link ScalarMirror} is to an array, for segments of one array that C++ keeps. */
final class SegmentMirror implements Mirror {
  private final List<MemorySegment> segments;
  private final long start;
  private final Handle storage;

  /** How far the snapshot lies behind the copy, which a zero follows. */
  private final long distance;

  SegmentMirror(List<MemorySegment> segments, long start, long size) {
    this.segments = segments;
    this.start = start;
    distance = Memory.alignUp(size + 1, Long.BYTES);
    storage = Slabs.allocate(distance + size);
    for (MemorySegment segment : segments) {
      copyOut(segment);
    }
  }

  long address() {
    return storage.address;
  }

  private long placeOf(MemorySegment segment) {
    return storage.address + (segment.address() - start);
  }

  private void copyOut(MemorySegment segment) {
    long place = placeOf(segment);
    MemorySegment.copy(segment, 0, Memory.ALL, place, segment.byteSize());
    Memory.copy(place, place + distance, segment.byteSize());
  }

  @Override
  public synchronized void synchronize() {
    try {
      // Segments may overlap, so all have C++'s changes before any gives Java's.
      for (MemorySegment segment : segments) {
        if (!segment.isReadOnly()) {
          takeChanges(segment);
        }
      }
      for (MemorySegment segment : segments) {
        if (javaChanged(segment)) {
          copyOut(segment);
        }
      }
    } finally {
      Reference.reachabilityFence(storage);
    }
  }

  private void takeChanges(MemorySegment segment) {
    long place = placeOf(segment);
    long size = segment.byteSize();
    if (Memory.same(place, place + distance, size)) {
      return;
    }
    if (!javaChanged(segment)) {
      Memory.copy(place, place + distance, size);
      MemorySegment.copy(Memory.ALL, place + distance, segment, 0, size);
      return;
    }
    for (long i = 0; i < size; i++) {
      byte value = Memory.getByte(place + i);
      if (value != Memory.getByte(place + distance + i)) {
        segment.set(JAVA_BYTE, i, value);
        Memory.putByte(place + distance + i, value);
      }
    }
  }

  private boolean javaChanged(MemorySegment segment) {
    long snapshot = placeOf(segment) + distance;
    long size = segment.byteSize();
    return MemorySegment.mismatch(segment, 0, size, Memory.ALL, snapshot, snapshot + size) >= 0;
  }
}
