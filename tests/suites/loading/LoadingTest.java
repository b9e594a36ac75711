package loading;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import harness.Project;
import harness.Result;
import harness.Workspace;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * The binding `plain` needs libanswer, and `bundled` ships it, with the libhalf that it needs in
 * turn. Neither library has a SONAME, and both have left the place where they were bound.
 */
class LoadingTest {
  private static final String RUNTIME = Project.RUNTIME_JAR.toString();
  private static final String BUNDLED = "bundled/answer.jar";
  private static final String PLAIN = "plain/answer.jar";
  private static final String MAIN = "app.Main";

  @TempDir static Path folder;
  private static Workspace user;

  @BeforeAll
  static void bind() throws IOException {
    user = new Workspace(folder);
    user.write(
            "answer.hpp",
            """
            int answer();
            inline int& counter() { static int n; return n; }
            struct Held { ~Held() {} };
            """)
        .write("lib/half.cpp", "int half() { return 21; }")
        .write("lib/answer.cpp", "int half(); int answer() { return 2 * half(); }")
        .write("older/answer.cpp", "int other;");
    shared("lib/half");
    shared("lib/answer", "-Llib", "-lhalf", "-Wl,-rpath,$ORIGIN");
    shared("older/answer");
    user.cxxtract("answer.hpp", "-Llib", "-lanswer", "-o", "bundled", "--bundle").assertSuccess();
    user.cxxtract("answer.hpp", "-Llib", "-lanswer", "-o", "plain", "-t", "other.answer")
        .assertSuccess();
    Files.move(user.path("lib"), user.path("moved"));
    compileMain("answer", BUNDLED, "classes");
    compileMain("other.answer", PLAIN, "plain-classes");
  }

  private static void shared(String stem, String... flags) {
    String library = stem.replace("/", "/lib") + ".so";
    var command = new ArrayList<>(List.of("g++", "-shared", "-fPIC", stem + ".cpp", "-o", library));
    command.addAll(List.of(flags));
    user.run(command).assertSuccess();
  }

  private static void compileMain(String binding, String jar, String classes) {
    user.compile(
        "app/Main.java",
        "package app; public class Main { public static void main(String[] a) { IO.println(%s.Globals.answer()); } }"
            .formatted(binding),
        "-cp",
        user.path(jar) + ":" + RUNTIME,
        "-d",
        user.path(classes).toString());
  }

  private static List<String> bundledProgram(String... flags) {
    return Stream.concat(
            Stream.of(flags), Stream.of("-cp", "classes:" + BUNDLED + ":" + RUNTIME, MAIN))
        .toList();
  }

  private static Result runPlain(String libraries, String... flags) {
    List<String> program = List.of("-cp", "plain-classes:" + PLAIN + ":" + RUNTIME, MAIN);
    return new Workspace(folder)
        .setenv("LD_LIBRARY_PATH", libraries)
        .java(Stream.concat(Stream.of(flags), program.stream()).toList());
  }

  private static Map<String, byte[]> withMain(
      Map<String, byte[]> entries, String prefix, String manifest) throws IOException {
    Map<String, byte[]> all = new LinkedHashMap<>();
    all.put("META-INF/MANIFEST.MF", ("Manifest-Version: 1.0\n" + manifest).getBytes(UTF_8));
    all.putAll(entries);
    all.put(prefix + "app/Main.class", Files.readAllBytes(user.path("classes/app/Main.class")));
    return all;
  }

  private static Object answerIn(ClassLoader loader) throws ReflectiveOperationException {
    return loader.loadClass("answer.Globals").getMethod("answer").invoke(null);
  }

  private static URLClassLoader newLoader(String... jars) throws IOException {
    List<URL> urls = new ArrayList<>();
    for (String jar : jars) {
      urls.add(user.path(jar).toUri().toURL());
    }
    return new URLClassLoader(urls.toArray(URL[]::new), ClassLoader.getPlatformClassLoader());
  }

  @Test
  void anInstalledLibraryIsFound() {
    runPlain("moved").assertPrints("42");
  }

  @Test
  void aBundleHoldsTheLinkedLibrariesButNotTheSystems() throws IOException {
    assertEquals(
        List.of("libanswer.so", "libanswer_stubs.so", "libhalf.so"),
        Jars.merge(user.path(BUNDLED)).keySet().stream()
            .filter(entry -> entry.matches("META-INF/cxxtract/answer/linux-\\w+/.*\\.so.*"))
            .map(entry -> entry.substring(entry.lastIndexOf('/') + 1))
            .toList());
  }

  @Test
  void loadsFromTheModulePath() {
    user.compile(
        "module-info.java",
        "module app { requires answer; }",
        "-p",
        user.path("bundled").toString(),
        "-d",
        user.path("module").toString());
    user.java(
            List.of(
                "--enable-native-access=org.cxxtract",
                "--illegal-native-access=deny",
                "--patch-module=app=classes",
                "-p",
                "module:bundled",
                "-m",
                "app/" + MAIN))
        .assertPrints("42");
  }

  @Test
  void loadsFromAShadedJar() throws IOException {
    var entries = Jars.merge(user.path(BUNDLED), Project.RUNTIME_JAR);
    user.write("shaded app.jar", Jars.pack(withMain(entries, "", "Main-Class: app.Main\n")));
    user.java(List.of("-jar", "shaded app.jar")).assertPrints("42");
  }

  @Test
  void loadsFromAFolderWhoseNameAUrlEscapes() throws IOException {
    String jar = "a b%20c+#/answer.jar";
    Files.createDirectories(user.path(jar).getParent());
    Files.copy(user.path(BUNDLED), user.path(jar));
    user.java(List.of("-cp", "classes:" + jar + ":" + RUNTIME, MAIN)).assertPrints("42");
  }

  @Test
  void loadsWithAnAotCache() throws IOException {
    user.write("main.jar", Jars.pack(withMain(Map.of(), "", "")));
    String jars = "main.jar:" + BUNDLED + ":" + RUNTIME;
    user.java(List.of("-XX:AOTCacheOutput=main.aot", "-cp", jars, MAIN)).assertSuccess();
    user.java(List.of("-XX:AOTCache=main.aot", "-XX:AOTMode=on", "-cp", jars, MAIN))
        .assertPrints("42");
  }

  @Test
  void loadsFromASpringBootJar() throws IOException {
    var entries = Jars.merge(Path.of(System.getenv("SPRING_BOOT_LOADER")));
    entries.put("BOOT-INF/classes/", new byte[0]);
    entries.put("BOOT-INF/lib/answer.jar", Files.readAllBytes(user.path(BUNDLED)));
    entries.put("BOOT-INF/lib/runtime.jar", Files.readAllBytes(Project.RUNTIME_JAR));
    String manifest =
        "Main-Class: org.springframework.boot.loader.launch.JarLauncher\nStart-Class: app.Main\n";
    user.write("boot.jar", Jars.pack(withMain(entries, "BOOT-INF/classes/", manifest)));
    user.java(List.of("-jar", "boot.jar")).assertPrints("42");
  }

  @Test
  void loadsUnderTwoClassLoadersFromMemoryAlone() throws Exception {
    try (var first = newLoader(BUNDLED, RUNTIME);
        var second = newLoader(BUNDLED, RUNTIME)) {
      assertEquals(42, answerIn(first));
      assertEquals(42, answerIn(second));
    }
    List<String> mappings =
        Files.readAllLines(Path.of("/proc/self/maps")).stream()
            .filter(line -> line.contains("libanswer"))
            .toList();
    assertFalse(mappings.isEmpty());
    assertTrue(mappings.stream().allMatch(line -> line.contains("/memfd:")), mappings::toString);
  }

  @Test
  void loadsBesideAnotherBindingOfTheSameName() throws Exception {
    try (var loader = newLoader(PLAIN, BUNDLED, RUNTIME)) {
      assertEquals(42, answerIn(loader));
      assertEquals(42, loader.loadClass("other.answer.Globals").getMethod("answer").invoke(null));
    }
  }

  @Test
  void manyJvmsAtOnceLeaveNothingOnDisk() throws IOException, InterruptedException {
    Files.createDirectory(user.path("tmp"));
    List<Result> results = new CopyOnWriteArrayList<>();
    List<Thread> threads = new ArrayList<>();
    for (int i = 0; i < 6; i++) {
      threads.add(
          Thread.ofPlatform()
              .start(() -> results.add(user.java(bundledProgram("-Djava.io.tmpdir=tmp")))));
    }
    for (Thread thread : threads) {
      thread.join();
    }
    assertEquals(6, results.size());
    results.forEach(result -> result.assertPrints("42"));
    user.run("ls", "-A", "tmp").assertPrints();
  }

  @Test
  void needsNoTemporaryFolder() {
    // Nothing can be written or executed there, even by root.
    user.java(bundledProgram("-Djava.io.tmpdir=/proc")).assertPrints("42");
  }

  @Test
  void loadsAnInstalledStubLibraryOnRequest() {
    runPlain("moved", "-Dcxxtract.library.path=absent:plain", "-Xlog:os=info")
        .assertSuccess()
        .assertSays("plain/libanswer_stubs.so");
  }

  @Test
  void exportsOnlyStubsAndSharedData() {
    List<String> cppSymbols =
        user.run("nm", "-D", "--defined-only", "-j", "plain/libanswer_stubs.so")
            .assertSuccess()
            .out()
            .lines()
            .filter(symbol -> symbol.startsWith("_Z") && !symbol.startsWith("_ZT"))
            .toList();
    assertEquals(List.of("_ZZ7countervE1n"), cppSymbols);
  }

  @Test
  void aMissingDependencyIsNamed() {
    runPlain("absent").assertFailure("libanswer.so is not installed", "--bundle");
  }

  @Test
  void aLibraryThatLacksASymbolIsNamed() {
    runPlain("older:moved").assertFailure("_Z6answerv", "Install that version");
  }

  @Test
  void aStubLibraryOfAnotherRunIsNamed() {
    runPlain("moved", "-Dcxxtract.library.path=bundled")
        .assertFailure("bundled/libanswer_stubs.so comes from another run");
  }

  @Test
  void aWrongPlatformIsNamed() throws IOException {
    Map<String, byte[]> foreign = new LinkedHashMap<>();
    Jars.merge(user.path(BUNDLED))
        .forEach((name, bytes) -> foreign.put(name.replace("/linux-", "/plan9-"), bytes));
    user.write("foreign.jar", Jars.pack(foreign));
    user.java(List.of("-cp", "classes:foreign.jar:" + RUNTIME, MAIN))
        .assertFailure(
            "no native code for this platform, linux-", "Run cxxtract on such a machine");
    user.java(List.of("-cp", "classes:foreign.jar:" + BUNDLED + ":" + RUNTIME, MAIN))
        .assertPrints("42");
  }

  @Test
  void anOldJavaIsToldWhichVersionTheBindingNeeds() {
    user.run(
            "bash",
            "-c",
            "set -- /usr/lib/jvm/java-17-openjdk-*/bin/java; \"$1\" -cp \"$0\" org.cxxtract.Binder",
            BUNDLED + ":" + RUNTIME)
        .assertFailure("a more recent version of the Java Runtime", "class file version 69.0");
  }

  @Test
  void newerMetadataIsNamed() {
    user.compile(
        "Future.java",
        """
        import org.cxxtract.metadata.*;
        @Library(value = "libc.so.6", format = 99)
        @NativeScope(library = Future.class)
        public interface Future {
          @Call(value = "abs", direct = true) int abs(int value);
          static void main(String[] arguments) { org.cxxtract.Binder.bind(Future.class).abs(1); }
        }
        """,
        "-cp",
        RUNTIME);
    user.java(List.of("-cp", ".:" + RUNTIME, "Future")).assertFailure("99", "cxxtract-runtime");
  }
}
