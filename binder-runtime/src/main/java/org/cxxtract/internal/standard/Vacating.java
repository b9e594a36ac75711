package org.cxxtract.internal.standard;

import org.cxxtract.carrier.ContainerCarrier;
import org.cxxtract.carrier.ListCarrier;
import org.cxxtract.carrier.UniquePointer;
import org.cxxtract.internal.life.Lease;
import org.cxxtract.internal.life.Wrapper;
import org.cxxtract.internal.life.views.Standins;
import org.cxxtract.internal.meta.CppType;
import org.cxxtract.internal.meta.Declaration;
import org.cxxtract.internal.meta.Member;
import org.cxxtract.internal.type.NativeType;
import org.cxxtract.metadata.Special;

/**
 * Ends the references that functions have returned to the elements that Java is about to remove or
 * move. Each public method runs just before a call whose {@code @Restructures} is of that kind,
 * once the call has its arguments, which may be such references.
 */
public final class Vacating {
  /** Further elements are left to the heap's hooks, so that a large container clears quickly. */
  private static final int MAX_VISITED = 1 << 16;

  /** Whether a carrier's element call gives a view of a bound object, and so copies nothing. */
  private static final ClassValue<Boolean> VIEWS_OBJECTS =
      new ClassValue<>() {
        @Override
        protected Boolean computeValue(Class<?> carrier) {
          for (Member member : Declaration.of(carrier).members()) {
            CppType type = member.is(Special.Kind.ELEMENT) ? member.operand(-1).type() : null;
            if (type != null && type.isReference()) {
              Class<?> element = member.operand(-1).carrier();
              return element == null || deletes(NativeType.of(element).prototype());
            }
          }
          return false;
        }
      };

  private Vacating() {}

  public static void append(Wrapper container) {
    if (isVector(container) && ((ListCarrier<?>) container).isFull()) {
      insert(container);
    }
  }

  public static void insert(Wrapper container) {
    if (isVector(container)) {
      endFrom((ListCarrier<?>) container, 0);
    }
  }

  /** Assigning a unique pointer deletes its object. */
  public static void reset(Wrapper pointer) {
    if (deletes(pointer) && ((UniquePointer<?>) pointer).peek() instanceof Wrapper object) {
      Lease.endObject(object);
    }
  }

  public static void clear(Wrapper container) {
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
      endFrom((ListCarrier<?>) bare, position);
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
    return !container.isOwned$() && NativeType.of(container).info.isVector();
  }

  private static void endFrom(ListCarrier<?> vector, long position) {
    Lease.endRange(vector.addressOf(position), vector.addressOf(vector.size()));
  }

  private static void noteElements(ContainerCarrier<?, ?> container, long first, long count) {
    long position = first;
    for (long i = 0; i < Math.min(count, MAX_VISITED); i++) {
      if (i > 0) {
        position = container.isIndexed() ? first + i : container.seek(position, i - 1, i);
      }
      if (container.get(position) instanceof Wrapper element) {
        Lease.endObject(element);
      }
    }
  }
}
