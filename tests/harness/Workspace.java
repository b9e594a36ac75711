package harness;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.spi.ToolProvider;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A folder in which a test does what a user would. */
public final class Workspace {
  private static final int MINUTES_ALLOWED = 14;

  private final Path folder;
  private final Target target;
  private final Map<String, String> environment = new HashMap<>();

  /** Takes a {@code @TempDir}. */
  public Workspace(Path folder) {
    this(folder, Target.TESTED);
  }

  /** Binds for a target, and runs its Java. A suite's {@code setup.sh} calls need_target first. */
  public Workspace(Path folder, Target target) {
    this.folder = folder;
    this.target = target;
    // Java converts file names with the locale's encoding.
    environment.put("LC_ALL", "C.UTF-8");
  }

  public Path path(String file) {
    return folder.resolve(file);
  }

  @CanIgnoreReturnValue
  public Workspace write(String file, String text) {
    return write(file, text.getBytes(UTF_8));
  }

  @CanIgnoreReturnValue
  public Workspace write(String file, byte[] bytes) {
    try {
      Files.createDirectories(path(file).getParent());
      Files.write(path(file), bytes);
      return this;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public String read(String file) {
    try {
      return Files.readString(path(file));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Sets a variable for the programs that start from now on. */
  @CanIgnoreReturnValue
  public Workspace setenv(String name, String value) {
    environment.put(name, value);
    return this;
  }

  public Result cxxtract(String... arguments) {
    List<String> command = new ArrayList<>(List.of(Project.TOOL.toString()));
    if (target.isEmulated()) {
      command.add("--target=" + target);
    }
    return run(concat(command, List.of(arguments)));
  }

  /** Runs the target's {@code g++}. */
  public Result gxx(String... arguments) {
    return run(concat(List.of(target.gxx()), List.of(arguments)));
  }

  public Result gcc(String... arguments) {
    return run(concat(List.of(target.gcc()), List.of(arguments)));
  }

  /** Runs a program of this folder that {@link #gxx} made. It is named without {@code .exe}. */
  public Result runNative(String program) {
    return run(target.command(path(program)));
  }

  /** That of the folder {@code out}. */
  public Report report() {
    return new Report(path("out"));
  }

  /** Compiles a program as {@code Main.java} against the JARs in {@code out}, and runs it. */
  public Result runMain(String source, String... jvmFlags) {
    String jars = jarsIn("out");
    compile("Main.java", source, "-cp", jars, "-d", path("classes").toString());
    return java(
        concat(List.of(jvmFlags), List.of("-cp", target.classPath("classes:" + jars), "Main")));
  }

  /** Runs a class of the tests in a new JVM, where the fixtures are on the class path too. */
  public Result runClass(Class<?> main, List<String> jvmFlags, String... arguments) {
    List<String> program =
        List.of(
            "-Dcxxtract.root=" + Project.ROOT,
            "-cp",
            target.classPath(System.getProperty("java.class.path")),
            main.getName());
    return java(concat(concat(jvmFlags, program), List.of(arguments)));
  }

  /** Runs the target's {@code java} with native access. */
  public Result java(List<String> arguments) {
    List<String> launcher = concat(target.java(), List.of("--enable-native-access=ALL-UNNAMED"));
    return run(concat(launcher, arguments));
  }

  /** Writes a source and compiles it, in this JVM, where javac is already warm. */
  public void compile(String file, String source, String... javacArguments) {
    write(file, source);
    var messages = new StringWriter();
    var writer = new PrintWriter(messages);
    String[] arguments =
        concat(List.of(javacArguments), List.of(path(file).toString())).toArray(String[]::new);
    int status = ToolProvider.findFirst("javac").orElseThrow().run(writer, writer, arguments);
    assertEquals(0, status, messages::toString);
  }

  /** A class path. */
  public String jarsIn(String subfolder) {
    try (Stream<Path> files = Files.list(path(subfolder))) {
      return files
          .map(Path::toString)
          .filter(file -> file.endsWith(".jar"))
          .sorted()
          .collect(Collectors.joining(":"));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public Result run(String... command) {
    return run(List.of(command));
  }

  public Result run(List<String> command) {
    Process process = start(command);
    try {
      CompletableFuture<String> out = drain(process.getInputStream());
      CompletableFuture<String> err = drain(process.getErrorStream());
      if (!process.waitFor(MINUTES_ALLOWED, TimeUnit.MINUTES)) {
        throw new AssertionError("Never ended: " + command);
      }
      return new Result(command, process.exitValue(), out.join(), err.join());
    } catch (InterruptedException e) {
      throw new AssertionError("Interrupted: " + command, e);
    } finally {
      process.destroyForcibly();
    }
  }

  public Process start(List<String> command) {
    var builder = new ProcessBuilder(command).directory(folder.toFile());
    builder.environment().putAll(environment);
    try {
      return builder.redirectInput(ProcessBuilder.Redirect.DISCARD.file()).start();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static CompletableFuture<String> drain(InputStream stream) {
    return CompletableFuture.supplyAsync(
        () -> {
          try (stream) {
            // Under Wine, readAllBytes fails on a pipe, whose position it asks for.
            var bytes = new ByteArrayOutputStream();
            byte[] buffer = new byte[8192];
            for (int count = stream.read(buffer); count >= 0; count = stream.read(buffer)) {
              bytes.write(buffer, 0, count);
            }
            return bytes.toString(UTF_8);
          } catch (IOException e) {
            throw new UncheckedIOException(e);
          }
        },
        Thread.ofPlatform().daemon()::start);
  }

  private static List<String> concat(List<String> first, List<String> second) {
    List<String> all = new ArrayList<>(first);
    all.addAll(second);
    return all;
  }
}
