package layers;

import static org.junit.jupiter.api.Assertions.assertEquals;

import harness.Project;
import harness.Result;
import harness.Workspace;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The check of directions in {@code ./dev lint}, on a small project. */
class LayersTest {
  private static final String TABLE =
      """
      # A comment
      base uses:
      tool uses: base
      tool has:  tool.h low low/top high .
      org/cxxtract has:  internal internal/low internal/high
      org/cxxtract open: .
      org/cxxtract wide: internal/high
      """;

  private Workspace project;

  @BeforeEach
  void writeASoundProject(@TempDir Path folder) {
    project =
        new Workspace(folder)
            .write("table", TABLE)
            .write("base/base.h", "#include <vector>")
            .write("tool/low/low.h", "#include \"base/base.h\"\n#include \"tool/tool.h\"")
            .write("tool/high/deep/high.h", "#include \"tool/low/top/top.h\"")
            .write("tool/main.cpp", "#include \"tool/high/deep/high.h\"")
            .write("org/cxxtract/Api.java", "import org.cxxtract.internal.high.High;")
            .write("org/cxxtract/internal/low/Low.java", "import org.cxxtract.Api;")
            .write("org/cxxtract/internal/high/High.java", "import org.cxxtract.internal.low.Low;");
  }

  private Result check() {
    return project.run(Project.ROOT.resolve("scripts/check-layers").toString(), "table");
  }

  private void assertFault(String file, String text, String fault) {
    project.write(file, text);
    assertEquals(List.of(fault), check().assertFailure().out().lines().toList());
    project.run("rm", file).assertSuccess();
  }

  @Test
  void aSoundProjectPasses() {
    check().assertPrints();
  }

  @Test
  void aStageUsesOnlyThoseListed() {
    assertFault("base/a.h", "\n#include <tool/tool.h>", "base/a.h:2: base may not use tool");
    assertFault(
        "base/a.h",
        "#include \"../tool/tool.h\"",
        "base/a.h:1: write ../tool/tool.h from the project's root");
  }

  @Test
  void aPartUsesNothingAboveIt() {
    String fault = "tool/low/a.cpp:1: low may not use %s, which is above it";
    assertFault("tool/low/a.cpp", "#include \"tool/high/deep/high.h\"", fault.formatted("high"));
    assertFault("tool/low/a.cpp", "#include \"tool/low/top/top.h\"", fault.formatted("low/top"));
    assertFault("tool/low/a.cpp", "#include \"tool/driver.h\"", fault.formatted("."));
  }

  @Test
  void javaIsCheckedHoweverItNamesAClass() {
    String file = "org/cxxtract/internal/low/A.java";
    for (String use :
        List.of(
            "import org.cxxtract.internal.high.High;",
            "import static org.cxxtract.internal.high.High.run;",
            "import org.cxxtract.internal.high.*;",
            "var x = org.cxxtract.internal.high.High.run();",
            "var x = \"Lorg/cxxtract/internal/high/High;\";")) {
      assertFault(
          file, use, file + ":1: internal/low may not use internal/high, which is above it");
    }
  }

  @Test
  void eachFolderHasAPlace() {
    assertFault("tool/stray/a.h", "", "tool/stray: the table gives it no place");
  }

  @Test
  void aFolderHasFewFiles() {
    for (int i = 0; i < 21; i++) {
      project.write("tool/low/f" + i + ".h", "").write("tool/low/f" + i + ".cpp", "");
      project.write("org/cxxtract/internal/high/A" + i + ".java", "");
      project.write("org/cxxtract/internal/high/B" + i + ".java", "");
    }
    assertFault("tool/low/more.h", "", "tool/low: 23 files are too many to take in; split it");
  }
}
