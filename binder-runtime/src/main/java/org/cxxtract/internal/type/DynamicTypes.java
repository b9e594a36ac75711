package org.cxxtract.internal.type;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.cxxtract.internal.life.Wrapper;
import org.cxxtract.internal.memory.Lock;
import org.cxxtract.internal.memory.Memory;
import org.cxxtract.internal.platform.TypeInfo;

/** Finds the most derived bound class behind pointers to one class, and caches it by vtable. */
final class DynamicTypes {
  private final NativeType base;
  private final Lock lock = new Lock();

  /** Open addressing, never more than half full, and replaced rather than changed. */
  private volatile Entry[] table = new Entry[4];

  private record Entry(long vtable, Wrapper prototype, long offset, int offsetInWhole) {}

  private record Match(NativeType type, long address, int depth) {}

  DynamicTypes(NativeType base) {
    this.base = base;
  }

  Wrapper wrap(long address) {
    long vtable = Memory.getLong(address);
    Entry[] entries = table;
    Entry entry = entries[indexOf(entries, vtable)];
    if (entry == null) {
      entry = resolve(address, vtable);
    }
    Wrapper wrapper = NativeType.wrap(entry.prototype, address + entry.offset);
    wrapper.offsetInWhole = entry.offsetInWhole;
    return wrapper;
  }

  private static int indexOf(Entry[] entries, long vtable) {
    int mask = entries.length - 1;
    int index = (int) ((vtable * 0x9E3779B97F4A7C15L) >>> 40) & mask;
    while (entries[index] != null && entries[index].vtable != vtable) {
      index = (index + 1) & mask;
    }
    return index;
  }

  private Entry resolve(long address, long vtable) {
    // A pointer may be to storage that holds no object yet, or to the end of an array.
    if (!base.library.hasStubs()
        || base.library.callSupport("cxxtract_is_loaded", vtable, 0) == 0) {
      return new Entry(vtable, base.prototype(), 0, 0);
    }
    long whole = address + TypeInfo.offsetToTop(vtable);
    Match match = deepest(new Match(base, address, 0), TypeInfo.parts(vtable, whole), address);
    long offset = match.address - address;
    Entry entry = new Entry(vtable, match.type.prototype(), offset, (int) (match.address - whole));
    add(entry);
    return entry;
  }

  private Match deepest(Match from, Map<String, Set<Long>> parts, long address) {
    Match best = from;
    for (Class<?> derived : parts.isEmpty() ? List.<Class<?>>of() : derivedFrom(from.type)) {
      NativeType type = NativeType.of(derived);
      if (!base.javaClass().isAssignableFrom(type.javaClass())) {
        continue;
      }
      for (long part : parts.getOrDefault(type.info.typeInfo(), Set.of())) {
        // With a repeated base, only a class that leads back to this very pointer will do.
        if (type.upcast(part, base) == address) {
          Match match = deepest(new Match(type, part, from.depth + 1), parts, address);
          boolean isBetter = match.depth > best.depth || match.type.derivesFrom(best.type);
          best = isBetter && !best.type.derivesFrom(match.type) ? match : best;
        }
      }
    }
    return best;
  }

  private static List<Class<?>> derivedFrom(NativeType type) {
    List<Class<?>> derived = new ArrayList<>(type.declaration.derived());
    for (Class<?> importer : type.library.derivedElsewhere()) {
      if (type.javaClass().isAssignableFrom(importer)) {
        derived.add(importer);
      }
    }
    return derived;
  }

  private void add(Entry entry) {
    try (var _ = lock.hold()) {
      List<Entry> all = new ArrayList<>(List.of(entry));
      for (Entry known : table) {
        if (known != null) {
          all.add(known);
        }
      }
      Entry[] entries = new Entry[Integer.highestOneBit(all.size()) * 4];
      for (Entry known : all) {
        entries[indexOf(entries, known.vtable)] = known;
      }
      table = entries;
    }
  }
}
