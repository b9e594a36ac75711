package speed;

import java.util.ArrayList;
import java.util.List;

/** A column of the table. Paths are relative to the folder that the Makefile fills. */
enum Contender {
  CXXTRACT("cxxtract", Cxxtract.class),
  SWIG("SWIG", Swig.class),
  JAVACPP("JavaCPP", JavaCpp.class),
  FFM("FFM by hand", Ffm.class),
  TUNED_SWIG("SWIG, tuned", Swig.class),
  TUNED_JAVACPP("JavaCPP, tuned", JavaCpp.class);

  final String title;
  final Class<? extends Inputs> benchmarks;

  Contender(String title, Class<? extends Inputs> benchmarks) {
    this.title = title;
    this.benchmarks = benchmarks;
  }

  boolean isTuned() {
    return this == TUNED_SWIG || this == TUNED_JAVACPP;
  }

  /** Returns the binding of subject.hpp, with its runtime. */
  String classPath() {
    return switch (this) {
      case CXXTRACT -> "subject/subject.jar:subject/cxxtract-runtime.jar";
      case SWIG -> "swig.jar";
      case TUNED_SWIG -> "swig-tuned.jar";
      case JAVACPP, TUNED_JAVACPP -> "javacpp-binding.jar:" + System.getProperty("speed.javacpp");
      case FFM -> "classes";
    };
  }

  List<String> jvmFlags() {
    var flags =
        new ArrayList<>(
            List.of(
                "--enable-native-access=ALL-UNNAMED",
                "--sun-misc-unsafe-memory-access=allow",
                "-Djava.library.path=lib",
                "-Dorg.bytedeco.javacpp.cachedir=javacpp-cache"));
    if (this == TUNED_JAVACPP) {
      flags.add("-Dorg.bytedeco.javacpp.maxPhysicalBytes=0");
      flags.add("-Dorg.bytedeco.javacpp.nopointergc=true");
    }
    return flags;
  }
}
