package org.cxxtract.internal.convert;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.cxxtract.carrier.ContainerCarrier;
import org.cxxtract.internal.life.Wrapper;

/** The container behind a Java collection that C++ keeps a non-const reference to. */
public final class CollectionExchange extends Exchange {
  private final Object collection;
  private final ContainerCarrier<Object, ?> container;
  private List<Object> known;

  /** The container's stamp when the collection was last given views of its objects, or null. */
  private Long shown;

  public CollectionExchange(Object collection, ContainerCarrier<Object, ?> container) {
    this.collection = collection;
    this.container = container;
    known = contents();
    alias(Wrapper.of(container));
  }

  @Override
  void reconcile() {
    if (hasJavaChangedIt()) {
      container.assign(collection);
      shown = null;
    }
    long stamp = container.stamp();
    if (!container.hasViews() || shown == null || shown != stamp) {
      CopyBack.show(collection, container);
      shown = stamp;
      known = contents();
    }
  }

  private boolean hasJavaChangedIt() {
    List<Object> now = contents();
    if (now.size() != known.size()) {
      return true;
    }
    for (int i = 0; i < now.size(); i++) {
      // A view may no longer be there to compare.
      if (now.get(i) != known.get(i)
          && (container.hasViews() || !Objects.equals(now.get(i), known.get(i)))) {
        return true;
      }
    }
    return false;
  }

  private List<Object> contents() {
    if (collection instanceof Map<?, ?> map) {
      List<Object> both = new ArrayList<>(map.keySet());
      both.addAll(map.values());
      return both;
    }
    return new ArrayList<>((Collection<?>) collection);
  }
}
