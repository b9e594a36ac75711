package org.cxxtract.internal.life;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.cxxtract.internal.life.spi.Mirror;

/** Segments over C++ objects: they keep the object alive, and close with it. */
public final class SegmentScopes {
  /** The segments' scope holds this as its cleanup, and so holds the objects. Lives must not. */
  static final class Alias implements Consumer<MemorySegment> {
    private final Arena arena = Arena.ofShared();
    private final Handle lender;
    private final Object anchor;

    @SuppressWarnings("restricted")
    Alias(Handle handle) {
      lender = lenderOf(handle);
      anchor = handle.anchor;
      MemorySegment unused = MemorySegment.NULL.reinterpret(arena, this);
    }

    @Override
    public void accept(MemorySegment closed) {}
  }

  private SegmentScopes() {}

  @SuppressWarnings("restricted")
  public static MemorySegment segment(Handle handle, long size) {
    Life entered = Guard.enter(handle);
    try {
      MemorySegment segment = MemorySegment.ofAddress(handle.address);
      boolean isUnmanaged = handle.root$() == handle && !(handle instanceof Wrapper);
      segment =
          isUnmanaged && handle.life == null
              ? segment.reinterpret(size)
              : segment.reinterpret(size, aliasOf(handle).arena, null);
      return handle.readOnly ? segment.asReadOnly() : segment;
    } finally {
      Guard.exit(entered, handle);
    }
  }

  private static Alias aliasOf(Handle handle) {
    try (var _ = KeepGraph.LOCK.hold()) {
      Life[] lives = Borrowing.livesOf(handle);
      for (Alias alias :
          lives.length == 0 ? List.<Alias>of() : openAliases(lives[lives.length - 1])) {
        if (alias.lender == lenderOf(handle) && alias.anchor == handle.anchor) {
          return alias;
        }
      }
      Alias alias = new Alias(handle);
      for (Life life : lives) {
        List<WeakReference<Alias>> aliases = new ArrayList<>(life.extras().aliases);
        aliases.removeIf(known -> known.refersTo(null));
        aliases.add(new WeakReference<>(alias));
        life.extras.aliases = aliases;
      }
      return alias;
    }
  }

  /** Segments share a scope unless their objects can end apart. */
  private static Handle lenderOf(Handle handle) {
    return handle instanceof Wrapper || handle.lender$() == null ? handle : handle.lender$();
  }

  /** Closes the segments over an object. Returns false if one is in a native call. */
  public static boolean revoke(Life life) {
    if (life.extras == null || life.extras.aliases.isEmpty()) {
      return true;
    }
    boolean revoked = true;
    for (Alias alias : openAliases(life)) {
      try {
        alias.arena.close();
      } catch (IllegalStateException inUseOrClosed) {
        revoked &= !alias.arena.scope().isAlive();
      }
    }
    return revoked;
  }

  private static List<Alias> openAliases(Life life) {
    List<Alias> open = new ArrayList<>();
    for (WeakReference<Alias> known : life.extras().aliases) {
      Alias alias = known.get();
      if (alias != null && alias.arena.scope().isAlive()) {
        open.add(alias);
      }
    }
    return open;
  }

  /**
   * Returns a handle for a segment that C++ keeps. Its keepers throw once the arena is closed.
   *
   * @param label says where it was passed
   */
  public static Handle watch(MemorySegment segment, String label) {
    return KeepGraph.mirrored(segment.address(), new ScopeCheck(segment, label));
  }

  private record ScopeCheck(MemorySegment segment, String label) implements Mirror {
    @Override
    public void synchronize() {}

    @Override
    public void check() {
      if (!segment.scope().isAlive()) {
        throw new IllegalStateException(
            "C++ still points at a MemorySegment whose arena has been closed. It was kept as "
                + label);
      }
    }
  }
}
