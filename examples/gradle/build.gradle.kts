plugins {
    id("org.cxxtract") version "0.1.0"
}

repositories {
    mavenLocal { content { includeGroup("org.cxxtract") } }
    mavenCentral()
}

java.toolchain.languageVersion = JavaLanguageVersion.of(25)

cxxtract {
    // With no headers named, this binds and compiles src/main/cpp.
    bindings.register("stats") {
        targetPackage = "example.stats"
    }
}

dependencies {
    testImplementation("org.junit.jupiter:junit-jupiter:5.14.2")
    testRuntimeOnly("org.junit.platform:junit-platform-launcher")
}

tasks.test {
    useJUnitPlatform()
}
