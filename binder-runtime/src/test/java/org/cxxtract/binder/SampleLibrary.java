package org.cxxtract.binder;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.cxxtract.Binder;

/** Compiles the stubs of {@link Sample}, unless the JVM that started this one has. */
final class SampleLibrary {
  private static final String PATH = "cxxtract.library.path";
  private static final Path ROOT = Path.of(System.getProperty("cxxtract.root", "."));
  private static final Path FOLDER = ROOT.resolve("build/runtime-sample").toAbsolutePath();

  private SampleLibrary() {}

  static <T> T bind(Class<T> scope) {
    if (System.getProperty(PATH) == null) {
      compile();
      System.setProperty(PATH, FOLDER.toString());
    }
    return Binder.bind(scope);
  }

  private static void compile() {
    String support = "stubgen/support";
    try {
      Files.createDirectories(FOLDER);
      run(
          List.of(
              "g++",
              "-std=c++20",
              "-O1",
              "-shared",
              "-fPIC",
              "-I.",
              "-iquote" + support,
              "binder-runtime/src/test/cpp/sample.cpp",
              support + "/cxxtract/failure.cpp",
              support + "/cxxtract/platform/linux/linux.cpp",
              support + "/cxxtract/runtime.cpp",
              "-o" + FOLDER.resolve("libsample_stubs.so")));
    } catch (IOException | InterruptedException failure) {
      throw new AssertionError(failure);
    }
  }

  /** Runs a class in a JVM of its own, and returns all that it prints. */
  static String runInNewJvm(Class<?> main, String option) throws IOException, InterruptedException {
    Binder.verify(Sample.CPP.getClass().getInterfaces()[0]);
    return run(
        List.of(
            Path.of(System.getProperty("java.home"), "bin", "java").toString(),
            "--enable-native-access=ALL-UNNAMED",
            "-D" + PATH + "=" + FOLDER,
            option,
            "-cp",
            System.getProperty("java.class.path"),
            main.getName()));
  }

  private static String run(List<String> command) throws IOException, InterruptedException {
    Process process =
        new ProcessBuilder(command).directory(ROOT.toFile()).redirectErrorStream(true).start();
    String output = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
    assertEquals(0, process.waitFor(), output);
    return output;
  }
}
