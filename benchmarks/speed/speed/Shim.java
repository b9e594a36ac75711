package speed;

import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemoryLayout;
import java.lang.foreign.SymbolLookup;
import java.lang.invoke.MethodHandle;
import java.nio.file.Path;

/** Links the functions of shim.cpp as jextract's output would: with no options. */
final class Shim {
  private static final SymbolLookup SYMBOLS =
      SymbolLookup.libraryLookup(Path.of("lib/libshim.so"), Arena.global());

  private Shim() {}

  /** Links a function. A null result stands for {@code void}. */
  static MethodHandle link(String name, MemoryLayout result, MemoryLayout... parameters) {
    FunctionDescriptor type =
        result == null
            ? FunctionDescriptor.ofVoid(parameters)
            : FunctionDescriptor.of(result, parameters);
    return Linker.nativeLinker().downcallHandle(SYMBOLS.findOrThrow("shim" + name), type);
  }
}
