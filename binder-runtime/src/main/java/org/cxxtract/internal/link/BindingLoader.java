package org.cxxtract.internal.link;

import java.lang.classfile.ClassBuilder;
import java.lang.classfile.ClassFile;
import java.lang.constant.ClassDesc;
import java.lang.constant.ConstantDescs;
import java.lang.invoke.MethodHandles;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.cxxtract.internal.memory.Lock;
import org.cxxtract.internal.meta.MethodInfo;
import org.cxxtract.internal.process.OtherThreads;

/**
 * Defines the classes that implement one binding. Each native method's code is a class of its own,
 * which this loader makes when the JVM first resolves a call to it: that is what links it lazily.
 */
public final class BindingLoader extends ClassLoader {
  /** The package of implementations. */
  static final String PACKAGE = "org.cxxtract.bound.";

  private static final String MARKER = OtherThreads.MARKER;

  static {
    registerAsParallelCapable();
  }

  private final List<NativeMethod> targets = new ArrayList<>();
  private final Lock lock = new Lock();
  private final Lock defining = new Lock();
  private final Map<String, Object[]> constants = new ConcurrentHashMap<>();
  private MethodHandles.Lookup lookup;

  BindingLoader(ClassLoader parent) {
    super(parent);
    Module binder = getClass().getModule();
    if (binder.isNamed()) {
      for (String name : binder.getPackages()) {
        binder.addExports(name, getUnnamedModule());
      }
    }
  }

  /** Returns the name of the class that will hold a method's code. */
  String reserve(NativeMethod target) {
    try (var _ = lock.hold()) {
      targets.add(target);
      return target.member().owner.type.getName() + MARKER + (targets.size() - 1);
    }
  }

  /** Returns a name that no other class here has. */
  String uniqueName(String stem) {
    try (var _ = lock.hold()) {
      targets.add(null);
      return PACKAGE + stem + "$" + targets.size();
    }
  }

  @Override
  protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
    int marker = name.lastIndexOf(MARKER);
    if (marker < 0 || !Character.isDigit(name.charAt(name.length() - 1))) {
      return super.loadClass(name, resolve);
    }
    Class<?> loaded = findLoadedClass(name);
    if (loaded != null) {
      return loaded;
    }
    NativeMethod target = targetOf(name);
    MethodInfo.Call call = target.member().info().call();
    if (call != null && !call.isCritical() && (target.receiver() == null || !call.hasReceiver())) {
      OtherThreads.noteStaticCall(name);
    }
    // Linking can run initialisers that call the binding, so it holds no lock.
    BodyClass body = new BodyClass(name, target);
    byte[] bytes = body.build();
    synchronized (getClassLoadingLock(name)) {
      loaded = findLoadedClass(name);
      if (loaded == null) {
        constants.put(name, body.constants());
        loaded = define(name, bytes);
      }
      return loaded;
    }
  }

  NativeMethod targetOf(String body) {
    int number = Integer.parseInt(body.substring(body.lastIndexOf(MARKER) + MARKER.length()));
    try (var _ = lock.hold()) {
      return targets.get(number);
    }
  }

  Class<?> define(String name, byte[] bytes) {
    return defineClass(name, bytes, 0, bytes.length);
  }

  /** Gives a method's class its constants. Its initialiser calls this. */
  public static Object[] constantsOf(Class<?> body) {
    return ((BindingLoader) body.getClassLoader()).constants.remove(body.getName());
  }

  /** Takes the right to define hidden classes, from the initialiser of a class made for that. */
  public static void accept(MethodHandles.Lookup lookup) {
    ((BindingLoader) lookup.lookupClass().getClassLoader()).lookup = lookup;
  }

  /** Defines a class whose frames stack traces leave out. */
  MethodHandles.Lookup defineHidden(byte[] bytes) throws ReflectiveOperationException {
    try (var _ = defining.hold()) {
      if (lookup == null) {
        String name = PACKAGE + "Host$";
        define(name, ClassFile.of().build(ClassDesc.of(name), BindingLoader::writeHost));
        Class.forName(name, true, this);
      }
      return lookup.defineHiddenClass(bytes, false);
    }
  }

  private static void writeHost(ClassBuilder host) {
    host.withMethodBody(
        ConstantDescs.CLASS_INIT_NAME,
        ConstantDescs.MTD_void,
        ClassFile.ACC_STATIC,
        builder -> {
          Code code = new Code(builder);
          code.call(MethodHandles.class, "lookup", MethodHandles.Lookup.class);
          code.call(BindingLoader.class, "accept", void.class, MethodHandles.Lookup.class);
          builder.return_();
        });
  }
}
