package org.cxxtract.internal.process;

import java.io.IOException;
import java.io.InputStream;
import java.lang.classfile.ClassFile;
import java.lang.classfile.constantpool.ClassEntry;
import java.lang.classfile.constantpool.PoolEntry;
import java.security.Security;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Where this copy of the runtime stands among others that the process has, or will have. */
public final class Deployment {
  /** Whether its class loader lasts as long as the JVM, so that nothing can leak by holding it. */
  public static final boolean IS_PERMANENT = isPermanent(Deployment.class.getClassLoader());

  private Deployment() {}

  private static boolean isPermanent(ClassLoader own) {
    ClassLoader permanent = ClassLoader.getSystemClassLoader();
    while (permanent != own && permanent != null) {
      permanent = permanent.getParent();
    }
    return permanent == own;
  }

  /**
   * Loads the binder's classes that some others lead to, in the background. Garbage is destroyed,
   * and exit may come, after a container has closed the class loader.
   */
  public static void loadAhead(Class<?>... roots) {
    Thread loader = new Thread(null, () -> loadAll(roots), "cxxtract loader", 0, false);
    loader.setDaemon(true);
    loader.start();
  }

  private static void loadAll(Class<?>[] roots) {
    Deque<Class<?>> work = new ArrayDeque<>(List.of(roots));
    Set<String> seen = new HashSet<>();
    for (Class<?> type = work.poll(); type != null; type = work.poll()) {
      String resource = "/" + type.getName().replace('.', '/') + ".class";
      try (InputStream file = type.getResourceAsStream(resource)) {
        if (file == null) {
          return;
        }
        for (PoolEntry entry : ClassFile.of().parse(file.readAllBytes()).constantPool()) {
          String name = entry instanceof ClassEntry named ? named.asInternalName() : "";
          if (name.startsWith("org/cxxtract/internal/") && seen.add(name)) {
            work.add(Class.forName(name.replace('/', '.'), false, type.getClassLoader()));
          }
        }
      } catch (IOException | ClassNotFoundException | IllegalStateException | LinkageError closed) {
        // It is too late. Whoever needs a class that is missing will say so.
        return;
      }
    }
  }

  /**
   * Leaves an address for later copies. It goes among the security properties, as build tools pass
   * the system properties on to other processes.
   */
  public static void bequeath(String name, long address) {
    if (!IS_PERMANENT) {
      Security.setProperty(name, Long.toString(address));
    }
  }

  /** Returns what an earlier copy has left under a name, or 0. */
  public static long inherit(String name) {
    String address = IS_PERMANENT ? null : Security.getProperty(name);
    return address == null ? 0 : Long.parseLong(address);
  }
}
