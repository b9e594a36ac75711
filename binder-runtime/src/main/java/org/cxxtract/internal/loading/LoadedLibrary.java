package org.cxxtract.internal.loading;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.SymbolLookup;
import java.util.Optional;
import org.cxxtract.internal.memory.Downcalls;
import org.cxxtract.internal.memory.Memory;
import org.cxxtract.internal.platform.Platform;
import org.cxxtract.internal.platform.spi.LoadFailure;

/** The symbols of a stub library and of what it links, or those of a system library. */
public final class LoadedLibrary implements SymbolLookup {
  private static final String UPGRADES_PROPERTY = "cxxtract.upgrades";

  /** What the dynamic linker knows it by. */
  final String path;

  private final String binding;
  private final SymbolLookup symbols;

  /** The stub library's own lookup, which knows the versions that were bound; or null. */
  private final MemorySegment finder;

  LoadedLibrary(String binding, String path, boolean isPrepared) {
    this.binding = binding;
    this.path = path;
    symbols = Platform.SYSTEM.open(binding, path);
    finder = isPrepared ? symbols.findOrThrow("cxxtract_find") : null;
  }

  boolean isPrepared() {
    return finder != null;
  }

  @Override
  public Optional<MemorySegment> find(String name) {
    if (!isPrepared()) {
      return symbols.find(name);
    }
    try (Arena arena = Arena.ofConfined()) {
      long address = Downcalls.call(finder, arena.allocateFrom(name).address(), 0);
      return address == 0 ? Optional.empty() : Optional.of(MemorySegment.ofAddress(address));
    }
  }

  /** Returns a function that calls another with an {@code errno} of 0, if it can make one. */
  public MemorySegment clearingErrno(MemorySegment function, int arguments) {
    if (!isPrepared()) {
      return function;
    }
    long code =
        Downcalls.call(findOrThrow("cxxtract_clearing_errno"), function.address(), arguments);
    if (code == 0) {
      throw new OutOfMemoryError("cannot allocate executable memory");
    }
    return MemorySegment.ofAddress(code);
  }

  /** Throws if a library has visibly changed in what the binding relies on. */
  void checkVersions() {
    if (!isPrepared()) {
      return;
    }
    String misfit = ask("cxxtract_misfit");
    if (misfit != null) {
      throw LoadFailure.of(binding, misfit, null);
    }
    String policy = System.getProperty(UPGRADES_PROPERTY, "warn");
    if (policy.equals("accept")) {
      return;
    }
    if (!policy.equals("warn") && !policy.equals("refuse")) {
      String problem =
          "-D%s=%s must be accept, warn or refuse".formatted(UPGRADES_PROPERTY, policy);
      throw LoadFailure.of(binding, problem, null);
    }
    String library = ask("cxxtract_unread_library");
    if (library != null) {
      reportUnread(library, policy.equals("refuse"));
    }
  }

  private void reportUnread(String library, boolean isRefused) {
    String problem =
        """
        %s is another build than the one whose code showed which objects Java owns and which C++ \
        keeps. Bind again, or if the upgrade changed none of that, run with -D%s=accept\
        """
            .formatted(library, UPGRADES_PROPERTY);
    if (isRefused) {
      throw LoadFailure.of(binding, problem, null);
    }
    System.getLogger("org.cxxtract").log(System.Logger.Level.WARNING, binding + ": " + problem);
  }

  private String ask(String question) {
    long answer = Downcalls.call(findOrThrow(question), 0, 0);
    if (answer == 0) {
      return null;
    }
    String text = Memory.text(answer);
    Downcalls.call(findOrThrow("cxxtract_free"), answer, 0);
    return text;
  }
}
