import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import javax.xml.parsers.DocumentBuilderFactory;
import org.w3c.dom.Element;
import org.w3c.dom.NodeList;

static final int MOST_UNSAFE = 1;
static final int MOST_LEAKS = 32;
static final int FEWEST_OWNED = 70;

/** Its objects never reach the heap's `free`, so only a contract can tell that one has ended. */
static final String POOLED = "box2d";

enum Outcome {
  RIGHT,
  LEAK,
  UNSAFE
}

/**
 * Prints each wrong contract and the totals, and fails if they miss their goals. The arguments are
 * the folder of the bindings, the labels, and GLib's introspection file.
 */
void main(String[] args) throws Exception {
  boolean labelsPass = scoreLabels(Path.of(args[0]), Path.of(args[1]));
  boolean glibPasses = scoreGlib(entries(Path.of(args[0], "glib"), "name"), Path.of(args[2]));
  if (!labelsPass || !glibPasses) System.exit(1);
}

boolean scoreLabels(Path bindings, Path labels) throws IOException {
  Map<String, Map<String, JsonObject>> reports = new HashMap<>();
  int[] counts = new int[Outcome.values().length];
  List<String> lines = Files.readAllLines(labels);
  for (String line : lines.subList(1, lines.size())) {
    String[] cells = line.split("\t", -1);
    String library = cells[0];
    String subject = cells[2];
    String truth = cells[3];
    if (!reports.containsKey(library)) {
      reports.put(library, entries(bindings.resolve(library), "cpp"));
    }
    JsonObject entry = Objects.requireNonNull(reports.get(library).get(cells[1]), cells[1]);
    // A result that is borrowed from an argument keeps it alive, which is enough if it holds it.
    boolean isHeld =
        cells[4].startsWith("The result holds")
            && String.valueOf(entry.get("lifetimes")).contains("borrowed from " + subject + ".");
    String claim = isHeld ? "kept" : claimOf(entry, subject);
    Outcome outcome = judge(library, truth, claim);
    counts[outcome.ordinal()]++;
    if (outcome != Outcome.RIGHT) {
      IO.println("%-6s %s of %s is %s, not %s".formatted(outcome, subject, cells[1], truth, claim));
    }
  }
  int leaks = counts[Outcome.LEAK.ordinal()];
  int unsafe = counts[Outcome.UNSAFE.ordinal()];
  IO.println(
      "Of %d model-labelled pointers, %d are right, %d leak and %d are unsafe."
          .formatted(lines.size() - 1, counts[Outcome.RIGHT.ordinal()], leaks, unsafe));
  return unsafe <= MOST_UNSAFE && leaks <= MOST_LEAKS;
}

Outcome judge(String library, String truth, String claim) {
  // The binder watches the heap, and so sees an object end that was adopted or destroyed.
  boolean isRight =
      switch (truth) {
        case "adopted" -> claim.equals("kept");
        case "destroyed" -> !library.equals(POOLED);
        default -> false;
      };
  if (isRight || truth.equals(claim)) return Outcome.RIGHT;
  return switch (truth + " as " + claim) {
    case "transient as kept", "owned as borrowed" -> Outcome.LEAK;
    default -> Outcome.UNSAFE;
  };
}

boolean scoreGlib(Map<String, JsonObject> report, Path introspection) throws Exception {
  NodeList results =
      DocumentBuilderFactory.newInstance()
          .newDocumentBuilder()
          .parse(introspection.toFile())
          .getElementsByTagName("return-value");
  // A function may be listed twice, once as a method.
  Set<String> full = new TreeSet<>();
  Set<String> none = new TreeSet<>();
  for (int i = 0; i < results.getLength(); i++) {
    Element result = (Element) results.item(i);
    String name = ((Element) result.getParentNode()).getAttribute("c:identifier");
    JsonObject entry = report.get(name);
    if (entry != null
        && entry.get("cpp").getAsString().matches("([^(]*\\*|g(const)?pointer |GStrv ).*")) {
      switch (result.getAttribute("transfer-ownership")) {
        case "full" -> full.add(name);
        case "none" -> none.add(name);
        default -> {}
      }
    }
  }
  Predicate<String> isOwned = name -> claimOf(report.get(name), "result").equals("owned");
  long found = full.stream().filter(isOwned).count();
  List<String> wrong = none.stream().filter(isOwned).toList();
  wrong.forEach(name -> IO.println("UNSAFE result of " + name + " is not transferred"));
  IO.println(
      "GLib marks %d results as the caller's, and %d are found owned. Of %d that it does not, %d are."
          .formatted(full.size(), found, none.size(), wrong.size()));
  return found >= FEWEST_OWNED && wrong.isEmpty();
}

/** Returns what a binding has bound, by one of the report's keys. */
Map<String, JsonObject> entries(Path binding, String key) throws IOException {
  Map<String, JsonObject> entries = new HashMap<>();
  JsonElement report = JsonParser.parseString(Files.readString(binding.resolve("report.json")));
  for (JsonElement element : report.getAsJsonObject().getAsJsonArray("api_points")) {
    JsonObject entry = element.getAsJsonObject();
    if (entry.get("status").getAsString().equals("bound")) {
      entries.put(entry.get(key).getAsString(), entry);
    }
  }
  return entries;
}

String claimOf(JsonObject entry, String subject) {
  if (entry.has("contracts")) {
    for (JsonElement contract : entry.getAsJsonArray("contracts")) {
      if (contract.getAsJsonObject().get("subject").getAsString().equals(subject)) {
        return contract.getAsJsonObject().get("claim").getAsString();
      }
    }
  }
  return subject.equals("result") ? "borrowed" : "transient";
}
