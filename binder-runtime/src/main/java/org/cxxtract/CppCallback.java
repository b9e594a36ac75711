package org.cxxtract;

import java.util.Objects;
import org.cxxtract.internal.callback.Lambdas;

/**
 * Says how long C++ may call a lambda through a function pointer, where the header cannot: until
 * this is closed, whatever the function that it is passed to seems to keep.
 *
 * {@snippet :
 * try (var row = CppCallback.<sqlite3_callback>of((context, count, values, names) -> 0)) {
 *   sqlite3_exec(db, sql, row.get(), null, null);
 * }
 * }
 *
 * @param <F> the functional interface
 */
public final class CppCallback<F> implements AutoCloseable {
  private volatile F lambda;

  private CppCallback(F lambda) {
    this.lambda = lambda;
    Lambdas.pin(lambda);
  }

  /** Keeps a lambda callable until the result is closed. */
  public static <F> CppCallback<F> of(F lambda) {
    return new CppCallback<>(Objects.requireNonNull(lambda, "lambda"));
  }

  /**
   * Returns the lambda, to pass to C++.
   *
   * @throws IllegalStateException if this is closed
   */
  public F get() {
    F open = lambda;
    if (open == null) {
      throw new IllegalStateException("this CppCallback is closed");
    }
    return open;
  }

  /** Lets the lambda be collected. C++ must not call it again. */
  @Override
  public synchronized void close() {
    if (lambda != null) {
      Lambdas.unpin(lambda);
      lambda = null;
    }
  }
}
