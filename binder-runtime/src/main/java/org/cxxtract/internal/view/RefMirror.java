package org.cxxtract.internal.view;

import org.cxxtract.internal.life.spi.Mirror;

/**
 * Keeps a {@code Ref} in step with its native copy, which C++ may write in a call on any object.
 * Only the thread that passed it does so: another could meet C++ in the middle of a write.
 */
public record RefMirror(Mirror mirror, long thread) {
  static final RefMirror NONE = new RefMirror(null, -1);

  public RefMirror(Mirror mirror) {
    this(mirror, Thread.currentThread().threadId());
  }

  void catchUp() {
    if (mirror != null && Thread.currentThread().threadId() == thread) {
      mirror.synchronize();
    }
  }
}
