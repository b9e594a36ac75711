package harness;

import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.junit.platform.engine.FilterResult;
import org.junit.platform.engine.TestExecutionResult;
import org.junit.platform.engine.discovery.ClassNameFilter;
import org.junit.platform.engine.discovery.DiscoverySelectors;
import org.junit.platform.launcher.LauncherDiscoveryRequest;
import org.junit.platform.launcher.PostDiscoveryFilter;
import org.junit.platform.launcher.TestExecutionListener;
import org.junit.platform.launcher.TestIdentifier;
import org.junit.platform.launcher.core.LauncherDiscoveryRequestBuilder;
import org.junit.platform.launcher.core.LauncherFactory;
import org.junit.platform.launcher.listeners.SummaryGeneratingListener;
import org.junit.platform.launcher.listeners.TestExecutionSummary;

/**
 * Runs the tests in a folder of classes. Arguments: the folder, and the failures so far. The filter
 * is a property, since Windows would expand its stars in an argument.
 */
public final class Runner {
  private static final Map<String, String> SETTINGS =
      Map.of(
          "junit.jupiter.execution.parallel.enabled", "true",
          "junit.jupiter.execution.timeout.default", "15m",
          "junit.jupiter.tempdir.factory.default", TemporaryFolders.class.getName(),
          "jqwik.database", "build/jqwik-database",
          "jqwik.reporting.onlyfailures", "true");

  private Runner() {}

  public static void main(String[] arguments) {
    var counter = new SummaryGeneratingListener();
    LauncherFactory.create()
        .execute(
            request(Path.of(arguments[0]), System.getProperty("harness.filter")),
            counter,
            new Progress());

    TestExecutionSummary summary = counter.getSummary();
    summary.printFailuresTo(new PrintWriter(System.out, true, System.out.charset()), 12);
    long failed = summary.getTotalFailureCount() + Long.parseLong(arguments[1]);
    System.out.printf(
        "%d passed, %d failed, %d skipped%n",
        summary.getTestsSucceededCount(),
        failed,
        summary.getTestsSkippedCount() + summary.getTestsAbortedCount());
    System.exit(failed == 0 && summary.getTestsFoundCount() > 0 ? 0 : 1);
  }

  private static LauncherDiscoveryRequest request(Path classes, String filter) {
    Pattern wanted = Pattern.compile(filter);
    PostDiscoveryFilter byName =
        test -> FilterResult.includedIf(wanted.matcher(test.getUniqueId().toString()).find());
    return LauncherDiscoveryRequestBuilder.request()
        .selectors(DiscoverySelectors.selectClasspathRoots(Set.of(classes)))
        .filters(ClassNameFilter.includeClassNamePatterns(".*Test(\\$.*)?"), byName)
        .configurationParameters(SETTINGS)
        .build();
  }

  /** Names each class as it starts, so that a crash or a hang has a suspect. */
  private static final class Progress implements TestExecutionListener {
    @Override
    public void executionStarted(TestIdentifier test) {
      if (test.getUniqueIdObject().getSegments().size() == 2) {
        System.out.println("Running " + test.getLegacyReportingName());
      }
    }

    @Override
    public void executionFinished(TestIdentifier test, TestExecutionResult result) {
      if (result.getStatus() == TestExecutionResult.Status.ABORTED) {
        executionSkipped(test, result.getThrowable().map(Throwable::getMessage).orElse(""));
      }
    }

    @Override
    public void executionSkipped(TestIdentifier test, String reason) {
      System.out.println("Skipped " + test.getDisplayName() + ": " + reason);
    }
  }
}
