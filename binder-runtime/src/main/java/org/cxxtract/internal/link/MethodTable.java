package org.cxxtract.internal.link;

import java.lang.constant.MethodTypeDesc;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.cxxtract.internal.life.Wrapper;
import org.cxxtract.internal.meta.Declaration;
import org.cxxtract.internal.meta.Member;

/** Works out which declaration each abstract method of an interface is implemented by. */
final class MethodTable {
  /** What {@link Wrapper} and {@code Object} have, unless the binding says otherwise. */
  private static final Set<String> INHERITED =
      Set.of("close(", "toString(", "hashCode(", "equals(Ljava/lang/Object;");

  /** The method that decides, and the descriptors that lead to it, which differ in result. */
  static final class Row {
    Member member;
    final Set<MethodTypeDesc> descriptors = new LinkedHashSet<>(2);
  }

  private MethodTable() {}

  static List<Row> of(Declaration declaration) {
    Map<String, Row> rows = new LinkedHashMap<>();
    for (Member member : declaration.allMembers()) {
      String signature = member.signature();
      Row row = rows.get(signature);
      if (row == null) {
        row = new Row();
        rows.put(signature, row);
      }
      if (row.member == null || replaces(member, row.member)) {
        row.member = member;
      }
      row.descriptors.add(member.descriptor());
    }
    List<Row> abstracts = new ArrayList<>();
    for (Map.Entry<String, Row> entry : rows.entrySet()) {
      Member member = entry.getValue().member;
      if (member.isAbstract() && !(INHERITED.contains(entry.getKey()) && !member.isNative())) {
        abstracts.add(entry.getValue());
      }
    }
    return abstracts;
  }

  /** Compares a method with one met before it, which is never in a superinterface of its own. */
  private static boolean replaces(Member later, Member earlier) {
    if (later.owner == earlier.owner) {
      return earlier.isBridge();
    }
    if (!earlier.isAbstract() || !later.isNative()) {
      return false;
    }
    if (!earlier.isNative()) {
      return later.descriptor().equals(earlier.descriptor());
    }
    Class<?> result = later.type(-1).raw();
    Class<?> earlierResult = earlier.type(-1).raw();
    return result != earlierResult && earlierResult.isAssignableFrom(result);
  }
}
