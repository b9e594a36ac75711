package leaves;

import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.SymbolLookup;
import java.nio.file.Path;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.cxxtract.internal.leaf.Leaves;

/** The leaves and the stub library in an output folder, reached without the binder. */
record BoundLeaves(Leaves leaves, SymbolLookup library) {
  static BoundLeaves in(Path output, String name) throws IOException {
    try (var jar = new ZipFile(output.resolve(name + ".jar").toFile())) {
      ZipEntry entry =
          jar.stream().filter(file -> file.getName().endsWith("/leaves")).findAny().orElseThrow();
      return new BoundLeaves(
          Leaves.read(jar.getInputStream(entry).readAllBytes()),
          SymbolLookup.libraryLookup(output.resolve("lib" + name + "_stubs.so"), Arena.global()));
    }
  }

  /** Returns null if the stub is no leaf. */
  LeafAndStub find(String stub) throws ReflectiveOperationException {
    byte[] leaf = leaves.find(stub);
    return leaf == null ? null : LeafAndStub.of(leaf, library, stub);
  }
}
