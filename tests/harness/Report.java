package harness;

import static org.junit.jupiter.api.Assertions.assertEquals;

import com.google.gson.Gson;
import com.google.gson.JsonParser;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** A report.json. */
public final class Report {
  /** What the entry lacks is null. */
  public record Entry(
      String cpp,
      String name,
      String kind,
      String file,
      int line,
      String status,
      Boolean usable,
      String java,
      List<String> also,
      String via,
      String symbol,
      List<String> lifetimes,
      List<Claim> contracts,
      String reason,
      String detail,
      boolean templated,
      boolean implicit) {
    public boolean isBound() {
      return status.equals("bound");
    }

    /** Each of its contracts as three words. */
    public List<String> claims() {
      return contracts.stream().map(it -> it.subject + " " + it.claim + " " + it.evidence).toList();
    }
  }

  public record Claim(String subject, String claim, String evidence) {}

  private final List<Entry> entries;
  private final List<Entry> neighbours;

  public Report(Path outputFolder) {
    try {
      var json = JsonParser.parseString(Files.readString(outputFolder.resolve("report.json")));
      entries =
          List.of(new Gson().fromJson(json.getAsJsonObject().get("api_points"), Entry[].class));
      neighbours =
          List.of(new Gson().fromJson(json.getAsJsonObject().get("neighbours"), Entry[].class));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public static Report ofFixture(String fixture) {
    return new Report(Project.outputOf(fixture));
  }

  public List<Entry> entries() {
    return entries;
  }

  public List<Entry> skipped() {
    return entries.stream().filter(entry -> !entry.isBound()).toList();
  }

  /** The overloads of a qualified name. */
  public List<Entry> all(String name) {
    return entries.stream().filter(entry -> entry.name.equals(name)).toList();
  }

  /** The first entry of that name among those of other libraries' classes. */
  public Entry neighbour(String name) {
    return neighbours.stream().filter(entry -> entry.name.equals(name)).findFirst().orElseThrow();
  }

  /** Asserts that exactly one entry has the qualified name. */
  public Entry get(String name) {
    List<Entry> matches = all(name);
    assertEquals(1, matches.size(), () -> "Entries named " + name + ": " + matches);
    return matches.getFirst();
  }
}
