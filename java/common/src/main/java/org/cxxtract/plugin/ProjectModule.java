package org.cxxtract.plugin;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Pattern;

/** What a project's {@code module-info.java}, which it need not have, means for its bindings. */
public record ProjectModule(Path descriptor) {
  private static final Pattern COMMENT = Pattern.compile("//[^\\r\\n]*|(?s:/\\*.*?\\*/)");
  private static final Pattern READS_JSPECIFY = Pattern.compile("\\sorg\\.jspecify\\s*;");

  /** The flag that lets the binder call native code. */
  public String nativeAccessFlag() {
    return "--enable-native-access=ALL-UNNAMED" + (Files.exists(descriptor) ? ",org.cxxtract" : "");
  }

  public boolean canReadJspecify() throws IOException {
    if (!Files.exists(descriptor)) {
      return true;
    }
    String code = COMMENT.matcher(Files.readString(descriptor, ISO_8859_1)).replaceAll(" ");
    return READS_JSPECIFY.matcher(code).find();
  }
}
