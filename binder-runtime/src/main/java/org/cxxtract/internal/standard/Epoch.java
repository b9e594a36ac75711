package org.cxxtract.internal.standard;

import org.cxxtract.carrier.ContainerCarrier;
import org.cxxtract.internal.life.Guard;
import org.cxxtract.internal.life.Wrapper;
import org.cxxtract.internal.life.views.Standins;

/**
 * A stretch of time in which a container's structure stays the same, so that its positions hold.
 *
 * @param watched the container, as the lender of views that end with the epoch
 */
record Epoch<E>(ContainerCarrier<?, E> watched, long stamp, int size) {
  static <E> Epoch<E> begin(ContainerCarrier<?, E> container) {
    long stamp = container.stamp();
    return new Epoch<>(
        Standins.watched(container, bare -> bare.stamp() == stamp),
        stamp,
        ContainerAccess.sizeOf(container));
  }

  boolean lasts(ContainerCarrier<?, E> container) {
    return container.stamp() == stamp && !Guard.isClosed(Wrapper.of(watched));
  }
}
