package org.cxxtract.internal.callback;

import java.util.ArrayList;
import java.util.List;
import org.cxxtract.internal.life.Handle;
import org.cxxtract.internal.life.views.Tokens;

/** What has to be done when one callback returns. */
final class CallbackScope {
  private Handle token;
  private List<Runnable> copiesBack;

  /** Returns what its short-lived arguments borrow from. */
  Handle token() {
    if (token == null) {
      token = Tokens.begin();
    }
    return token;
  }

  void copyBack(Runnable copy) {
    if (copiesBack == null) {
      copiesBack = new ArrayList<>(2);
    }
    copiesBack.add(copy);
  }

  void end() {
    try {
      if (copiesBack != null) {
        copiesBack.forEach(Runnable::run);
      }
    } finally {
      if (token != null) {
        Tokens.end(token, "the callback that got it has returned; copy what must last longer");
      }
    }
  }
}
