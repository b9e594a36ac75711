<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>org.cxxtract</groupId>
    <artifactId>cxxtract-parent</artifactId>
    <version>0.1.0</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>
  <artifactId>cxxtract</artifactId>
  <packaging>pom</packaging>
  <name>cxxtract tool</name>
  <description>The cxxtract command, with the Clang and lld that it needs.</description>

  <build>
    <plugins>
      <plugin>
        <groupId>org.codehaus.mojo</groupId>
        <artifactId>build-helper-maven-plugin</artifactId>
        <version>3.6.1</version>
        <executions>
          <execution>
            <goals>
              <goal>attach-artifact</goal>
            </goals>
            <configuration>
              <artifacts>
                <artifact>
                  <!-- ./dev dist makes it. -->
                  <file>../../build/dist/cxxtract-${project.version}-linux-x86_64.zip</file>
                  <type>zip</type>
                  <classifier>linux-x86_64</classifier>
                </artifact>
              </artifacts>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
