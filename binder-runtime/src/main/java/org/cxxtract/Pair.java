package org.cxxtract;

/**
 * A {@code std::pair}.
 *
 * @param first the first value
 * @param second the second value
 * @param <A> the type of the first
 * @param <B> the type of the second
 */
public record Pair<A, B>(A first, B second) {}
