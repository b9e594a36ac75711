package fuzz;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import harness.Workspace;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Every valid header gives a JAR that compiles, verifies and computes what C++ does. */
class RandomHeadersTest {
  private static final int HEADERS_IN_BATCH = 100;

  @TempDir Path folder;

  @Test
  @Timeout(value = 7, unit = TimeUnit.DAYS)
  void javaAgreesWithCxx() throws Exception {
    for (long seed = Seeds.FIRST; seed < Seeds.END; seed += HEADERS_IN_BATCH) {
      List<Declaration> headers =
          LongStream.range(seed, Math.min(Seeds.END, seed + HEADERS_IN_BATCH))
              .mapToObj(HeaderGenerator::generate)
              .toList();
      Batch batch = batchOf(headers);
      List<String> faults = batch.findFaults();
      System.out.printf(
          "Seeds %d to %d: %d values compared, %d faults%n",
          seed, seed + headers.size() - 1, batch.comparisons(), faults.size());
      faults.forEach(System.out::println);
      assertEquals(
          List.of(), faults, () -> "The smallest failing input:\n" + shrunk(headers, faults));
      assertTrue(batch.comparisons() > 0 || headers.size() < 10);
    }
  }

  private Batch batchOf(List<Declaration> headers) throws IOException {
    return new Batch(new Workspace(Files.createTempDirectory(folder, "batch")), headers);
  }

  /** Removes headers, and then declarations, for as long as a fault remains. */
  private String shrunk(List<Declaration> all, List<String> faults) {
    List<Declaration> named =
        all.stream()
            .filter(header -> faults.getFirst().matches("(?s).*\\b" + header.name + "\\b.*"))
            .toList();
    List<Declaration> headers = !named.isEmpty() && fails(named) ? named : all;
    while (headers.size() > 1) {
      List<Declaration> front = headers.subList(0, headers.size() / 2);
      List<Declaration> back = headers.subList(front.size(), headers.size());
      if (fails(front)) {
        headers = front;
      } else if (fails(back)) {
        headers = back;
      } else {
        return "several of " + headers.stream().map(header -> header.name).toList();
      }
    }
    Declaration header = headers.getFirst();
    for (Declaration each : header.flattened().reversed()) {
      boolean isMark =
          each.parent != null
              && each.parent.kind == Declaration.Kind.CLASS
              && each.equals(each.parent.mark());
      if (each.parent != null && !isMark) {
        each.isRemoved = true;
        each.isRemoved = fails(headers);
      }
    }
    return header.print();
  }

  private boolean fails(List<Declaration> headers) {
    try {
      return !batchOf(headers).findFaults().isEmpty();
    } catch (Batch.InvalidHeaders e) {
      return false;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
