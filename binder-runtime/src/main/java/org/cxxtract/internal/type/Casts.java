package org.cxxtract.internal.type;

import java.lang.foreign.MemorySegment;
import java.util.Map;
import java.util.Set;
import org.cxxtract.internal.life.Borrowing;
import org.cxxtract.internal.life.Guard;
import org.cxxtract.internal.life.Handle;
import org.cxxtract.internal.life.Life;
import org.cxxtract.internal.life.SegmentScopes;
import org.cxxtract.internal.life.Wrapper;
import org.cxxtract.internal.life.ownership.Ownership;
import org.cxxtract.internal.memory.Memory;
import org.cxxtract.internal.platform.TypeInfo;

/** Views of an object as another class. */
public final class Casts {
  private Casts() {}

  public static Wrapper cast(Wrapper object, NativeType target) {
    Life entered = Guard.enter(object);
    try {
      Wrapper view = NativeType.wrap(target.prototype(), locate(object, target));
      view.offsetInWhole =
          Math.max(0, (int) (view.address - object.address) + object.offsetInWhole);
      Borrowing.lendPart(object, view);
      return view;
    } finally {
      Guard.exit(entered, object);
    }
  }

  private static long locate(Wrapper object, NativeType target) {
    NativeType source = NativeType.of(object);
    if (source.derivesFrom(target)) {
      return source.upcast(object.address, target);
    }
    if (source.isPolymorphic()) {
      long vtable = Memory.getLong(object.address);
      Map<String, Set<Long>> parts =
          TypeInfo.parts(vtable, object.address + TypeInfo.offsetToTop(vtable));
      Set<Long> found = parts.getOrDefault(target.info.typeInfo(), Set.of());
      if (found.size() == 1) {
        return found.iterator().next();
      }
      if (!parts.isEmpty()) {
        throw refusal(object, target);
      }
    }
    if (isOfC(source)
        && isOfC(target)
        && (target.size() <= source.size() || !Ownership.isExact(object))) {
      return object.address;
    }
    long offset = target.offsetOf(source);
    if (offset < 0 || Ownership.isExact(object)) {
      throw refusal(object, target);
    }
    return object.address - offset;
  }

  /** C has no bases: a struct starts as another does, and a cast says so. */
  private static boolean isOfC(NativeType type) {
    return type.library.hasStubs()
        && type.info.typeInfo().isEmpty()
        && type.info.mangled().isEmpty();
  }

  private static ClassCastException refusal(Wrapper object, NativeType target) {
    return new ClassCastException(Handle.describe(object) + " is not a " + target.name());
  }

  public static Wrapper view(MemorySegment segment, NativeType target) {
    if (segment == null || (segment.isNative() && segment.address() == 0)) {
      return null;
    }
    if (!segment.isNative() || (segment.byteSize() != 0 && segment.byteSize() < target.size())) {
      throw new IllegalArgumentException(
          "a " + target.name() + " needs " + target.size() + " bytes of native memory");
    }
    Handle memory = Guard.checkOpen(SegmentScopes.watch(segment, "the segment of Cpp.cast"));
    Wrapper view = target.wrapDynamic(segment.address());
    view.readOnly = segment.isReadOnly();
    Borrowing.lendPart(memory, view);
    return view;
  }
}
