package org.cxxtract.internal.callback;

import java.lang.foreign.Arena;
import java.lang.invoke.MethodHandles;
import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.HashSet;
import java.util.Set;
import java.util.concurrent.atomic.AtomicReference;
import org.cxxtract.carrier.Director;
import org.cxxtract.internal.life.Wrapper;
import org.cxxtract.internal.life.ownership.Ownership;
import org.cxxtract.internal.memory.Memory;
import org.cxxtract.internal.meta.Declaration;
import org.cxxtract.internal.meta.Member;
import org.cxxtract.internal.type.NativeLibrary;
import org.cxxtract.internal.type.NativeType;
import org.cxxtract.internal.type.SubclassLink;

/** Joins the objects of Java subclasses to their C++ halves. */
public final class Subclasses {

  private static final ClassValue<AtomicReference<Overrides>> OVERRIDES =
      new ClassValue<>() {
        @Override
        protected AtomicReference<Overrides> computeValue(Class<?> type) {
          return new AtomicReference<>();
        }
      };

  /**
   * What one Java class overrides.
   *
   * @param flags the address of a byte for each virtual method
   */
  @SuppressWarnings("ArrayRecordComponent") // Never compared, and shared with every Callee.
  private record Overrides(Upcall[] methods, long flags) {}

  private static final class Link extends SubclassLink {
    Instance instance;

    Link(Object object, Wrapper wrapper) {
      super(object, wrapper);
    }

    @Override
    public void ownedByCpp$(boolean isOwned) {
      if (isOwned) {
        instance.wasOwnedByCpp = true;
      }
      instance.hold(isOwned ? this : null);
    }
  }

  private static final class Instance extends Callee {
    final long address;
    volatile boolean wasOwnedByCpp;

    Instance(Link link, Upcall[] methods) {
      super(link, methods);
      address = link.wrapper.address;
    }

    @Override
    Object receiver() {
      return get() instanceof Link link ? link.object : null;
    }

    /** It ends with its C++ half, which is garbage too. */
    @Override
    void collected() {}

    /** Until that half is destroyed, a {@code weak_ptr} can still be locked. */
    @Override
    boolean mayOutliveObject() {
      return wasOwnedByCpp;
    }

    @Override
    void letGo() {
      try {
        if (get() instanceof Link link) {
          Ownership.destroyInCall(link.wrapper, Integer.MAX_VALUE);
          Ownership.finishDestroying(link.wrapper);
        }
      } catch (IllegalStateException closed) {
        // If a keeper had put off its destruction, that is now called off, and no more is needed.
      }
      end();
    }

    @Override
    void cleanUp() {
      super.cleanUp();
      SubclassLink.unregister(address, this);
    }
  }

  private Subclasses() {}

  /** Makes a new C++ object call the methods that a Java object overrides. */
  public static void attach(Object object, MethodHandles.Lookup subclass, Director director) {
    Wrapper wrapper = Wrapper.of(director);
    AtomicReference<Overrides> known = OVERRIDES.get(object.getClass());
    if (known.get() == null) {
      known.set(findOverrides(object.getClass(), subclass, NativeType.of(wrapper).library));
    }
    Link link = new Link(object, wrapper);
    link.instance = new Instance(link, known.get().methods);
    wrapper.anchor = link;
    SubclassLink.register(wrapper.address, link.instance);
    link.instance.publish();
    director.attach$(link.instance.target, known.get().flags);
    Callee.endCollected();
  }

  /** Of several Java forms of one virtual method, the last that is overridden gets the calls. */
  private static Overrides findOverrides(
      Class<?> type, MethodHandles.Lookup subclass, NativeLibrary library) {
    Upcalls.connect(library);
    Class<?> base = subclass.lookupClass();
    Set<String> declared = signaturesBelow(base, type);
    Upcall[] methods = {};
    for (Member member : Declaration.of(base).members()) {
      if (declared.contains(member.signature())
          && !member.isBridge()
          && member.callback() != null) {
        for (int number : member.callback().numbers()) {
          methods = Arrays.copyOf(methods, Math.max(methods.length, number + 1));
          methods[number] = new Upcall(member, library, subclass, base, member.name());
        }
      }
    }
    long count = Declaration.of(base).virtuals();
    long flags = Arena.global().allocate(count + 1).address();
    for (int i = 0; i < methods.length; i++) {
      Memory.putByte(flags + i, (byte) (methods[i] == null ? 0 : 1));
    }
    return new Overrides(methods, flags);
  }

  private static Set<String> signaturesBelow(Class<?> base, Class<?> type) {
    Set<String> signatures = new HashSet<>();
    for (Class<?> below = type; below != base; below = below.getSuperclass()) {
      for (Method method : below.getDeclaredMethods()) {
        StringBuilder signature = new StringBuilder(method.getName()).append('(');
        for (Class<?> parameter : method.getParameterTypes()) {
          signature.append(parameter.descriptorString());
        }
        signatures.add(signature.toString());
      }
    }
    return signatures;
  }
}
