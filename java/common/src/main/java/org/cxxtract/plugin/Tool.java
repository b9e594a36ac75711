package org.cxxtract.plugin;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.File;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** The cxxtract command. */
public record Tool(Path executable, Path projectFolder, String javaHome) {
  private static final String WARNING = "cxxtract: warning: ";

  /**
   * Finds the command.
   *
   * @param setting a name to look for on {@code searchPath}, or a path from the project's folder
   */
  public static Path find(String setting, String searchPath, Path projectFolder) {
    List<Path> candidates = new ArrayList<>();
    if (setting.contains("/")) {
      candidates.add(projectFolder.resolve(setting));
    } else {
      for (String folder : searchPath.split(File.pathSeparator, -1)) {
        candidates.add(projectFolder.resolve(folder).resolve(setting));
      }
    }
    return candidates.stream()
        .filter(file -> Files.isRegularFile(file) && Files.isExecutable(file))
        .findFirst()
        .orElseThrow(
            () ->
                new ToolException(
                    "Cannot find the program '%s'. Correct cxxtract.executable, or remove it so that the build fetches the tool."
                        .formatted(setting)));
  }

  /** The plugin supplies the runtime of its own version, which must read what the tool writes. */
  public void checkVersion(String expected) throws IOException {
    List<String> lines = new ArrayList<>();
    try {
      run(List.of("--version"), lines::add, lines::add);
    } catch (ToolException | IOException failure) {
      throw new ToolException(
          "%s does not start. The tool from the repository needs Linux with glibc 2.36 or newer.\n%s\n%s"
              .formatted(executable, String.join("\n", lines), failure.getMessage()));
    }
    if (!lines.equals(List.of("cxxtract " + expected))) {
      throw new ToolException(
          "%s is %s, but the plugin is version %s. Use the same version of both."
              .formatted(executable, String.join(" ", lines), expected));
    }
  }

  /** Passes on each line as it comes. On failure, throws the tool's message. */
  public void run(List<String> arguments, Consumer<String> progress, Consumer<String> warnings)
      throws IOException {
    List<String> command = new ArrayList<>(List.of(executable.toString()));
    command.addAll(arguments);
    var builder = new ProcessBuilder(command).directory(projectFolder.toFile());
    builder.environment().put("JAVA_HOME", javaHome);
    Process process = builder.redirectErrorStream(true).start();
    try (BufferedReader output = process.inputReader(UTF_8)) {
      String error = relay(output, progress, warnings);
      int status = process.waitFor();
      if (status != 0) {
        throw new ToolException(error.isEmpty() ? "cxxtract ended with status " + status : error);
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException("cxxtract was interrupted");
    } finally {
      process.destroy();
    }
  }

  /** Returns the error, with Clang's lines at a line's start, where an IDE makes links of them. */
  private static String relay(
      BufferedReader output, Consumer<String> progress, Consumer<String> warnings)
      throws IOException {
    var error = new StringBuilder();
    for (String line = output.readLine(); line != null; line = output.readLine()) {
      if (!error.isEmpty() || line.startsWith("cxxtract: error: ")) {
        error.append(line).append('\n');
      } else if (line.startsWith(WARNING)) {
        warnings.accept(line.substring(WARNING.length()));
      } else if (!line.startsWith("Run with: ")) {
        progress.accept(line);
      }
    }
    return error.toString().strip();
  }
}
