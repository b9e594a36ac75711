package org.cxxtract.internal.type;

import java.util.List;
import java.util.Map;
import java.util.Set;
import org.cxxtract.internal.memory.Memory;
import org.cxxtract.internal.meta.Declaration;
import org.cxxtract.internal.platform.TypeInfo;

/**
 * What is known of a C++ type that has been thrown.
 *
 * @param name its qualified name
 * @param bound the most derived of its classes that is a Java exception class, or null
 * @param offset of that class's part in the object
 */
record ThrownType(String name, NativeType bound, long offset) {

  /** Describes the type of a complete object. */
  static ThrownType of(NativeLibrary library, long info, long object) {

    ThrownType type = library.thrownTypes.get(info);
    if (type == null) {
      type = info == 0 ? new ThrownType("unknown", null, 0) : examine(library, info, object);
      library.thrownTypes.put(info, type);
    }
    return type;
  }

  private static ThrownType examine(NativeLibrary library, long info, long object) {
    Map<String, Set<Long>> parts = TypeInfo.partsByInfo(info, object);
    NativeType best = null;
    long offset = 0;
    Declaration list = library.beside("Exceptions$");
    for (Class<?> candidate : list == null ? List.<Class<?>>of() : list.exceptionClasses()) {
      NativeType type = NativeType.of(candidate);
      Set<Long> found = parts.get(type.mangledName());
      if (found != null && (best == null || isBetter(type, best, parts))) {
        best = type;
        offset = found.iterator().next() - object;
      }
    }
    return new ThrownType(demangle(library, info), best, offset);
  }

  /** Of two unrelated bases, the first one counts. */
  private static boolean isBetter(NativeType type, NativeType best, Map<String, Set<Long>> parts) {
    List<String> order = List.copyOf(parts.keySet());
    return type.derivesFrom(best)
        || (!best.derivesFrom(type)
            && order.indexOf(type.mangledName()) < order.indexOf(best.mangledName()));
  }

  private static String demangle(NativeLibrary library, long info) {
    long mangled = TypeInfo.nameAddress(info);
    long demangled = library.callSupport("cxxtract_demangle", mangled, 0);
    String name = TypeInfo.asWritten(Memory.text(demangled == 0 ? mangled : demangled));
    library.free(demangled);
    return name;
  }
}
