package org.cxxtract;

/** A {@code std::tuple}. There is a record for each length up to ten. */
public sealed interface Tuple {
  /** A tuple of one. */
  record Of1<A>(A first) implements Tuple {}

  /** A tuple of two. */
  record Of2<A, B>(A first, B second) implements Tuple {}

  /** A tuple of three. */
  record Of3<A, B, C>(A first, B second, C third) implements Tuple {}

  /** A tuple of four. */
  record Of4<A, B, C, D>(A first, B second, C third, D fourth) implements Tuple {}

  /** A tuple of five. */
  record Of5<A, B, C, D, E>(A first, B second, C third, D fourth, E fifth) implements Tuple {}

  /** A tuple of six. */
  record Of6<A, B, C, D, E, F>(A first, B second, C third, D fourth, E fifth, F sixth)
      implements Tuple {}

  /** A tuple of seven. */
  record Of7<A, B, C, D, E, F, G>(A first, B second, C third, D fourth, E fifth, F sixth, G seventh)
      implements Tuple {}

  /** A tuple of eight. */
  record Of8<A, B, C, D, E, F, G, H>(
      A first, B second, C third, D fourth, E fifth, F sixth, G seventh, H eighth)
      implements Tuple {}

  /** A tuple of nine. */
  record Of9<A, B, C, D, E, F, G, H, I>(
      A first, B second, C third, D fourth, E fifth, F sixth, G seventh, H eighth, I ninth)
      implements Tuple {}

  /** A tuple of ten. */
  record Of10<A, B, C, D, E, F, G, H, I, J>(
      A first, B second, C third, D fourth, E fifth, F sixth, G seventh, H eighth, I ninth, J tenth)
      implements Tuple {}
}
