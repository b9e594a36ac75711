package org.cxxtract.internal.life.ownership;

import java.lang.invoke.VarHandle;
import java.lang.ref.WeakReference;
import org.cxxtract.internal.life.Destruction;
import org.cxxtract.internal.life.Handle;
import org.cxxtract.internal.life.Life;
import org.cxxtract.internal.life.Reaper;
import org.cxxtract.internal.life.ThreadState;
import org.cxxtract.internal.life.Wrapper;
import org.cxxtract.internal.life.spi.CountedPointer;
import org.cxxtract.internal.life.spi.Destructor;
import org.cxxtract.internal.life.values.Slabs;
import org.cxxtract.internal.memory.Memory;

/**
 * What happens when the last shared pointer to one of Java's objects goes.
 *
 * <p>That can be on any thread, and after the JVM has ended, so the deleter does not call Java. It
 * runs the destructor itself if that is a stub, and sets a flag that the reaper polls.
 */
final class ControlBlock implements Runnable {
  // The layout of cxxtract::smart::control.
  private static final long DESTROY = 0;
  private static final long OBJECT = 8;
  private static final long IS_RELEASED = 16;
  private static final long SIZE = 24;

  private final Handle memory = Slabs.allocate(SIZE);
  private Destructor destructor;
  private ThreadState user;
  private boolean hasJavaLeft;

  private WeakReference<Object> subclass;
  private CountedPointer<?> first;

  /** Only to keep it reachable: a Java subclass while C++ has a pointer to it. */
  @SuppressWarnings("unused")
  private Object held;

  /** Takes what holds the object's own memory, if the binder supplies that. */
  ControlBlock(Object anchor) {
    memory.anchor = new Handle.Anchors(memory.anchor, anchor);
  }

  long address() {
    return memory.address;
  }

  /** Makes the last pointer run a destructor, which may be null. */
  void arm(Wrapper object, Destructor destructor) {
    this.destructor = destructor;
    Memory.putLong(address() + OBJECT, object.address);
    Memory.putLong(address() + DESTROY, destructor == null ? 0 : destructor.stub());
  }

  /** Makes the last pointer do nothing, and returns the destructor that it would have run. */
  synchronized Destructor disarm() {
    Destructor former = destructor;
    destructor = null;
    first = null;
    Memory.putLong(address() + DESTROY, 0);
    return former;
  }

  Destructor destructor() {
    return destructor;
  }

  /** Keeps a Java subclass from the collector whenever Java's pointer is not the only one. */
  synchronized void holdWhileShared(Object javaObject, CountedPointer<?> javasPointer) {
    held = javaObject;
    if (subclass == null) {
      subclass = new WeakReference<>(javaObject);
      first = javasPointer;
      Reaper.startPolling(this);
    }
  }

  /** Notes that Java's own pointer is gone. */
  void leave() {
    synchronized (this) {
      hasJavaLeft = true;
      user = ThreadState.current();
    }
    if (!isReleased()) {
      Reaper.startPolling(this);
      return;
    }
    Destructor rest = finish();
    if (rest != null) {
      rest.destroy(Memory.getLong(address() + OBJECT));
    }
  }

  /** The reaper polls it with this. */
  @Override
  public void run() {
    synchronized (this) {
      if (!isReleased()) {
        held = subclass != null && (hasJavaLeft || hasCopies()) ? subclass.get() : null;
        return;
      }
      if (!hasJavaLeft && destructor != null) {
        return;
      }
    }
    Destructor rest = finish();
    if (rest != null) {
      // As garbage, it goes to the thread that used it last.
      Life life =
          new Life(
              new Handle(Memory.getLong(address() + OBJECT)), Life.State.VALUE, Life.NONE, user);
      life.destructor = rest;
      life.closeAsGarbage();
      Destruction.attemptQuietly(life);
    }
  }

  private boolean hasCopies() {
    try {
      return first != null && first.hasCopies();
    } catch (IllegalStateException javaIsLeaving) {
      return true;
    }
  }

  private boolean isReleased() {
    boolean isSet = Memory.getLong(address() + IS_RELEASED) != 0;
    VarHandle.acquireFence();
    return isSet;
  }

  /** Returns, to one caller only, the destructor if the deleter could not run it. */
  private Destructor finish() {
    Reaper.stopPolling(this);
    Destructor former = disarm();
    return former == null || former.stub() != 0 ? null : former;
  }
}
