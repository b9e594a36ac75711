package org.cxxtract.plugin;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.Optional;
import java.util.regex.Pattern;

/** What a project's {@code module-info.java}, which it need not have, means for its bindings. */
public record ProjectModule(Optional<Path> descriptor) {
  private static final Pattern COMMENT = Pattern.compile("//[^\\r\\n]*|(?s:/\\*.*?\\*/)");
  private static final Pattern READS_JSPECIFY = Pattern.compile("\\sorg\\.jspecify\\s*;");

  public static ProjectModule in(Collection<File> sourceFolders) {
    return new ProjectModule(
        sourceFolders.stream()
            .map(folder -> folder.toPath().resolve("module-info.java"))
            .filter(Files::exists)
            .findFirst());
  }

  /** The flag that lets the binder call native code. */
  public String nativeAccessFlag() {
    return "--enable-native-access=ALL-UNNAMED" + (descriptor.isPresent() ? ",org.cxxtract" : "");
  }

  public boolean canReadJspecify() throws IOException {
    if (descriptor.isEmpty()) {
      return true;
    }
    String code = COMMENT.matcher(Files.readString(descriptor.get(), ISO_8859_1)).replaceAll(" ");
    return READS_JSPECIFY.matcher(code).find();
  }
}
