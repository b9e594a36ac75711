package command;

import harness.Workspace;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

/** Gives each test a folder of its own, with a space and an accent in its name. */
@Execution(ExecutionMode.CONCURRENT)
abstract class CommandCase {
  static final String TWO = "inline int two() { return 2; }\n";

  Workspace user;

  @BeforeEach
  void createWorkspace(@TempDir Path folder) {
    user = new Workspace(folder.resolve("my café")).write("a.hpp", TWO);
  }
}
