package manual;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A fenced block that has a mark after its language. */
record Snippet(int line, String mark, String text) {
  private static final Pattern FENCED =
      Pattern.compile("^( *)```\\S* *([^\\n]*)\\n(.*?)^ *```$", Pattern.MULTILINE | Pattern.DOTALL);

  static List<Snippet> in(String page) {
    List<Snippet> snippets = new ArrayList<>();
    for (Matcher block = FENCED.matcher(page); block.find(); ) {
      if (!block.group(2).isEmpty()) {
        int line = (int) page.substring(0, block.start()).lines().count() + 1;
        snippets.add(
            new Snippet(line, block.group(2), block.group(3).indent(-block.group(1).length())));
      }
    }
    return snippets;
  }

  /** Whether this block of output describes what was printed. */
  boolean describes(String printed) {
    var pattern = new StringBuilder();
    for (String wanted : text.lines().map(String::strip).toList()) {
      pattern.append(
          wanted.equals("...")
              ? "(?:.*\n)*"
              : Pattern.quote(wanted).replace("...", "\\E.*\\Q") + "\n");
    }
    var actual = new StringBuilder();
    printed.lines().forEach(each -> actual.append(each.strip()).append('\n'));
    return Pattern.matches(pattern.toString(), actual);
  }
}
