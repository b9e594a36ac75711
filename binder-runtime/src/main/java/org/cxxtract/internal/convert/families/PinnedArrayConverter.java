package org.cxxtract.internal.convert.families;

import java.lang.foreign.MemorySegment;
import java.util.List;
import java.util.Set;
import org.cxxtract.internal.convert.Converter;
import org.cxxtract.internal.convert.Use;
import org.cxxtract.internal.memory.Scratch;
import org.cxxtract.internal.meta.Member;

/** An array of primitives that a critical call reads in the Java heap. It is held as a segment. */
public record PinnedArrayConverter(Converter copying) implements Converter {
  /** Pins all of a call's arrays or none, since one array may be passed twice. */
  public static void replaceArrays(List<Converter> parameters, Member member) {
    for (int i = 0; i < parameters.size(); i++) {
      if (parameters.get(i) instanceof ArrayConverter array
          && (!suits(array) || member.operand(i).lengthOf() != null)) {
        return;
      }
    }
    for (int i = 0; i < parameters.size(); i++) {
      if (parameters.get(i) instanceof ArrayConverter array) {
        parameters.set(i, new PinnedArrayConverter(array));
      }
    }
  }

  /** Only what C++ cannot write is pinned, since a write past the end would damage Java's heap. */
  private static boolean suits(ArrayConverter array) {
    return array.isConst()
        && !array.use().retained()
        && array.primitive().copiesInBulk(array.pointee());
  }

  @Override
  public Use use() {
    return copying.use();
  }

  @Override
  public Set<Trait> traits() {
    return Set.of(Trait.PINNED);
  }

  @Override
  public Object hold(Object value) {
    return copying.hold(value) == null
        ? MemorySegment.NULL
        : ((ArrayConverter) copying).primitive().segment(value);
  }

  /** It has no address until the call has begun. */
  @Override
  public long lower(Object held, Scratch scratch) {
    return 0;
  }

  @Override
  public long count(Object value, Object held, long slot) {
    return copying.count(value, held, slot);
  }
}
