package org.cxxtract.internal.callback;

import java.lang.foreign.Arena;
import java.lang.invoke.MethodHandles;
import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicIntegerArray;
import java.util.concurrent.atomic.AtomicReference;
import org.cxxtract.carrier.Director;
import org.cxxtract.internal.life.Wrapper;
import org.cxxtract.internal.life.ownership.Ownership;
import org.cxxtract.internal.life.spi.JavaHalf;
import org.cxxtract.internal.memory.Memory;
import org.cxxtract.internal.meta.Declaration;
import org.cxxtract.internal.meta.Member;
import org.cxxtract.internal.type.NativeLibrary;
import org.cxxtract.internal.type.NativeType;

/** Joins the objects of Java subclasses to their C++ halves. */
public final class Subclasses {
  private static final int BUCKET_BITS = 12;
  private static final Map<Long, Instance> BY_ADDRESS = new ConcurrentHashMap<>();

  /** How many addresses have each hash, to spare most of C++'s own objects the lookup. */
  private static final AtomicIntegerArray FILTER = new AtomicIntegerArray(1 << BUCKET_BITS);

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

  /** The anchor of the C++ object's wrapper, so whatever keeps that keeps the Java object too. */
  private static final class Link implements JavaHalf {
    final Object object;
    final Wrapper wrapper;
    Instance instance;

    Link(Object object, Wrapper wrapper) {
      this.object = object;
      this.wrapper = wrapper;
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
      BY_ADDRESS.remove(address, this);
      FILTER.decrementAndGet(bucketOf(address));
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
    FILTER.incrementAndGet(bucketOf(wrapper.address));
    BY_ADDRESS.put(wrapper.address, link.instance);
    link.instance.publish();
    director.attach$(link.instance.target, known.get().flags);
    Callee.endCollected();
  }

  /** Returns the Java object that a wrapper from C++ is the other half of, or else the wrapper. */
  @SuppressWarnings("ReferenceEquality") // Two wrappers of one object are equal.
  public static Object identify(Wrapper wrapper) {
    long whole = wrapper.address - wrapper.offsetInWhole;
    Instance instance = FILTER.get(bucketOf(whole)) == 0 ? null : BY_ADDRESS.get(whole);
    if (instance == null || !(instance.get() instanceof Link link)) {
      return wrapper;
    }
    if (wrapper.isOwned$() && wrapper != link.wrapper) {
      Ownership.release(wrapper, null);
      Ownership.claim(link.wrapper, link.wrapper.type.destructor());
    }
    return link.object;
  }

  private static int bucketOf(long address) {
    return (int) ((address * 0x9E3779B97F4A7C15L) >>> (Long.SIZE - BUCKET_BITS));
  }

  /** Of several Java forms of one virtual method, the last that is overridden gets the calls. */
  private static Overrides findOverrides(
      Class<?> type, MethodHandles.Lookup subclass, NativeLibrary library) {
    Upcalls.connect(library);
    Class<?> base = subclass.lookupClass();
    Set<String> declared = signaturesBelow(base, type);
    Upcall[] methods = {};
    for (Member member : Declaration.of(base).members()) {
      if (member.note("Upcall") != null
          && !member.isBridge()
          && declared.contains(member.signature())) {
        for (int number : member.note("Upcall").numbers("value", 0)) {
          methods = Arrays.copyOf(methods, Math.max(methods.length, number + 1));
          methods[number] = new Upcall(member, library, subclass, base, member.name());
        }
      }
    }
    long count = Declaration.of(base).note("Virtuals").number("value", 0);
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
