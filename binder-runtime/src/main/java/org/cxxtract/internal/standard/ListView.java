package org.cxxtract.internal.standard;

import java.util.AbstractList;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.ListIterator;
import java.util.Objects;
import java.util.RandomAccess;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.cxxtract.carrier.ListCarrier;
import org.cxxtract.internal.life.Handle;
import org.cxxtract.internal.life.Wrapper;

/** A sequence container as a list. */
public class ListView<E> extends AbstractList<E> implements View {
  private final ListCarrier<E> list;
  private final ContainerAccess<E> access;

  private static final class Indexed<E> extends ListView<E> implements RandomAccess {
    Indexed(ListCarrier<E> list) {
      super(list);
    }
  }

  private ListView(ListCarrier<E> list) {
    this.list = list;
    access = new ContainerAccess<>(list);
  }

  public static <E> List<E> of(ListCarrier<E> list) {
    return list.isIndexed() ? new Indexed<>(list) : new ListView<>(list);
  }

  @Override
  public ListCarrier<E> carrier() {
    return list;
  }

  @Override
  public int size() {
    return access.size();
  }

  private long positionOf(int index) {
    return access.position(Objects.checkIndex(index, size()));
  }

  private int checkGap(int index) {
    int size = size();
    if (index < 0 || index > size) {
      throw new IndexOutOfBoundsException("Index " + index + " out of bounds for length " + size);
    }
    return index;
  }

  @Override
  public E get(int index) {
    return access.get(positionOf(index));
  }

  @Override
  public E set(int index, E element) {
    return access.exchange(positionOf(index), element);
  }

  @Override
  public boolean add(E element) {
    list.append(ListCarrier.NONE, element);
    changed();
    return true;
  }

  @Override
  public void add(int index, E element) {
    addAll(index, Collections.singletonList(element));
  }

  @Override
  public boolean addAll(Collection<? extends E> elements) {
    return addAll(size(), elements);
  }

  @Override
  public boolean addAll(int index, Collection<? extends E> elements) {
    List<E> copy = new ArrayList<>(elements);
    checkGap(index);
    if (copy.isEmpty()) {
      return false;
    }
    list.splice(access.position(index), copy);
    changed();
    return true;
  }

  @Override
  public E remove(int index) {
    E former = access.remove(positionOf(index));
    modCount++;
    return former;
  }

  @Override
  protected void removeRange(int from, int to) {
    Objects.checkFromToIndex(from, to, size());
    if (from < to) {
      access.erase(access.position(from), to - from);
      modCount++;
    }
  }

  @Override
  public void clear() {
    list.assign(List.of());
    modCount++;
  }

  /** Tests all before it removes any, as the filter may itself use a view of an element. */
  @Override
  public boolean removeIf(Predicate<? super E> filter) {
    Objects.requireNonNull(filter);
    BitSet unwanted = new BitSet();
    int size = 0;
    for (E element : this) {
      unwanted.set(size++, filter.test(element));
    }
    if (unwanted.isEmpty()) {
      return false;
    }
    if (list.isIndexed()) {
      rebuild(IntStream.range(0, size).filter(index -> !unwanted.get(index)).boxed().toList());
    } else {
      Iterator<Integer> indexes = IntStream.range(0, size).iterator();
      super.removeIf(unused -> unwanted.get(indexes.next()));
    }
    return true;
  }

  @Override
  public boolean removeAll(Collection<?> others) {
    return removeIf(others::contains);
  }

  @Override
  public boolean retainAll(Collection<?> others) {
    Objects.requireNonNull(others);
    return removeIf(element -> !others.contains(element));
  }

  /** Leaves the elements of these indexes, in this order. */
  private void rebuild(List<Integer> sources) {
    Handle.checkWritable(Wrapper.of(list));
    List<E> taken = Contents.takeAll(list);
    list.assign(sources.stream().map(taken::get).toList());
    taken.forEach(Contents::discard);
    modCount++;
  }

  @Override
  public Object[] toArray() {
    return list.scalar() != null ? Numbers.read(list).toArray() : super.toArray();
  }

  /** Views follow their places, so the elements are moved out before any is put back. */
  @Override
  public void sort(Comparator<? super E> order) {
    if (!list.hasViews()) {
      super.sort(order);
      return;
    }
    List<E> views = new ArrayList<>(this);
    Comparator<E> comparator = order != null ? order::compare : ListView::compareNaturally;
    rebuild(
        IntStream.range(0, views.size())
            .boxed()
            .sorted(Comparator.comparing(views::get, comparator))
            .toList());
  }

  @SuppressWarnings("unchecked")
  private static <E> int compareNaturally(E one, E other) {
    return ((Comparable<E>) one).compareTo(other);
  }

  @Override
  public Iterator<E> iterator() {
    return new Cursor(0);
  }

  @Override
  public ListIterator<E> listIterator(int index) {
    return new Cursor(checkGap(index));
  }

  private void changed() {
    access.changed();
    modCount++;
  }

  private final class Cursor extends Walk<E> implements ListIterator<E> {
    Cursor(int start) {
      super(ListView.this.access, ListView.this.access::get);
      next = start;
    }

    @Override
    public boolean hasPrevious() {
      return next > 0;
    }

    @Override
    public E previous() {
      E element = visit(next - 1);
      next--;
      return element;
    }

    @Override
    public int nextIndex() {
      return next;
    }

    @Override
    public int previousIndex() {
      return next - 1;
    }

    @Override
    public void remove() {
      super.remove();
      modCount++;
    }

    @Override
    public void set(E element) {
      long position = positionOfReturned();
      E former = ListView.this.access.exchange(position, element);
      if (list.hasViews()) {
        Contents.discard(former);
      }
      resume(returned, position);
    }

    @Override
    public void add(E element) {
      check();
      long position = moveTo(next);
      list.splice(position, Collections.singletonList(element));
      changed();
      returned = -1;
      resume(++next, position);
    }
  }
}
