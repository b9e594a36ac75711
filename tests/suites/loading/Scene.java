package loading;

import harness.Project;
import harness.Result;
import harness.Workspace;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** A copy of one of this suite's folders of native sources, and a program that uses them. */
final class Scene {
  final Workspace user;
  private final Path folder;
  private String classPath;

  Scene(String sources, Path folder) {
    this.folder = folder;
    user = new Workspace(folder);
    user.run("cp", "-rT", Project.ROOT.resolve("tests/suites/loading/" + sources).toString(), ".")
        .assertSuccess();
  }

  /** Links a shared library. The words are those for GCC. */
  void library(String words) {
    user.gcc(("-O1 -fPIC -shared -fno-builtin -L. " + words).split(" ", -1)).assertSuccess();
  }

  void bind(String words) {
    user.cxxtract(words.split(" ", -1)).assertSuccess();
  }

  /** Compiles the folder's {@code main.txt}. */
  void compile(String... jars) {
    classPath = Project.RUNTIME_JAR.toString();
    for (String jar : jars) {
      classPath += ":" + user.path(jar);
    }
    user.compile("Main.java", user.read("main.txt"), "-cp", classPath, "-d", folder.toString());
  }

  /** Runs it. A word may be an argument, a flag of the JVM's, or {@code VARIABLE=value}. */
  Result run(String... words) {
    var workspace = new Workspace(folder);
    var command = new ArrayList<>(List.of("-XX:-CreateCoredumpOnCrash", "-cp", ".:" + classPath));
    List<String> arguments = new ArrayList<>();
    for (String word : words) {
      if (word.startsWith("-")) {
        command.add(word);
      } else if (word.contains("=")) {
        workspace.setenv(word.split("=", 2)[0], word.split("=", 2)[1]);
      } else {
        arguments.add(word);
      }
    }
    command.add("Main");
    command.addAll(arguments);
    return workspace.java(command);
  }
}
