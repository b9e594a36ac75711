package org.cxxtract.internal.type;

import java.io.IOException;
import java.io.InputStream;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.SymbolLookup;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.WeakHashMap;
import java.util.concurrent.ConcurrentHashMap;
import org.cxxtract.carrier.BoundException;
import org.cxxtract.internal.leaf.Leaves;
import org.cxxtract.internal.life.spi.Destructor;
import org.cxxtract.internal.link.BindingLoader;
import org.cxxtract.internal.loading.Libraries;
import org.cxxtract.internal.memory.Downcalls;
import org.cxxtract.internal.memory.Heap;
import org.cxxtract.internal.meta.Declaration;
import org.cxxtract.internal.meta.RawAnnotation;

/** The native half of a binding. It is loaded when the first symbol is needed. */
public final class NativeLibrary {
  private static final int FORMAT = 1;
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

  /** The interface that has {@code @Library}. */
  public final Class<?> anchor;

  public final BindingLoader loader;
  private final RawAnnotation note;
  private final Map<String, MemorySegment> support = new ConcurrentHashMap<>();
  private volatile List<Class<?>> derived;
  private volatile SymbolLookup symbols;
  private volatile Leaves leaves;

  private NativeLibrary(Class<?> anchor) {
    this.anchor = anchor;
    note = Declaration.of(anchor).note("Library");
    if (note == null) {
      throw new LinkageError(anchor.getName() + " is named as a library, but has no @Library");
    }
    long format = note.number("format", 1);
    if (format != FORMAT) {
      throw new LinkageError(
          "the binding "
              + name()
              + " has metadata format "
              + format
              + ", and this cxxtract-runtime reads format "
              + FORMAT
              + ": use the runtime of the cxxtract that made it");
    }
    loader = new BindingLoader(anchor.getClassLoader());
  }

  /** Returns the library of any type of a binding. */
  public static NativeLibrary of(Class<?> type) {
    for (Class<?> outer = type; outer != null; outer = outer.getDeclaringClass()) {
      if (BoundException.class.isAssignableFrom(outer)) {
        return NativeType.of(outer).library;
      }
      Declaration declaration = Declaration.of(outer);
      RawAnnotation note = declaration.nativeNote();
      if (note != null) {
        return ALL.get(note.type("library"));
      }
      if (declaration.note("Library") != null) {
        return ALL.get(outer);
      }
      if (declaration.note("ConvertsTo") != null) {
        return of(declaration.note("ConvertsTo").type("value"));
      }
    }
    throw new IllegalArgumentException(
        type.getName() + " is not part of a binding: it has no @NativeClass or @NativeScope");
  }

  public String name() {
    return note.text("value");
  }

  public boolean hasStubs() {
    return !note.text("fingerprint").isEmpty();
  }

  /** Lists the interfaces in its {@code @Contents}. */
  public List<Class<?>> contents() {
    Class<?> holder = note.type("contents");
    RawAnnotation contents = Declaration.of(holder == null ? anchor : holder).note("Contents");
    return contents == null ? List.of() : contents.types("value");
  }

  /** Returns the classes in an annotation of an interface beside its own, if there is that one. */
  List<Class<?>> listed(String holder, String annotation) {
    try {
      Class<?> list =
          Class.forName(anchor.getPackageName() + '.' + holder, false, anchor.getClassLoader());
      return Declaration.of(list).note(annotation).types("value");
    } catch (ClassNotFoundException none) {
      return List.of();
    }
  }

  /** Lists the classes that other bindings derive from any but their own. */
  List<Class<?>> derivedElsewhere() {
    List<Class<?>> classes = new ArrayList<>();
    for (NativeLibrary other : KNOWN.keySet().toArray(new NativeLibrary[0])) {
      if (other != this) {
        if (other.derived == null) {
          other.derived = other.listed("Derived$", "Contents");
        }
        classes.addAll(other.derived);
      }
    }
    return classes;
  }

  public SymbolLookup symbols() {
    SymbolLookup known = symbols;
    if (known == null) {
      known = Libraries.load(anchor, name(), note.text("fingerprint"));
      symbols = known;
    }
    return known;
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
    String platform = "linux-" + System.getProperty("os.arch").replace("amd64", "x86_64");
    String resource = "META-INF/cxxtract/" + name() + "/" + platform + "/leaves";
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

  /** Frees what the library got from {@code malloc}, which need not be the C library's. */
  public void free(long address) {
    if (hasStubs()) {
      callSupport("cxxtract_free", address, 0);
    } else {
      Heap.free(address);
    }
  }

  /** Returns a destructor that calls a C function. */
  public Destructor freeWith(String symbol) {
    return new FreeFunction(find(symbol));
  }

  private record FreeFunction(MemorySegment function) implements Destructor {
    @Override
    public void destroy(long address) {
      Downcalls.call(function, address, 0);
      Failures.throwIfAny(Connections.takeHeld());
    }
  }
}
