package org.cxxtract.internal.platform;

import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import org.cxxtract.internal.memory.Memory;

/** Reads vtables and {@code std::type_info} as the Itanium C++ ABI lays them out. */
public final class TypeInfo {
  private static final String ONE_BASE = "N10__cxxabiv120__si_class_type_infoE";
  private static final String STREAM_FAILURE = "St19__iosfail_type_info"; // extends that
  private static final String MANY_BASES = "N10__cxxabiv121__vmi_class_type_infoE";
  private static final String[] NESTINGS = {"std::_Nested_exception<", "std::__nested<"};
  private static final long NAME = 8;
  private static final long ONLY_BASE = 16;
  private static final long POINTEE = 24;
  private static final long BASE_COUNT = 20;
  private static final long BASES = 24;
  private static final long BASE_SIZE = 16;
  private static final long VIRTUAL = 1;

  private TypeInfo() {}

  public static long offsetToTop(long vtable) {
    return Memory.getLong(vtable - 16);
  }

  /**
   * Returns the addresses of a complete object and its bases by mangled name; none without RTTI.
   */
  public static Map<String, Set<Long>> parts(long vtable, long whole) {
    return partsByInfo(infoOf(vtable), whole);
  }

  /** The same from a {@code type_info}, which may be 0. Each class comes before its bases. */
  public static Map<String, Set<Long>> partsByInfo(long info, long whole) {
    Map<String, Set<Long>> parts = new LinkedHashMap<>();
    if (info != 0) {
      collect(info, whole, parts);
    }
    return parts;
  }

  private static void collect(long info, long address, Map<String, Set<Long>> parts) {
    String name = nameOf(info);
    parts.putIfAbsent(name, new LinkedHashSet<>());
    if (!parts.get(name).add(address)) {
      return;
    }
    String kind = nameOf(infoOf(Memory.getLong(info)));
    if (kind.equals(ONE_BASE) || kind.equals(STREAM_FAILURE)) {
      collect(Memory.getLong(info + ONLY_BASE), address, parts);
    } else if (kind.equals(MANY_BASES)) {
      for (int i = 0; i < Memory.getInt(info + BASE_COUNT); i++) {
        long base = info + BASES + i * BASE_SIZE;
        long offsetAndFlags = Memory.getLong(base + 8);
        long offset = offsetAndFlags >> 8;
        if ((offsetAndFlags & VIRTUAL) != 0) {
          offset = Memory.getLong(Memory.getLong(address) + offset);
        }
        collect(Memory.getLong(base), address + offset, parts);
      }
    }
  }

  /** Returns the {@code type_info} of what a pointer type points at, or 0 for another type. */
  public static long pointeeOf(long info) {
    return nameOf(info).startsWith("P") ? Memory.getLong(info + POINTEE) : 0;
  }

  public static long infoOf(long vtable) {
    return Memory.getLong(vtable - 8);
  }

  private static String nameOf(long info) {
    return Memory.text(nameAddress(info));
  }

  public static long nameAddress(long info) {
    long name = Memory.getLong(info + NAME);
    // GCC marks the names of types that are local to one file.
    return Memory.getByte(name) == '*' ? name + 1 : name;
  }

  /** Takes libstdc++'s and libc++'s own parts out of a demangled name. */
  public static String asWritten(String demangled) {
    String name =
        demangled.replace("__cxx11::", "").replace("std::__1::", "std::").replace("__fs::", "");
    // This is how std::throw_with_nested wraps what it is given.
    for (String nesting : NESTINGS) {
      if (name.startsWith(nesting)) {
        return name.substring(nesting.length(), name.length() - 1).strip();
      }
    }
    return name;
  }

  /** Boxes a number as the type that it has in a signature. Another type gives null. */
  public static Object number(String typeName, long address) {
    return switch (typeName) {
      case "bool" -> Memory.getByte(address) != 0;
      case "char", "signed char" -> Memory.getByte(address);
      case "unsigned char" -> Byte.toUnsignedInt(Memory.getByte(address));
      case "short" -> Memory.getShort(address);
      case "unsigned short" -> Short.toUnsignedInt(Memory.getShort(address));
      case "int" -> Memory.getInt(address);
      case "unsigned int" -> Integer.toUnsignedLong(Memory.getInt(address));
      case "long" -> Platform.IS_WINDOWS ? Memory.getInt(address) : Memory.getLong(address);
      case "unsigned long" -> number(Platform.IS_WINDOWS ? "unsigned int" : "long", address);
      case "long long", "unsigned long long" -> Memory.getLong(address);
      case "float" -> Float.intBitsToFloat(Memory.getInt(address));
      case "double" -> Double.longBitsToDouble(Memory.getLong(address));
      default -> null;
    };
  }
}
