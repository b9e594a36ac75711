package manual;

import static org.junit.jupiter.api.Assertions.assertEquals;

import harness.Project;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

/** Every link of the manual leads to a file, and to a heading in it if it names one. */
class LinksTest {
  private static final Pattern CODE = Pattern.compile("(?s)```.*?```|`[^`\n]*`");
  private static final Pattern LINK = Pattern.compile("]\\((?!https?:)([^)#]*)(?:#([^)]*))?\\)");

  @Test
  void linksLeadSomewhere() throws IOException {
    var broken = new ArrayList<String>();
    for (Path page : ManualTest.allPages()) {
      var link = LINK.matcher(CODE.matcher(Files.readString(page)).replaceAll(""));
      while (link.find()) {
        Path file = link.group(1).isEmpty() ? page : page.resolveSibling(link.group(1));
        if (!Files.exists(file) || (link.group(2) != null && !hasHeading(file, link.group(2)))) {
          broken.add(Project.ROOT.relativize(page) + " " + link.group());
        }
      }
    }
    assertEquals(List.of(), broken);
  }

  private static boolean hasHeading(Path page, String anchor) throws IOException {
    return Files.readAllLines(page).stream()
        .filter(line -> line.matches("#+ .*"))
        .map(line -> line.replaceFirst("#+ ", "").toLowerCase(Locale.ROOT))
        .anyMatch(title -> title.replaceAll("[^\\w -]", "").replace(' ', '-').equals(anchor));
  }
}
