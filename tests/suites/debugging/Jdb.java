package debugging;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.Reader;
import java.io.Writer;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** A session with {@code jdb}, which answers in its own time. */
final class Jdb implements AutoCloseable {
  private final Process process;
  private final Reader answers;
  private final Writer commands;

  Jdb(Plant plant, String scene) throws IOException {
    List<String> command =
        new ArrayList<>(
            List.of(
                Plant.jdkTool("jdb"),
                "-J-Duser.language=en",
                "-R--enable-native-access=ALL-UNNAMED",
                "-classpath",
                ".:" + plant.user.jarsIn("out"),
                "Main",
                scene));
    process =
        new ProcessBuilder(command)
            .directory(plant.user.path(".").toFile())
            .redirectErrorStream(true)
            .start();
    answers = process.inputReader(UTF_8);
    commands = process.outputWriter(UTF_8);
  }

  /** Returns what it prints up to a match of {@code until} and the prompt that follows. */
  String ask(String command, String until) throws IOException {
    commands.append(command).append('\n').flush();
    Pattern end = Pattern.compile("(?s)" + until + ".*(main\\[\\d+\\]|>) $");
    var text = new StringBuilder();
    while (!end.matcher(text).find()) {
      int next = answers.read();
      if (next < 0) {
        throw new AssertionError("jdb ended after '" + command + "':\n" + text);
      }
      text.append((char) next);
    }
    return text.toString();
  }

  @Override
  public void close() {
    process.descendants().forEach(ProcessHandle::destroyForcibly);
    process.destroyForcibly();
  }
}
