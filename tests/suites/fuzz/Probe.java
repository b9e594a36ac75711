package fuzz;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** A call or a read, on a new object of the class {@code on} if the member needs one. */
record Probe(Declaration member, Declaration on) {
  static List<Probe> allIn(Declaration header) {
    List<Probe> probes = new ArrayList<>();
    for (Declaration each : header.flattened()) {
      if (each.use != null && !each.needsObject) {
        probes.add(new Probe(each, null));
      }
      List<Declaration> paths = each.ancestors(type -> type.bases);
      for (Declaration base : each.ancestors(type -> type.publicBases)) {
        for (Declaration member : base.members) {
          boolean isUsable = member.use != null && member.needsObject && !member.isRemoved;
          if (isUsable && Collections.frequency(paths, base) == 1) {
            probes.add(new Probe(member, each));
          }
        }
      }
    }
    return probes;
  }

  /** A C++ expression for the number that it gives. */
  String inCxx() {
    String object =
        on == null
            ? ""
            : "static_cast<%s&>(*new %s())".formatted(member.parent.qualified(), on.qualified());
    return member.result.toNumber().formatted('(' + member.use.apply(object) + ')');
  }
}
