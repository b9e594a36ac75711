package org.cxxtract.internal.convert.families;

import java.util.Set;
import org.cxxtract.CppObject;
import org.cxxtract.carrier.SharedPointer;
import org.cxxtract.internal.convert.Converter;
import org.cxxtract.internal.convert.PointerConverter;
import org.cxxtract.internal.convert.Use;
import org.cxxtract.internal.life.Borrowing;
import org.cxxtract.internal.life.Guard;
import org.cxxtract.internal.life.Handle;
import org.cxxtract.internal.life.Life;
import org.cxxtract.internal.life.Wrapper;
import org.cxxtract.internal.life.ownership.Ownership;
import org.cxxtract.internal.life.ownership.Sharing;
import org.cxxtract.internal.life.spi.Destructor;
import org.cxxtract.internal.life.values.Slabs;
import org.cxxtract.internal.life.views.Extent;
import org.cxxtract.internal.memory.Memory;
import org.cxxtract.internal.memory.Scratch;
import org.cxxtract.internal.meta.CppType;
import org.cxxtract.internal.type.NativeType;
import org.cxxtract.internal.type.SpecialMembers;

/**
 * Classes by value, pointer and reference.
 *
 * @param prototype null for an argument, which needs no implementation of the class
 * @param destructor that of a result by value that is not plain, or null
 * @param sharer the prototype of the shared pointer that is to own such a result, or null
 */
record ObjectConverter(
    Use use,
    NativeType type,
    CppType cpp,
    boolean mutates,
    boolean isPolymorphic,
    long bytes,
    long alignment,
    Wrapper prototype,
    Destructor destructor,
    SharedPointer<CppObject> sharer)
    implements PointerConverter {

  @SuppressWarnings("unchecked")
  static ObjectConverter of(NativeType type, CppType cpp, Use use) {
    boolean isOwnedResult = cpp.isBase() && use.place() == Use.Place.RESULT && !type.isPlain();
    Class<?> sharer = isOwnedResult ? type.declaration.sharedBy() : null;
    return new ObjectConverter(
        use,
        type,
        cpp,
        !cpp.isBase() && !cpp.isTargetConst(),
        type.isPolymorphic(),
        type.size(),
        type.alignment(),
        use.place() == Use.Place.ARGUMENT ? null : type.prototype(),
        isOwnedResult ? type.destructor() : null,
        sharer == null ? null : (SharedPointer<CppObject>) NativeType.of(sharer).prototype());
  }

  @Override
  public Set<Trait> traits() {
    if (cpp.isBase() && type.isPlain()) {
      return Set.of(Trait.GUARDED, Trait.IN_PLACE);
    }
    if (!cpp.isBase() && use.place() == Use.Place.RESULT && !use.owned()) {
      return Set.of(Trait.VIEW);
    }
    return mutates ? Set.of(Trait.GUARDED, Trait.MUTATES) : Set.of(Trait.GUARDED);
  }

  @Override
  public Object hold(Object value) {
    if (use.isNull(value, cpp.kind() == CppType.Kind.POINTER)) {
      return null;
    }
    Wrapper object = Wrapper.of(value);
    if (mutates && !use.admitsConst() && object.readOnly) {
      throw use.refuse("is const, and C++ may change it");
    }
    if (cpp.kind() == CppType.Kind.POINTER) {
      object.expose$();
    }
    return object;
  }

  @Override
  public long lower(Object held, Scratch scratch) {
    return held == null ? 0 : Wrapper.addressAs((Wrapper) held, type);
  }

  @Override
  public long count(Object value, Object held, long slot) {
    if (held instanceof Wrapper object) {
      return object.type == type ? Extent.remaining(object, bytes) : 1;
    }
    return Long.MAX_VALUE;
  }

  @Override
  public Handle reserve() {
    Wrapper value = NativeType.wrap(prototype, 0);
    Slabs.place(value, bytes, alignment);
    return value;
  }

  @Override
  public Object lift(long slot, long buffer, long length) {
    if (slot == 0) {
      return null;
    }
    if (cpp.isBase()) {
      Wrapper object = NativeType.wrap(prototype, slot);
      if (destructor != null) {
        object.noteGeneration$();
        Ownership.ownExact(object, destructor);
      }
      if (sharer != null) {
        Sharing.shareNew(object, sharer.addressOf((CppObject) object), sharer);
      }
      return object;
    }
    Wrapper object = view(slot);
    object.noteGeneration$();
    if (use.owned()) {
      own(object, slot);
    }
    return object;
  }

  @Override
  public Wrapper view(long address) {
    Wrapper object =
        isPolymorphic ? type.wrapDynamic(address) : NativeType.wrap(prototype, address);
    object.readOnly = cpp.isTargetConst();
    object.isHeld = cpp.isReference();
    return object;
  }

  @Override
  public Object finish(Object lifted) {
    return isPolymorphic ? type.present(lifted) : lifted;
  }

  private void own(Wrapper object, long pointer) {
    Destructor free = use.free();
    if (free != null) {
      Ownership.own(object, pointer == object.address ? free : unused -> free.destroy(pointer));
    } else if (object.type.destructor() != null) {
      Ownership.own(object, object.type.destructor());
    } else {
      Ownership.own(object, use.library()::free);
    }
    object.life.cameOwned = true;
  }

  @Override
  public long size() {
    return cpp.isBase() ? bytes : POINTER_SIZE;
  }

  @Override
  public boolean sameLayout(Converter other) {
    return other instanceof ObjectConverter that
        && that.type == type
        && that.cpp.isBase() == cpp.isBase();
  }

  @Override
  public Object load(long address, Handle owner, long length) {
    if (!cpp.isBase()) {
      return PointerConverter.super.load(address, owner, length);
    }
    Wrapper view = NativeType.wrap(prototype, address);
    view.readOnly = cpp.isConst();
    view.isHeld = true;
    Borrowing.lendPart(owner, view);
    return finish(view);
  }

  @Override
  public void store(long address, Object value, Handle owner) {
    if (!cpp.isBase()) {
      PointerConverter.super.store(address, value, owner);
      return;
    }
    Wrapper source = (Wrapper) hold(value);
    Wrapper target = NativeType.wrap(prototype, address);
    Borrowing.lendPart(owner, target);
    target.readOnly = false;
    if (!type.isPlain()) {
      SpecialMembers.assign(target, source);
      return;
    }
    Life entered = Guard.enter(source);
    try {
      Memory.copy(lower(source, null), address, bytes);
      Borrowing.share(source, target, false);
    } finally {
      Guard.exit(entered, source);
    }
  }
}
