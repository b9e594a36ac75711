package org.cxxtract.internal.life.threads;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandleProxies;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.ref.PhantomReference;
import java.lang.ref.Reference;
import java.lang.ref.ReferenceQueue;
import org.cxxtract.internal.Traces;
import org.cxxtract.internal.memory.Lock;

/**
 * A daemon that hears from the collector, and that never keeps an application from being unloaded.
 *
 * <p>When all is quiet, its thread ends. If there is still something to watch, another <i>dozes</i>
 * in its place: that has only the JDK's code on its stack, so the binder's class loader can be
 * collected, and then it ends too.
 */
public abstract class Watcher implements Runnable {
  private static final long TICK_MILLIS = 100;
  private static final int TICKS_TO_REST = 4;

  protected final ReferenceQueue<Object> queue = new ReferenceQueue<>();
  private final String name;
  private final Lock lock = new Lock();

  /** Whether the thread is sure to look for work again before it rests. */
  private volatile boolean isAlert;

  private Thread thread;
  private boolean isDozing;
  private Runnable dozing;

  private final class Signal extends PhantomReference<Object> implements Runnable {
    Signal() {
      super(null, queue);
    }

    @Override
    public void run() {
      serve(this);
    }
  }

  protected Watcher(String name) {
    this.name = name;
  }

  /** Deals with a reference from the queue, which may be only a signal. */
  protected abstract void hear(Reference<?> first);

  /** Does what depends on time. */
  protected abstract void tick();

  /** Returns whether something waits for a tick. */
  protected abstract boolean hasWork();

  /** Tidies up before a rest, and returns whether the collector may yet report something. */
  protected abstract boolean prepareToRest();

  /** Follows anything that gives it work, or takes that away. */
  public final void wake() {
    if (!isAlert) {
      rouse();
    }
  }

  /** Has it {@link #hear} without waiting for a tick. */
  protected final void signal() {
    new Signal().enqueue();
    wake();
  }

  private void rouse() {
    try (var _ = lock.hold()) {
      if (thread == null || !thread.isAlive()) {
        start(this);
      } else if (isDozing) {
        new Signal().enqueue();
      }
      isAlert = thread != null;
    }
  }

  /** The thread takes nothing from the one that starts it, which may be an application's. */
  @SuppressWarnings("ThreadPriorityCheck") // It only undoes an inherited priority.
  private void start(Runnable task) {
    ThreadGroup group = Thread.currentThread().getThreadGroup();
    while (group.getParent() != null) {
      group = group.getParent();
    }
    try {
      thread = new Thread(group, task, name, 0, false);
      thread.setDaemon(true);
      thread.setPriority(Thread.NORM_PRIORITY);
      thread.setContextClassLoader(null);
      thread.start();
    } catch (OutOfMemoryError noThreadsLeft) {
      // The caller holds a new object, so it must not throw. The next one tries again.
      thread = null;
    }
    isDozing = task != this;
  }

  @Override
  public final void run() {
    serve(null);
  }

  /** Works until all is quiet. It begins with a reference that has left the queue, or null. */
  public final void serve(Reference<?> first) {
    try (var _ = lock.hold()) {
      isDozing = false;
      isAlert = true;
    }
    Reference<?> next = first;
    long lastTick = System.nanoTime();
    for (int ticks = 0; ; next = null) {
      try {
        long waited = (System.nanoTime() - lastTick) / 1_000_000;
        next = next != null ? next : queue.remove(Math.max(1, TICK_MILLIS - waited));
        if (next != null) {
          isAlert = true;
          hear(next);
        }
        if (System.nanoTime() - lastTick >= TICK_MILLIS * 1_000_000) {
          lastTick = System.nanoTime();
          tick();
          if (++ticks % TICKS_TO_REST == 0 && rests()) {
            return;
          }
        }
      } catch (InterruptedException ignored) {
        // A container may interrupt threads that it does not know, while others still need this.
      } catch (NoClassDefFoundError missing) {
        Traces.uncaught(missing);
        // The binder itself is undeployed. It stays alert, so that no other thread takes over.
        if (String.valueOf(missing.getMessage()).startsWith("org/cxxtract/")) {
          return;
        }
      } catch (RuntimeException | Error failure) {
        Traces.uncaught(failure);
      }
    }
  }

  private boolean rests() {
    if (isAlert || hasWork()) {
      isAlert = false;
      return false;
    }
    boolean watches = prepareToRest();
    if (watches && dozing == null) {
      dozing = makeDozing();
    }
    try (var _ = lock.hold()) {
      if (isAlert) {
        return false;
      }
      thread = null;
      if (watches) {
        start(dozing);
      }
      return true;
    }
  }

  /**
   * Returns {@code if (queue.remove() instanceof Runnable next) next.run()}, in no class of ours.
   */
  private Runnable makeDozing() {
    MethodHandles.Lookup jdk = MethodHandles.publicLookup();
    MethodType consumer = MethodType.methodType(void.class, Object.class);
    try {
      MethodHandle remove =
          jdk.findVirtual(ReferenceQueue.class, "remove", MethodType.methodType(Reference.class));
      MethodHandle isRunnable =
          jdk.findVirtual(Class.class, "isInstance", consumer.changeReturnType(boolean.class));
      MethodHandle run = jdk.findVirtual(Runnable.class, "run", MethodType.methodType(void.class));
      // This reference is reported when the class loader has gone, and it is not runnable.
      MethodHandle holdUnloading =
          jdk.findStatic(Reference.class, "reachabilityFence", consumer)
              .bindTo(new PhantomReference<>(this, queue));
      MethodHandle act =
          MethodHandles.guardWithTest(
              isRunnable.bindTo(Runnable.class),
              run.asType(consumer),
              MethodHandles.dropArguments(holdUnloading, 0, Object.class));
      MethodHandle doze =
          MethodHandles.filterReturnValue(
              remove.bindTo(queue).asType(MethodType.methodType(Object.class)), act);
      return MethodHandleProxies.asInterfaceInstance(
          Runnable.class,
          MethodHandles.catchException(
              doze, InterruptedException.class, MethodHandles.empty(consumer)));
    } catch (ReflectiveOperationException impossible) {
      throw new LinkageError("ReferenceQueue.remove", impossible);
    }
  }
}
