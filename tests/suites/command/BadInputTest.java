package command;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import harness.Project;
import harness.Result;
import java.nio.file.Files;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BadInputTest extends CommandCase {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          absent.h                   | absent.h        | -I
          a.hpp -l absent            | absent          | -L
          a.hpp --source absent.cpp  | absent.cpp      | source
          a.hpp --pkg-config absent  | absent          | PKG_CONFIG_PATH
          a.hpp --config absent.toml | absent.toml     | No such file
          a.hpp --std c++21          | c++21           | std
          a.hpp -t 1st               | 1st             | --target-package
          a.hpp --time-limit soon    | soon            | seconds
          a.hpp --bundel             | --bundel        | --bundle
          a.hpp --require tow        | tow             | Did you mean 'two'
          a.hpp -o a.hpp/out         | Not a directory | --output
          a.hpp -o /proc/out         | /proc/out       | --output
          explain two                | out/report.json | -o
          """)
  void badArgumentsNameTheCauseAndTheFix(String arguments, String cause, String fix) {
    user.cxxtract(arguments.split(" ")).assertFailure(cause, fix);
    assertFalse(Files.exists(user.path("out")));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          int f(;               | b.hpp:1:7       | expected
          `#include "absent.h"` | b.hpp:1         | -I
          `#include "b.hpp"`    | b.hpp:1         | #pragma once
          // Empty.             | nothing to bind | --headers
          int f();              | no function     | Add -l
          """)
  void badHeadersNameTheCauseAndTheFix(String header, String cause, String fix) {
    user.write("b.hpp", header + "\n").cxxtract("b.hpp").assertFailure(cause, fix);
  }

  @Test
  void aRuleThatMatchesNothingIsAnError() {
    user.write("c.toml", "[rules]\ntwoo = { rename = 'pair' }\n")
        .cxxtract("a.hpp", "--config", "c.toml")
        .assertFailure("c.toml:2", "twoo");
  }

  @Test
  void anOldJdkIsRefused() {
    user.write("jdk/bin/javac", "")
        .write("jdk/release", "JAVA_VERSION=\"17.0.1\"\n")
        .setenv("CXXTRACT_JAVA_HOME", "jdk")
        .cxxtract("a.hpp")
        .assertFailure("not a JDK 25 or newer");
  }

  @Test
  void aForgottenLibraryComesFirstAndIsNamed() {
    user.write("b.hpp", TWO + "int three();")
        .write("b.cpp", "int three() { return 3; }")
        .run("g++", "-shared", "-fPIC", "b.cpp", "-o", "libb.so")
        .assertSuccess();
    Result result = user.cxxtract("b.hpp", "-L.").assertSuccess();
    assertTrue(
        result.err().strip().endsWith("Add -l b, or else --pkg-config NAME or --source FILE."),
        result::toString);
    assertEquals("missing-symbol", user.report().get("three").reason());
    user.cxxtract("explain", "three").assertSuccess().assertSays("b.hpp:2", "missing-symbol");
    user.cxxtract("b.hpp", "--require", "t*").assertFailure("int three()", "missing-symbol");
  }

  @Test
  void aFullFolderIsNamed() {
    user.run("bash", "-c", "ulimit -f 1 && exec \"$0\" a.hpp", Project.TOOL.toString())
        .assertFailure("cannot write", "space");
  }
}
