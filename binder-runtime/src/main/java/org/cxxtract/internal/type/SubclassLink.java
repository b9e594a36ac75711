package org.cxxtract.internal.type;

import java.lang.ref.Reference;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicIntegerArray;
import org.cxxtract.internal.life.Wrapper;
import org.cxxtract.internal.life.ownership.Ownership;
import org.cxxtract.internal.life.spi.JavaHalf;

/**
 * Joins the object of a Java subclass to its C++ half. It is the anchor of that half's wrapper, so
 * whatever keeps that keeps the Java object too.
 */
public abstract class SubclassLink implements JavaHalf {
  private static final int BUCKET_BITS = 12;
  private static final Map<Long, Reference<Object>> BY_ADDRESS = new ConcurrentHashMap<>();

  /** How many addresses have each hash, to spare most of C++'s own objects the lookup. */
  private static final AtomicIntegerArray FILTER = new AtomicIntegerArray(1 << BUCKET_BITS);

  public final Object object;
  public final Wrapper wrapper;

  protected SubclassLink(Object object, Wrapper wrapper) {
    this.object = object;
    this.wrapper = wrapper;
  }

  /** Notes the link of the C++ object at an address, through a weak reference. */
  public static void register(long address, Reference<Object> link) {
    FILTER.incrementAndGet(bucketOf(address));
    BY_ADDRESS.put(address, link);
  }

  public static void unregister(long address, Reference<Object> link) {
    BY_ADDRESS.remove(address, link);
    FILTER.decrementAndGet(bucketOf(address));
  }

  /** Returns the Java object that a wrapper from C++ is the other half of, or else the wrapper. */
  @SuppressWarnings("ReferenceEquality") // Two wrappers of one object are equal.
  static Object identify(Wrapper wrapper) {
    long whole = wrapper.address - wrapper.offsetInWhole;
    Reference<Object> instance = FILTER.get(bucketOf(whole)) == 0 ? null : BY_ADDRESS.get(whole);
    if (instance == null
        || !(instance.get() instanceof SubclassLink link)
        || link.wrapper.hasLeftHeap$()) {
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
}
