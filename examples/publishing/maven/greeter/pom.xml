<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <groupId>example</groupId>
  <artifactId>greeter</artifactId>
  <version>1.0</version>

  <properties>
    <maven.compiler.release>25</maven.compiler.release>
    <project.build.sourceEncoding>UTF-8</project.build.sourceEncoding>
  </properties>

  <!-- Give its URL as -Drepository=URL. -->
  <repositories>
    <repository>
      <id>ours</id>
      <url>${repository}</url>
    </repository>
  </repositories>
  <pluginRepositories>
    <pluginRepository>
      <id>ours</id>
      <url>${repository}</url>
    </pluginRepository>
  </pluginRepositories>
  <distributionManagement>
    <repository>
      <id>ours</id>
      <url>${repository}</url>
    </repository>
  </distributionManagement>

  <dependencies>
    <dependency>
      <groupId>org.cxxtract</groupId>
      <artifactId>cxxtract-runtime</artifactId>
      <version>0.1.0</version>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <groupId>org.cxxtract</groupId>
        <artifactId>cxxtract-maven-plugin</artifactId>
        <version>0.1.0</version>
        <executions>
          <execution>
            <goals>
              <goal>generate</goal>
            </goals>
            <configuration>
              <targetPackage>example.greeter</targetPackage>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <version>3.14.1</version>
      </plugin>
    </plugins>
  </build>
</project>
