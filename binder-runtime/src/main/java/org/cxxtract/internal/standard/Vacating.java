package org.cxxtract.internal.standard;

import org.cxxtract.carrier.ContainerCarrier;
import org.cxxtract.carrier.UniquePointer;
import org.cxxtract.internal.life.FreedRanges;
import org.cxxtract.internal.life.Wrapper;
import org.cxxtract.internal.life.views.Standins;
import org.cxxtract.internal.memory.Memory;
import org.cxxtract.internal.meta.Declaration;
import org.cxxtract.internal.meta.Member;
import org.cxxtract.internal.meta.RawAnnotation;
import org.cxxtract.internal.type.NativeType;

/**
 * Ends the references that functions have returned to the elements that Java is about to remove or
 * move. Each public method runs just before the carrier's call of the same name, once that has its
 * arguments, which may be such references.
 */
public final class Vacating {
  // A vector is three pointers, in libstdc++ and in libc++.
  private static final long BEGIN = 0;
  private static final long END = 8;
  private static final long CAPACITY = 16;
  private static final long VECTOR_SIZE = 24;

  /** Whether a carrier's {@code get} gives a view of a bound object, and so copies nothing. */
  private static final ClassValue<Boolean> VIEWS_OBJECTS =
      new ClassValue<>() {
        @Override
        protected Boolean computeValue(Class<?> carrier) {
          for (Member member : Declaration.of(carrier).members()) {
            RawAnnotation as = member.name().equals("get") ? member.note("As") : null;
            if (as != null && as.text("value").endsWith("&")) {
              Class<?> element = as.type("carrier");
              return element == null || deletes(NativeType.of(element).prototype());
            }
          }
          return false;
        }
      };

  private Vacating() {}

  public static void append(Wrapper container) {
    long at = container.address;
    if (container.type.size() == VECTOR_SIZE
        && Memory.getLong(at + END) == Memory.getLong(at + CAPACITY)) {
      splice(container);
    }
  }

  public static void splice(Wrapper container) {
    if (isVector(container)) {
      noteStorage(container, 0, 1);
    }
  }

  /** Assigning a unique pointer deletes its object. */
  public static void replace(Wrapper pointer) {
    if (deletes(pointer) && ((UniquePointer<?>) pointer).peek() instanceof Wrapper object) {
      FreedRanges.note(object);
    }
  }

  public static void swapIn(Wrapper container) {
    if (!container.isOwned$()) {
      ContainerCarrier<?, ?> carrier = (ContainerCarrier<?, ?>) container;
      long first = carrier.isIndexed() ? 0 : carrier.seek(ContainerCarrier.NONE, 0, 0);
      erase(container, first, carrier.size());
    }
  }

  public static void erase(Wrapper container, long position, long count) {
    if (container.isOwned$() || count == 0) {
      return;
    }
    // The wrapper itself may have come from one of the elements.
    ContainerCarrier<?, ?> bare = (ContainerCarrier<?, ?>) Standins.bare(container);
    boolean isVector = isVector(container);
    if (isVector) {
      noteStorage(container, position, bare.size());
    }
    if (!VIEWS_OBJECTS.get(NativeType.of(container).declaration.type)) {
      return;
    }
    if (bare.ownsPointees() || !bare.isIndexed()) {
      noteElements(bare, position, count);
    } else if (!isVector) {
      // A deque closes a gap in the middle from either end.
      long last = bare.size() - count;
      boolean isMiddle = position > 0 && position < last;
      noteElements(bare, isMiddle ? 0 : position, count);
      noteElements(bare, last, isMiddle ? count : 0);
    }
  }

  /** Another deleter may only give back a count, or do nothing. */
  private static boolean deletes(Wrapper carrier) {
    return carrier instanceof UniquePointer<?> unique
        && unique.deleter() == UniquePointer.DEFAULT_DELETER;
  }

  /** What Java owns is mostly a temporary being filled, to which nothing refers. */
  private static boolean isVector(Wrapper container) {
    return !container.isOwned$()
        && container.type.size() == VECTOR_SIZE
        && container.type.name().startsWith("std::vector<");
  }

  private static void noteStorage(Wrapper vector, long from, long size) {
    long begin = Memory.getLong(vector.address + BEGIN);
    long end = Memory.getLong(vector.address + END);
    FreedRanges.note(begin + (end - begin) / size * from, end);
  }

  private static void noteElements(ContainerCarrier<?, ?> container, long first, long count) {
    long position = first;
    for (long i = 0; i < Math.min(count, FreedRanges.REMEMBERED); i++) {
      if (i > 0) {
        position = container.isIndexed() ? first + i : container.seek(position, i - 1, i);
      }
      if (container.get(position) instanceof Wrapper element) {
        FreedRanges.note(element);
      }
    }
  }
}
