package org.cxxtract.gradle;

import java.io.File;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.concurrent.Callable;
import org.cxxtract.plugin.ProjectModule;
import org.cxxtract.plugin.ToolArchive;
import org.gradle.api.Plugin;
import org.gradle.api.Project;
import org.gradle.api.artifacts.Configuration;
import org.gradle.api.file.DirectoryProperty;
import org.gradle.api.plugins.JavaPlugin;
import org.gradle.api.provider.Provider;
import org.gradle.api.tasks.JavaExec;
import org.gradle.api.tasks.SourceSet;
import org.gradle.api.tasks.SourceSetContainer;
import org.gradle.api.tasks.TaskProvider;
import org.gradle.api.tasks.compile.JavaCompile;
import org.gradle.api.tasks.testing.Test;

/** Makes each binding of the {@code cxxtract} block a part of the main source set. */
public final class CxxtractPlugin implements Plugin<Project> {
  static final String VERSION = CxxtractPlugin.class.getPackage().getImplementationVersion();

  @Override
  public void apply(Project project) {
    // A binding's types extend the runtime's, which makes the runtime part of the project's API.
    project.getPluginManager().apply("java-library");
    project.getDependencies().add("api", "org.cxxtract:cxxtract-runtime:" + VERSION);

    var extension = project.getExtensions().create("cxxtract", CxxtractExtension.class);
    extension
        .getExecutable()
        .convention(project.getProviders().gradleProperty("cxxtract.executable"));
    extension.getBindings().all(binding -> addBinding(project, binding));
    Configuration archive = toolArchive(project);
    project
        .getTasks()
        .withType(ToolTask.class)
        .configureEach(task -> addTools(task, extension, archive));

    String flag = ProjectModule.in(List.of(project.file("src/main/java"))).nativeAccessFlag();
    project.getTasks().withType(Test.class).configureEach(test -> test.jvmArgs(flag));
    project.getTasks().withType(JavaExec.class).configureEach(run -> run.jvmArgs(flag));
    JarPerTarget.register(project);
  }

  private static boolean declaresJspecify(Project project) {
    return project.getConfigurations().getByName("compileClasspath").getAllDependencies().stream()
        .anyMatch(dependency -> "org.jspecify".equals(dependency.getGroup()));
  }

  private static Configuration toolArchive(Project project) {
    Configuration archive = project.getConfigurations().create("cxxtractTool");
    archive.setCanBeConsumed(false);
    String name = "org.cxxtract:cxxtract:%s:%s@zip".formatted(VERSION, ToolArchive.CLASSIFIER);
    project.getDependencies().add(archive.getName(), name);
    return archive;
  }

  private static void addTools(ToolTask task, CxxtractExtension extension, Configuration archive) {
    var compileJava =
        (JavaCompile) task.getProject().getTasks().getByName(JavaPlugin.COMPILE_JAVA_TASK_NAME);
    task.getCompiler().convention(compileJava.getJavaCompiler());
    task.getExecutable().convention(extension.getExecutable());
    // Nothing is fetched for a build that names its own tool.
    Callable<Object> wanted = () -> task.getExecutable().isPresent() ? List.of() : archive;
    task.getArchive().from(wanted);
    File home = task.getProject().getGradle().getGradleUserHomeDir();
    task.getUnpackedTools().set(new File(home, "caches/cxxtract"));
  }

  private static void addBinding(Project project, Binding binding) {
    binding
        .getSourceDirectory()
        .convention(project.getLayout().getProjectDirectory().dir("src/main/cpp"));
    String names = "src/main/cxxtract/" + binding.getName() + ".names";
    binding.getNames().convention(project.getLayout().getProjectDirectory().file(names));
    TaskProvider<GenerateBinding> generate =
        registerGenerate(project, binding, registerScan(project, binding));
    registerKeep(project, binding, generate);
    SourceSet main = project.getExtensions().getByType(SourceSetContainer.class).getByName("main");
    Provider<Set<File>> sourceFolders = project.provider(() -> main.getJava().getSrcDirs());
    generate.configure(task -> task.getSourceFolders().set(sourceFolders));
    generate.configure(
        task -> task.getDeclaresJspecify().set(project.provider(() -> declaresJspecify(project))));
    main.getJava().srcDir(generate.flatMap(GenerateBinding::getJavaDirectory));
    main.getResources().srcDir(generate.flatMap(GenerateBinding::getResourceDirectory));
  }

  private static TaskProvider<ScanInputs> registerScan(Project project, Binding binding) {
    DirectoryProperty build = project.getLayout().getBuildDirectory();
    TaskProvider<ScanInputs> scan =
        project.getTasks().register(taskName("scan", binding), ScanInputs.class);
    scan.configure(
        task -> {
          task.getBinding().set(binding);
          task.dependsOn(binding.getSources(), binding.getIncludeDirs(), binding.getLibraryDirs());
          task.dependsOn(binding.getImports());
          task.getWatchedFiles().from(binding.getSourceDirectory(), "compile_flags.txt");
          task.getListDirectory().convention(build.dir("cxxtract-inputs/" + binding.getName()));
          task.getOutputs().upToDateWhen(self -> ((ScanInputs) self).listIsCurrent());
        });
    return scan;
  }

  private static TaskProvider<GenerateBinding> registerGenerate(
      Project project, Binding binding, TaskProvider<ScanInputs> scan) {
    DirectoryProperty build = project.getLayout().getBuildDirectory();
    String name = binding.getName();
    TaskProvider<GenerateBinding> generate =
        project.getTasks().register(taskName("generate", binding), GenerateBinding.class);
    generate.configure(
        task -> {
          task.setGroup("build");
          task.setDescription("Binds the C or C++ headers of '" + name + "'.");
          task.getBinding().set(binding);
          task.getInputFiles()
              .from(
                  scan.flatMap(ScanInputs::getListDirectory)
                      .map(folder -> ScanInputs.listedIn(folder.getAsFile())));
          task.getOutputDirectory().convention(build.dir("cxxtract/" + name));
          task.getJavaDirectory().convention(build.dir("generated/sources/cxxtract/" + name));
          task.getResourceDirectory().convention(build.dir("generated/resources/cxxtract/" + name));
        });
    return generate;
  }

  private static void registerKeep(
      Project project, Binding binding, TaskProvider<GenerateBinding> generate) {
    TaskProvider<KeepNames> keep =
        project.getTasks().register(taskName("lock", binding), KeepNames.class);
    keep.configure(
        task -> {
          task.dependsOn(generate);
          Provider<Boolean> isWanted = binding.getKeepNames().orElse(true);
          task.onlyIf("the binding keeps its names", unused -> isWanted.get());
          task.getNames().set(binding.getNames());
          task.getGeneratedNames()
              .set(
                  generate.flatMap(it -> it.getOutputDirectory().file(GenerateBinding.NAMES_COPY)));
        });
    generate.configure(task -> task.finalizedBy(keep));
  }

  private static String taskName(String verb, Binding binding) {
    String name = binding.getName();
    return verb + name.substring(0, 1).toUpperCase(Locale.ROOT) + name.substring(1) + "Binding";
  }
}
