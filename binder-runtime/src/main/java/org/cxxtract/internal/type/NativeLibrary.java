package org.cxxtract.internal.type;

import java.io.IOException;
import java.io.InputStream;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.WeakHashMap;
import java.util.concurrent.ConcurrentHashMap;
import org.cxxtract.CppException;
import org.cxxtract.internal.leaf.Leaves;
import org.cxxtract.internal.life.heap.HeapWatch;
import org.cxxtract.internal.life.spi.Destructor;
import org.cxxtract.internal.loading.Libraries;
import org.cxxtract.internal.loading.LoadedLibrary;
import org.cxxtract.internal.memory.Downcalls;
import org.cxxtract.internal.memory.Heap;
import org.cxxtract.internal.meta.Declaration;
import org.cxxtract.internal.platform.Platform;

/** The native half of a binding. It is loaded when the first symbol is needed. */
public final class NativeLibrary implements Libraries.Importer {

  private static final boolean USE_BYTECODE =
      !"false".equals(System.getProperty("cxxtract.bytecode"));
  private static final ClassValue<NativeLibrary> ALL =
      new ClassValue<>() {
        @Override
        protected NativeLibrary computeValue(Class<?> anchor) {
          NativeLibrary library = new NativeLibrary(anchor);
          KNOWN.put(library, true);
          return library;
        }
      };

  /** Those that have been used, held weakly. */
  private static final Map<NativeLibrary, Boolean> KNOWN =
      Collections.synchronizedMap(new WeakHashMap<>());

  /** It is set once, by the top layer, before there is any library. */
  public static volatile Implementer implementer;

  /** The interface that has {@code @Library}. */
  public final Class<?> anchor;

  public final ClassLoader loader;

  /** By the address of their {@code type_info}. */
  final Map<Long, ThrownType> thrownTypes = new ConcurrentHashMap<>();

  /** Whether it can call Java. */
  volatile boolean isConnected;

  private final String name;
  private final String fingerprint;
  private final Map<String, MemorySegment> support = new ConcurrentHashMap<>();
  private volatile List<Class<?>> derived;
  private volatile LoadedLibrary symbols;
  private volatile boolean isHeapWatched;
  private volatile Leaves leaves;

  private NativeLibrary(Class<?> anchor) {
    this.anchor = anchor;
    name = Declaration.of(anchor).libraryName();
    fingerprint = Declaration.of(anchor).fingerprint();
    loader = implementer.newLoader(anchor.getClassLoader());
  }

  /** Returns the library of any type of a binding. */
  public static NativeLibrary of(Class<?> type) {
    for (Class<?> outer = type; outer != null; outer = outer.getDeclaringClass()) {
      if (CppException.class.isAssignableFrom(outer)) {
        return NativeType.of(outer).library;
      }
      Declaration library = Declaration.of(outer).library();
      if (library != null) {
        return ALL.get(library.type);
      }
    }
    throw new IllegalArgumentException(
        type.getName() + " is not part of a binding: it has no @NativeClass or @NativeScope");
  }

  public String name() {
    return name;
  }

  public boolean hasStubs() {
    return !fingerprint.isEmpty();
  }

  /** Returns the interface of a name beside its own, or null. */
  public Declaration beside(String simpleName) {
    try {
      return Declaration.of(
          Class.forName(
              anchor.getPackageName() + '.' + simpleName, false, anchor.getClassLoader()));
    } catch (ClassNotFoundException none) {
      return null;
    }
  }

  /** Lists the classes that other bindings derive from any but their own. */
  List<Class<?>> derivedElsewhere() {
    List<Class<?>> classes = new ArrayList<>();
    for (NativeLibrary other : KNOWN.keySet().toArray(new NativeLibrary[0])) {
      if (other != this) {
        if (other.derived == null) {
          Declaration list = other.beside("Derived$");
          other.derived = list == null ? List.of() : list.contents();
        }
        classes.addAll(other.derived);
      }
    }
    return classes;
  }

  @Override
  public LoadedLibrary loadImported(String javaPackage) {
    try {
      return of(Class.forName(javaPackage + ".Library$", false, anchor.getClassLoader())).symbols();
    } catch (ClassNotFoundException unused) {
      return null;
    }
  }

  public LoadedLibrary symbols() {
    LoadedLibrary known = symbols;
    if (known == null) {
      known = Libraries.load(anchor, name(), fingerprint, this);
      isHeapWatched = HeapWatch.begin(known);
      symbols = known;
    }
    return known;
  }

  /** Returns whether it has been loaded, with hooks in all that frees its memory. */
  boolean isHeapWatched() {
    return isHeapWatched;
  }

  /** Returns the address of a function or variable. */
  public MemorySegment find(String symbol) {
    Optional<MemorySegment> found = symbols().find(symbol);
    if (found.isEmpty()) {
      throw new UnsatisfiedLinkError(
          "the library "
              + name()
              + " has no symbol "
              + symbol
              + ": the installed version may differ from the one that was bound");
    }
    // Without the lookup's scope, a call has no arena to hold open.
    return MemorySegment.ofAddress(found.get().address());
  }

  /** Returns a stub's code for the leaf compiler, or null if it must be called. */
  public byte[] leaf(String stub) {
    if (leaves == null) {
      leaves = USE_BYTECODE && hasStubs() ? readLeaves() : Leaves.NONE;
    }
    return leaves.find(stub);
  }

  private Leaves readLeaves() {
    String resource = Libraries.resource(name(), "leaves");
    ClassLoader classes = anchor.getClassLoader();
    try (InputStream file = classes.getResourceAsStream(resource)) {
      // If two bindings have one name, only their stub libraries can be told apart.
      boolean isOurs = Collections.list(classes.getResources(resource)).size() == 1;
      return file != null && isOurs ? Leaves.read(file.readAllBytes()) : Leaves.NONE;
    } catch (IOException failure) {
      throw new LinkageError("cannot read " + resource, failure);
    }
  }

  /** Calls one of the {@code cxxtract_} functions that every stub library has. */
  public long callSupport(String symbol, long first, long second) {
    MemorySegment function = support.get(symbol);
    if (function == null) {
      function = find(symbol);
      support.put(symbol, function);
    }
    return Downcalls.call(function, first, second);
  }

  /** Frees what the stubs got from {@code malloc}, which need not be the C library's. */
  public void free(long address) {
    if (hasStubs()) {
      callSupport("cxxtract_free", address, 0);
    } else {
      Heap.free(address);
    }
  }

  /** Frees what the library got from {@code malloc}, which on Windows need not be the stubs'. */
  public void freeResult(long address) {
    if (mayHaveOwnHeap()) {
      callSupport("cxxtract_library_free", address, 0);
    } else {
      free(address);
    }
  }

  /** Returns memory that the library can give to {@code free}. */
  long allocate(long size) {
    return mayHaveOwnHeap()
        ? Heap.checked(callSupport("cxxtract_library_malloc", size, 0), size)
        : Heap.allocate(size);
  }

  private boolean mayHaveOwnHeap() {
    return Platform.IS_WINDOWS && hasStubs();
  }

  /** Returns a destructor that calls a C function. */
  public Destructor freeWith(String symbol) {
    return new FreeFunction(
        find(symbol.equals("free") && mayHaveOwnHeap() ? "cxxtract_library_free" : symbol));
  }

  private record FreeFunction(MemorySegment function) implements Destructor {
    @Override
    public void destroy(long address) {
      Downcalls.call(function, address, 0);
      Failures.throwIfAny(Connections.takeHeld());
    }
  }
}
