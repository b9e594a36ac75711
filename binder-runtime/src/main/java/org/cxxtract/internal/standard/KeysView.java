package org.cxxtract.internal.standard;

import java.util.AbstractCollection;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Iterator;
import org.cxxtract.carrier.KeysCarrier;

/** A multiset as a collection, and the better part of a set. */
public class KeysView<E> extends AbstractCollection<E> implements View {
  private final KeysCarrier<?, E> keys;
  final ContainerAccess<E> access;

  public KeysView(KeysCarrier<?, E> keys) {
    this.keys = keys;
    access = new ContainerAccess<>(keys);
  }

  @Override
  public KeysCarrier<?, E> carrier() {
    return keys;
  }

  @Override
  public int size() {
    return access.size();
  }

  @Override
  public Iterator<E> iterator() {
    return new Walk<>(access, access::get);
  }

  @Override
  public boolean contains(Object element) {
    return ContainerAccess.find(keys, element) != KeysCarrier.NONE;
  }

  @Override
  public boolean add(E element) {
    long before = keys.size();
    keys.insert(element);
    if (keys.size() == before) {
      return false;
    }
    access.changed();
    return true;
  }

  @Override
  public boolean addAll(Collection<? extends E> elements) {
    return super.addAll(new ArrayList<>(elements));
  }

  @Override
  public boolean remove(Object element) {
    return access.eraseKey(keys, element);
  }

  @Override
  public void clear() {
    access.erase(access.position(0), keys.size());
  }
}
